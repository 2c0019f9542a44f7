import { Matrix4, Vector3, type Vector4 } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import {
  checkBoolean,
  checkColor,
  checkInteger,
  checkNumber,
  checkObject,
  checkPosition,
  checkVec3,
} from "../../schema/checks.ts";
import type { Grid } from "../../voxel/grid.ts";
import { AIR } from "../../voxel/palette.ts";
import { rawColor } from "../sky/daylight.ts";
import type { Batches, Coat, Shape } from "./batches.ts";

export const MAX_PARTICLES = 2048;

export interface Burst {
  /** In the world. */
  at: ReadonlyVec3;
  color: string;
  /** 12 by default. */
  count?: number;
  /** The most that they scatter at, in blocks/s. 3 by default. */
  speed?: number;
  /** Added to each, such as that of the deck that they come from. */
  velocity?: ReadonlyVec3;
  /** How far from `at` they may start. 0.2 by default. */
  radius?: number;
  /** 0.1 blocks by default. */
  size?: number;
  /** The longest that one lasts. 0.8 by default. */
  seconds?: number;
  /** 14 by default. Below 0 they rise. */
  gravity?: number;
  /** Whether they are bright in the dark. */
  glows?: boolean;
}

interface Particle extends Coat {
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly size: number;
  readonly gravity: number;
  leftSeconds: number;
}

const FIELDS = ["at", "color", "count", "speed", "velocity", "radius", "size", "seconds", "gravity", "glows"];
const SHRINK_SECONDS = 0.25;
const placement = new Matrix4();
const point = new Vector3();

/** Small cubes that fly, land on the terrain and shrink away. They take the light at the camera. */
export class Particles {
  private alive: Particle[] = [];
  private readonly light: Vector4;

  /** @internal */
  constructor(light: Vector4) {
    this.light = light;
  }

  get count(): number {
    return this.alive.length;
  }

  /** Those that would pass the limit are left out. */
  burst(burst: Burst): void {
    const { at, color, count = 12, velocity = [0, 0, 0], glows = false, ...rest } = checkObject(burst, "burst", FIELDS);
    const { speed = 3, radius = 0.2, size = 0.1, seconds = 0.8, gravity = 14 } = rest;
    for (const [name, value] of Object.entries({ speed, radius, size, seconds, gravity }))
      checkNumber(value, `burst.${name}`);
    const from = new Vector3(...checkPosition(at, "burst.at"));
    const carried = new Vector3(...checkVec3(velocity, "burst.velocity", Number.MAX_VALUE));
    const tint = rawColor(checkColor(color, "burst.color"));
    const strength = checkBoolean(glows, "burst.glows") ? -1 : 0;
    const room = Math.min(checkInteger(count, "burst.count", 0, MAX_PARTICLES), MAX_PARTICLES - this.count);
    const some = (least: number): number => least + (1 - least) * Math.random();
    for (let made = 0; made < room; made++) {
      const way = new Vector3().randomDirection().multiplyScalar(some(0.3));
      const position = from.clone().addScaledVector(way, radius);
      way.y += 0.5;
      this.alive.push({
        ...{ position, velocity: way.multiplyScalar(speed).add(carried), size: size * some(0.6), gravity },
        ...{
          leftSeconds: seconds * some(0.5),
          light: this.light,
          tint: tint.clone().multiplyScalar(some(0.75)),
          strength,
        },
      });
    }
  }

  /** @internal */
  draw(terrain: Grid, camera: Vector3, cube: Shape, batches: Batches, elapsedSeconds: number): void {
    for (const particle of this.alive) {
      const { position, velocity } = particle;
      velocity.y -= particle.gravity * elapsedSeconds;
      const { x, y, z } = point.copy(position).addScaledVector(velocity, elapsedSeconds).floor();
      if (terrain.palette.entries[terrain.stateAt(x, y, z) ?? AIR].plain) velocity.setScalar(0);
      position.addScaledVector(velocity, elapsedSeconds);
      const size = particle.size * Math.min(particle.leftSeconds / SHRINK_SECONDS, 1);
      batches.add(
        cube,
        placement.makeScale(size, size, size).setPosition(point.subVectors(position, camera)),
        particle,
      );
      particle.leftSeconds -= elapsedSeconds;
    }
    this.alive = this.alive.filter(({ leftSeconds }) => leftSeconds > 0);
  }
}
