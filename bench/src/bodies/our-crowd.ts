import type { Entity, ReadonlyVec3 } from "keelstone";
import type { Rig } from "keelstone/testing";
import type { Crowd } from "./crowd.ts";

export class OurCrowd implements Crowd {
  readonly name = "Keelstone";
  readonly entities: readonly Entity[];
  readonly rig: Rig;

  constructor(rig: Rig, kind: "walker" | "pusher", places: readonly ReadonlyVec3[]) {
    this.rig = rig;
    this.entities = places.map((at) => rig.world.spawn(kind, { at }));
  }

  steer(walker: number, x: number, z: number): void {
    this.entities[walker].walk([x, z]);
  }

  tick(): void {
    this.rig.server.tick();
  }

  positionOf(walker: number): ReadonlyVec3 {
    return this.entities[walker].position;
  }
}
