import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Matrix4,
  Mesh,
  type Vector4,
} from "three";

/** Something that can be drawn many times in one call. */
export interface Shape {
  readonly geometry: BufferGeometry;
  readonly material: Material;
}

/** How one copy of a shape is coloured. */
export interface Coat {
  /** Red, green, blue and the sky's level, each from 0 to 1. */
  readonly light: Vector4;
  /** In sRGB. Undefined leaves the shape its own colours. */
  tint: Color | undefined;
  /** From 0 to 1: how red a figure is with pain, or how dark a shadow is. Below 0, a figure gives its own light. */
  strength: number;
}

/** Each attribute's size and place among an instance's numbers. */
const LAYOUT = { placement: [16, 0], light: [4, 16], tint: [4, 20], strength: [1, 24] } as const;
const STRIDE = 25;

interface Batch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  buffer: InstancedInterleavedBuffer;
  count: number;
}

/** Collects a frame's shapes, and draws all copies of each in one call. */
export class Batches {
  /** It is kept at the camera, and placements are from there, so they are small enough for the GPU's floats. */
  readonly group = new Group();
  private readonly batches = new Map<Shape, Batch>();

  add(shape: Shape, placement: Matrix4, { light, tint, strength }: Coat): void {
    const batch = this.batches.get(shape) ?? this.open(shape);
    if (batch.count === batch.buffer.count) grow(batch);
    const numbers = batch.buffer.array;
    const at = STRIDE * batch.count++;
    placement.toArray(numbers, at);
    light.toArray(numbers, at + LAYOUT.light[1]);
    tint?.toArray(numbers, at + LAYOUT.tint[1]);
    numbers[at + LAYOUT.tint[1] + 3] = tint ? 1 : 0;
    numbers[at + LAYOUT.strength[1]] = strength;
  }

  /** Shows what has been added since the last call. */
  finish(): void {
    for (const batch of this.batches.values()) {
      batch.mesh.visible = batch.count > 0;
      batch.mesh.geometry.instanceCount = batch.count;
      batch.buffer.needsUpdate = batch.count > 0;
      batch.count = 0;
    }
  }

  private open(shape: Shape): Batch {
    const geometry = new InstancedBufferGeometry().setIndex(shape.geometry.index);
    for (const [name, attribute] of Object.entries(shape.geometry.attributes)) geometry.setAttribute(name, attribute);
    const mesh = Object.assign(new Mesh(geometry, shape.material), { frustumCulled: false, matrixAutoUpdate: false });
    const batch = { mesh, buffer: new InstancedInterleavedBuffer(new Float32Array(), STRIDE), count: 0 };
    mesh.raycast = () => {};
    geometry.computeBoundingSphere();
    this.group.add(mesh);
    this.batches.set(shape, batch);
    return batch;
  }
}

function grow(batch: Batch): void {
  const { geometry } = batch.mesh;
  const numbers = new Float32Array(STRIDE * Math.max(4, 2 * batch.count));
  numbers.set(batch.buffer.array);
  geometry.dispose();
  batch.buffer = new InstancedInterleavedBuffer(numbers, STRIDE).setUsage(DynamicDrawUsage);
  for (const [name, [size, offset]] of Object.entries(LAYOUT))
    geometry.setAttribute(name, new InterleavedBufferAttribute(batch.buffer, size, offset));
}
