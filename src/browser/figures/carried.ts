import { Euler, Matrix4 } from "three";
import { rawColor } from "../sky/daylight.ts";
import type { Batches, Coat } from "./batches.ts";
import type { Prop } from "./figures.ts";
import { type Motion, strike } from "./puppet.ts";
import type { Wardrobe } from "./wardrobe.ts";

function pose(size: number, at: readonly [number, number, number], ...angles: [number, number, number]): Matrix4 {
  return new Matrix4()
    .makeRotationFromEuler(new Euler(...angles))
    .multiply(new Matrix4().makeScale(size, size, size))
    .setPosition(...at);
}

/**
 * How a picture and a solid thing sit in each place. What the viewer holds is small and close, so that it stays inside
 * their collider and never enters a wall.
 */
const POSES = {
  hand: { flat: pose(0.7, [0, 0.08, -0.3], 0, Math.PI / 2, -0.55), solid: pose(0.26, [0, -0.04, -0.12], 0, 0.5, 0) },
  eye: {
    flat: pose(0.092, [0.022, 0.014, -0.02], 0, 1.95, 0.2),
    solid: pose(0.044, [0.018, -0.002, -0.005], 0.1, 0.7, 0),
  },
  ground: { flat: pose(0.45, [0, 0.08, 0], 0, 0, 0), solid: pose(0.25, [0, 0, 0], 0, 0, 0) },
} as const;

const [placement, step] = [new Matrix4(), new Matrix4()];
const angles = new Euler();

export function drawProp(
  prop: Prop,
  place: keyof typeof POSES,
  anchor: Matrix4,
  { light }: Coat,
  wardrobe: Wardrobe,
  batches: Batches,
): void {
  const shape = wardrobe.shapeOf(prop);
  if (shape === undefined) return;
  const tint = shape === wardrobe.cube && prop.color ? rawColor(prop.color) : undefined;
  batches.add(shape, placement.multiplyMatrices(anchor, POSES[place][shape.isFlat ? "flat" : "solid"]), {
    light,
    tint,
    strength: 0,
  });
}

/** Turns the placement of a dropped thing's feet into that of the thing. */
export function spin(feet: Matrix4, { seconds }: Motion): Matrix4 {
  return feet.multiply(step.makeRotationY(1.5 * seconds).setPosition(0, 0.22 + 0.05 * Math.sin(3 * seconds), 0));
}

/** Turns the camera's rotation into the placement of the viewer's own hand. */
export function reachOut(camera: Matrix4, motion: Motion, projection: Matrix4): Matrix4 {
  const blow = strike(motion);
  const sway = 0.003 * motion.pace;
  // It keeps to the lower right of any picture.
  const [right, down] = [Math.min(0.085 / projection.elements[0], 0.11), 0.126 / projection.elements[5]];
  const x = right - 0.05 * blow + sway * Math.sin(motion.strideRadians);
  step.makeRotationFromEuler(angles.set(-0.9 * blow, 0.5 * blow, 0));
  return camera.multiply(step.setPosition(x, -down + sway * Math.cos(2 * motion.strideRadians), -0.16 - 0.03 * blow));
}
