import { lookDirection } from "../math/trigonometry.ts";
import { clamp, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { RADIANS_PER_PIXEL } from "./mouse.ts";
import type { Shot } from "./view.ts";

const BLOCKS_PER_SECOND = 12;
const SHIFT_FACTOR = 5;
const RADIANS_PER_SECOND = 1.6;
const OVERLOOK_PITCH = -0.5;
/** Each pair of keys moves one way and the other. */
const KEYS = {
  ahead: ["KeyW", "KeyS"],
  right: ["KeyD", "KeyA"],
  up: ["KeyE", "KeyQ"],
  turn: ["KeyJ", "KeyL"],
  tilt: ["KeyI", "KeyK"],
} as const;
const CODES: readonly string[] = Object.values(KEYS).flat();

export function hasModifier({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

/** A camera that flies through everything. Its keys are letters, so they work whichever control has the focus. */
export class FreeCamera implements Shot {
  camera: Vec3 = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  private readonly down = new Set<string>();
  private isFast = false;

  /** Dragging over `surface` turns it. */
  constructor(surface: HTMLElement) {
    addEventListener("keydown", (event) => {
      this.isFast = event.shiftKey;
      if (hasModifier(event) || !CODES.includes(event.code)) return;
      event.preventDefault();
      this.down.add(event.code);
    });
    addEventListener("keyup", ({ code, shiftKey }) => {
      this.isFast = shiftKey;
      this.down.delete(code);
    });
    addEventListener("blur", () => this.down.clear());
    surface.addEventListener("pointerdown", ({ pointerId }) => surface.setPointerCapture(pointerId));
    surface.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons !== 0) this.turn(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    });
  }

  get eye(): Vec3 {
    return this.camera;
  }

  /** Looks down at a point from behind. */
  overlook(point: ReadonlyVec3, yaw: number, distanceBlocks: number): void {
    const direction = lookDirection(yaw, OVERLOOK_PITCH);
    this.camera = point.map((part, axis) => part - distanceBlocks * direction[axis]) as Vec3;
    this.yaw = yaw;
    this.pitch = OVERLOOK_PITCH;
  }

  update(elapsedSeconds: number): void {
    const lean = ([plus, minus]: readonly string[]): number => +this.down.has(plus) - +this.down.has(minus);
    const radians = RADIANS_PER_SECOND * elapsedSeconds;
    const blocks = BLOCKS_PER_SECOND * elapsedSeconds * (this.isFast ? SHIFT_FACTOR : 1);
    this.turn(lean(KEYS.turn) * radians, lean(KEYS.tilt) * radians);
    const ahead = lookDirection(this.yaw, this.pitch);
    const right = lookDirection(this.yaw - Math.PI / 2, 0);
    for (let axis = 0; axis < 3; axis++)
      this.camera[axis] += blocks * (lean(KEYS.ahead) * ahead[axis] + lean(KEYS.right) * right[axis]);
    this.camera[1] += blocks * lean(KEYS.up);
  }

  private turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -Math.PI / 2, Math.PI / 2);
  }
}
