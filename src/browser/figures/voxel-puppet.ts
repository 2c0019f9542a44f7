import { Box3, Euler, type Material, Matrix4, Vector3 } from "three";
import type { VoxPart } from "../../formats/vox-parts.ts";
import { LIMB_NAME, type Model } from "../../world/kind-model.ts";
import type { Shape } from "./batches.ts";
import { type Motion, moveBody, type Puppet, type PuppetMaker, strike } from "./puppet.ts";
import { voxelGeometry } from "./voxel-geometry.ts";

const MAX_SWING_RADIANS = 0.75;

interface Limb {
  readonly role: string | undefined;
  readonly shape: Shape;
  /** Its shape is about this point. */
  readonly pivot: Vector3;
  /** 1 on the right, and -1 on the left. */
  readonly side: number;
  /** Which way it swings first. */
  readonly beat: number;
  readonly lengthBlocks: number;
}

const [body, joint, hand, step] = [new Matrix4(), new Matrix4(), new Matrix4(), new Matrix4()];
const angles = new Euler();

/** Fits parts that face +z to a model's height, and swings those that are named as limbs. */
export function voxelPuppets(
  parts: readonly VoxPart[],
  model: Pick<Model, "height" | "turn" | "tint">,
  material: Material,
): PuppetMaker {
  const geometries = parts.map(({ volume, at }) =>
    voxelGeometry(volume, model.tint)
      .translate(...at)
      .rotateY(Math.PI + model.turn),
  );
  const boxes = geometries.map((geometry) => new Box3().setFromBufferAttribute(geometry.attributes.position as never));
  const bounds = boxes.reduce((all, box) => all.union(box), new Box3());
  const scale = model.height / (bounds.max.y - bounds.min.y);
  const feet = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const fit = new Matrix4().makeScale(scale, scale, scale).setPosition(feet.multiplyScalar(-scale));
  for (const box of [bounds, ...boxes]) box.applyMatrix4(fit);
  const roles = parts.map(({ name = "" }) => LIMB_NAME.exec(name)?.[1].toLowerCase());
  const limbs = boxes.map((box, index): Limb => {
    const role = roles[index];
    const side = box.min.x + box.max.x > 0 ? 1 : -1;
    const pivot = pivotOf(role, box, side);
    const ahead = boxes.filter(
      (other, at) => roles[at] === role && other.max.z <= box.min.z && (other.min.x + other.max.x) * side > 0,
    );
    const geometry = geometries[index].applyMatrix4(fit).translate(-pivot.x, -pivot.y, -pivot.z);
    return {
      role,
      shape: { geometry, material },
      pivot,
      side,
      beat: side * (-1) ** ahead.length,
      lengthBlocks: pivot.y - box.min.y,
    };
  });
  const handArm = limbs.find(({ role, side }) => role === "arm" && side > 0);
  const puppet: Puppet = {
    draw(motion, placement, coat, batches) {
      moveBody(body.copy(placement), motion, bounds, {});
      for (const limb of limbs) {
        joint
          .makeRotationFromEuler(turnOf(limb, limb === handArm, motion))
          .setPosition(limb.pivot)
          .premultiply(body);
        batches.add(limb.shape, joint, coat);
        if (limb === handArm) hand.multiplyMatrices(joint, step.makeTranslation(0, -0.88 * limb.lengthBlocks, 0));
      }
      return handArm && hand;
    },
  };
  return { heightBlocks: model.height, make: () => puppet };
}

function pivotOf(role: string | undefined, box: Box3, side: number): Vector3 {
  const { min, max } = box;
  const middle = box.getCenter(new Vector3());
  if (role === "head") return middle.setY(min.y).setZ(Math.min(Math.max(0, min.z), max.z));
  if (role === "leg") return middle.setY(max.y);
  if (role === "arm") return middle.setY(max.y - Math.min(max.x - min.x, max.y - min.y) / 2);
  if (role === "wing") return middle.setX(side > 0 ? min.x : max.x);
  return role === "tail" ? middle.setZ(min.z) : middle;
}

function turnOf({ role, side, beat }: Limb, isHandArm: boolean, motion: Motion): Euler {
  const { seconds, pace, strideRadians } = motion;
  if (motion.sinceDeathSeconds !== undefined)
    return angles.set(0, role === "head" ? 0.5 : 0, role === "arm" ? 0.5 * side : role === "leg" ? 0.12 * side : 0);
  const swing = MAX_SWING_RADIANS * pace * beat * Math.sin(strideRadians);
  if (role === "head") return angles.set(0.7 * motion.pitch, 0.1 * (1 - pace) * Math.sin(0.6 * seconds), 0);
  if (role === "leg") return angles.set(swing, 0, 0);
  if (role === "wing") return angles.set(0, 0, side * (0.25 + 0.45 * pace) * Math.sin(9 * seconds));
  if (role === "tail") return angles.set(0, 0.3 * Math.sin(4 * seconds), 0);
  if (role !== "arm") return angles.set(0, 0, 0);
  const raised = isHandArm && motion.isHolding ? 0.35 - 0.4 * swing : -swing;
  const blow = isHandArm ? strike(motion) : 0;
  return angles.set(raised + 1.7 * blow, 0, side * (0.05 + 0.025 * Math.sin(2 * seconds)) - 0.3 * blow);
}
