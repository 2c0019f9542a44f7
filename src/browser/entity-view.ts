import { Group } from "three";
import type { Client } from "../client/client.ts";
import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import { type Entity, EYE_SHARE } from "../world/entity.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { boxFigure, type Figure, personFigure } from "./figure.ts";
import { pilotedHull } from "./helm.ts";

interface Drawn {
  readonly figure: Figure;
  /** Where it was last drawn in its frame, so that a rider who is only carried does not seem to walk. */
  local: ReadonlyVec3 | undefined;
}

/** Draws every entity in a client's view. Its own player is drawn only at a helm, where the camera is outside it. */
export class EntityView {
  readonly group = new Group();
  private readonly client: Client;
  private readonly drawn = new Map<Entity, Drawn>();

  constructor(client: Client) {
    this.client = client;
    this.group.name = "entities";
    client.on("enter", ({ entity }) => {
      if (entity.id !== client.id && entity.exists) this.add(entity);
    });
    client.on("leave", ({ entity }) => this.remove(entity));
  }

  update(eye: ReadonlyVec3): void {
    const { client } = this;
    if (!pilotedHull(client)) this.remove(client.player);
    else if (!this.drawn.has(client.player)) this.add(client.player);
    for (const [entity, drawn] of this.drawn) {
      const { position, yaw, pitch } = client.pose(entity);
      const [x, y, z] = position;
      const deck = drawnPlacement(client, entity.hull);
      const local = deck.localPoint(position);
      const { figure, local: before = local } = drawn;
      drawn.local = local;
      figure.root.position.set(x, y, z);
      figure.root.quaternion.fromArray(deck.rotation);
      figure.root.rotateY(yaw - deck.yaw);
      const movedBlocks = Math.hypot(local[0] - before[0], local[2] - before[2]);
      figure.update(pitch, movedBlocks, distance(eye, [x, y + EYE_SHARE * entity.size[1], z]));
    }
  }

  private add(entity: Entity): void {
    const { id, game, world } = this.client;
    const { color } = game.kinds.get(entity.kind, "entities");
    const player = world.player(entity.id);
    const name = entity.id === id ? undefined : player?.name;
    const figure = player ? personFigure(player, name, color) : boxFigure(entity, color);
    this.drawn.set(entity, { figure, local: undefined });
    this.group.add(figure.root);
  }

  private remove(entity: Entity): void {
    this.drawn.get(entity)?.figure.root.removeFromParent();
    this.drawn.delete(entity);
  }
}
