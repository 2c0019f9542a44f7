import { Group } from "three";
import type { Client } from "../client/client.ts";
import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import { type Entity, EYE_SHARE } from "../world/entity.ts";
import { boxFigure, type Figure, personFigure } from "./figure.ts";

/** Draws every entity in a client's view but its own player. */
export class EntityView {
  readonly group = new Group();
  private readonly client: Client;
  private readonly figures = new Map<Entity, Figure>();

  constructor(client: Client) {
    this.client = client;
    this.group.name = "entities";
    client.on("enter", ({ entity }) => this.add(entity));
    client.on("leave", ({ entity }) => {
      this.figures.get(entity)?.root.removeFromParent();
      this.figures.delete(entity);
    });
  }

  update(eye: ReadonlyVec3): void {
    for (const [entity, figure] of this.figures) {
      const pose = this.client.pose(entity);
      const [x, y, z] = pose.position;
      figure.update(pose, distance(eye, [x, y + EYE_SHARE * entity.size[1], z]));
    }
  }

  private add(entity: Entity): void {
    const { id, game, world } = this.client;
    if (entity.id === id || !entity.exists) return;
    const { color } = game.kinds.get(entity.kind, "entities");
    const player = world.player(entity.id);
    const figure = player ? personFigure(player, player.name, color) : boxFigure(entity, color);
    this.figures.set(entity, figure);
    this.group.add(figure.root);
  }
}
