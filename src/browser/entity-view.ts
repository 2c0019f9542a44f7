import { Group } from "three";
import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import { type Entity, EYE_SHARE } from "../world/entity.ts";
import type { Figures } from "./context.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { boxFigure, type Figure, modelFigure, personFigure } from "./figure.ts";
import { pilotedHull } from "./helm.ts";
import type { Stage } from "./stage.ts";

interface Drawn {
  readonly figure: Figure;
  /** Where it was last drawn in its frame, so that a rider who is only carried does not seem to walk. */
  local: ReadonlyVec3 | undefined;
}

/** Draws every entity on a stage. Its own player is drawn only at a helm, where the camera is outside it. */
export class EntityView {
  readonly group = new Group();
  private readonly stage: Stage;
  private readonly figures: Figures;
  private readonly drawn = new Map<Entity, Drawn>();

  constructor(stage: Stage, figures: Figures) {
    this.figures = figures;
    this.stage = stage;
    this.group.name = "entities";
    stage.on("enter", ({ entity }) => {
      if (entity.id !== stage.id && entity.exists) this.add(entity);
    });
    stage.on("leave", ({ entity }) => this.remove(entity));
  }

  update(eye: ReadonlyVec3): void {
    const { stage } = this;
    const own = stage.world.player(stage.id);
    if (own && !pilotedHull(stage)) this.remove(own);
    else if (own && !this.drawn.has(own)) this.add(own);
    for (const [entity, drawn] of this.drawn) {
      const { position, yaw, pitch } = stage.pose(entity);
      const [x, y, z] = position;
      const deck = drawnPlacement(stage, entity.hull);
      const local = deck.localPoint(position);
      const { figure, local: before = local } = drawn;
      drawn.local = local;
      figure.root.position.set(x, y, z);
      figure.root.quaternion.fromArray(deck.rotation);
      figure.root.rotateY(yaw - deck.yaw);
      const movedBlocks = Math.hypot(local[0] - before[0], local[2] - before[2]);
      figure.tint(this.figures.color?.(entity));
      figure.update(pitch, movedBlocks, distance(eye, [x, y + EYE_SHARE * entity.size[1], z]));
    }
  }

  private add(entity: Entity): void {
    const { id, game, world } = this.stage;
    const { color } = game.kinds.get(entity.kind, "entities");
    const player = world.player(entity.id);
    const name = entity.id === id ? undefined : player?.name;
    const model = this.figures.model?.(entity);
    const figure = model ? modelFigure(model) : player ? personFigure(player, name, color) : boxFigure(entity, color);
    this.drawn.set(entity, { figure, local: undefined });
    this.group.add(figure.root);
  }

  private remove(entity: Entity): void {
    this.drawn.get(entity)?.figure.root.removeFromParent();
    this.drawn.delete(entity);
  }
}
