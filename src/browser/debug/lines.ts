import { BufferAttribute, BufferGeometry, Color, DynamicDrawUsage, LineBasicMaterial, LineSegments } from "three";
import type { Placement } from "../../math/placement.ts";
import type { Box, ReadonlyVec3, Vec3 } from "../../math/vector.ts";

/** Lines past this many in a frame are left out. */
const MAX_LINES = 16_384;

/** Coloured lines that are given again in each frame, and drawn in one call. */
export class Lines {
  readonly object: LineSegments<BufferGeometry>;
  private readonly positions = new BufferAttribute(new Float32Array(6 * MAX_LINES), 3).setUsage(DynamicDrawUsage);
  private readonly colors = this.positions.clone();
  private readonly color = new Color();
  private count = 0;

  constructor(name: string, showsThroughWalls: boolean) {
    const geometry = new BufferGeometry().setAttribute("position", this.positions).setAttribute("color", this.colors);
    const material = new LineBasicMaterial({
      vertexColors: true,
      fog: false,
      transparent: true,
      depthTest: !showsThroughWalls,
    });
    this.object = Object.assign(new LineSegments(geometry, material), { name, frustumCulled: false, renderOrder: 100 });
  }

  /** Vertices are kept relative to a point near the camera, so that they are exact far from the origin. */
  begin(origin: ReadonlyVec3): void {
    this.object.position.set(...origin);
    this.count = 0;
  }

  line(from: ReadonlyVec3, to: ReadonlyVec3, color: number): void {
    if (this.count === 2 * MAX_LINES) return;
    const { x, y, z } = this.object.position;
    const { r, g, b } = this.color.setHex(color);
    for (const end of [from, to]) {
      this.positions.setXYZ(this.count, end[0] - x, end[1] - y, end[2] - z);
      this.colors.setXYZ(this.count++, r, g, b);
    }
  }

  /** The box is in the frame that has this placement. */
  box({ min, max }: Box, placement: Placement, color: number): void {
    const corners = Array.from({ length: 8 }, (_, corner) =>
      placement.worldPoint(min.map((low, axis) => (corner & (1 << axis) ? max[axis] : low)) as Vec3),
    );
    for (const [corner, from] of corners.entries())
      for (const bit of [1, 2, 4]) if (!(corner & bit)) this.line(from, corners[corner | bit], color);
  }

  end(): void {
    this.object.geometry.setDrawRange(0, this.count);
    this.object.visible = this.count > 0;
    if (this.count === 0) return;
    for (const attribute of [this.positions, this.colors]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, 3 * this.count);
      attribute.needsUpdate = true;
    }
  }
}
