import type { Vec3 } from "../math/vector.ts";
import { FormatError } from "./format-error.ts";
import { voxChunks } from "./vox-chunks.ts";
import type { Attributes, VoxFields } from "./vox-fields.ts";
import { MAX_MODEL_SIZE, MAX_TRANSLATION_BLOCKS } from "./vox-limits.ts";
import { defaultPalette, readPalette, type VoxPalette } from "./vox-palette.ts";
import { decodeTransform, IDENTITY_ROTATION, type VoxTransform } from "./vox-transform.ts";

export interface VoxModel {
  size: Vec3;
  /** Four bytes for each voxel: x, y, z and a colour index. All lie within `size`. */
  voxels: Uint8Array;
}

/** A transform, group or shape as it stands in the first frame. Ids that it names are not checked yet. */
export interface VoxNode {
  hidden: boolean;
  name?: string | undefined;
  children: Int32Array;
  layer?: number;
  transform?: VoxTransform;
  model?: number;
}

/** What a file says, before anything is placed. */
export interface VoxDocument {
  models: VoxModel[];
  nodes: Map<number, VoxNode>;
  hiddenLayers: Set<number>;
  palette: VoxPalette;
}

export const ROOT_NODE = 0;

const NO_CHILDREN = new Int32Array(0);

const NODE_READERS: ReadonlyMap<string, (fields: VoxFields, hidden: boolean) => VoxNode> = new Map([
  ["nTRN", readTransformNode],
  ["nGRP", readGroupNode],
  ["nSHP", readShapeNode],
]);

/** IMAP is among the chunks skipped: it orders the swatches in the editor, and no voxel changes colour by it. */
export function readVoxDocument(bytes: Uint8Array): VoxDocument {
  const models: VoxModel[] = [];
  const nodes = new Map<number, VoxNode>();
  const hiddenLayers = new Set<number>();
  let palette: VoxPalette | undefined;
  let sizeChunk: VoxFields | undefined;

  for (const fields of voxChunks(bytes)) {
    const readNode = NODE_READERS.get(fields.id);
    if (readNode) {
      const id = fields.int();
      if (nodes.has(id)) throw fields.error(`node ${id} is defined twice`);
      const attributes = fields.attributes();
      nodes.set(id, { ...readNode(fields, isHidden(attributes)), name: attributes.get("_name") });
    } else if (fields.id === "SIZE") {
      if (sizeChunk) throw sizeChunk.error("no XYZI chunk follows it");
      sizeChunk = fields;
    } else if (fields.id === "XYZI") {
      if (!sizeChunk) throw fields.error("no SIZE chunk comes before it");
      models.push(readModel(fields, readSize(sizeChunk)));
      sizeChunk = undefined;
    } else if (fields.id === "LAYR") {
      const id = fields.int();
      if (isHidden(fields.attributes())) hiddenLayers.add(id);
    } else if (fields.id === "RGBA") {
      palette = readPalette(fields);
    }
  }

  if (sizeChunk) throw sizeChunk.error("no XYZI chunk follows it");
  if (nodes.size === 0) {
    if (models.length === 0) throw new FormatError("the file has no models");
    // Without a scene graph, the models are the frames of one animation.
    nodes.set(ROOT_NODE, { hidden: false, children: NO_CHILDREN, model: 0 });
  }
  return { models, nodes, hiddenLayers, palette: palette ?? defaultPalette() };
}

function readSize(fields: VoxFields): Vec3 {
  const size: Vec3 = [fields.int(), fields.int(), fields.int()];
  if (size.some((side) => side < 0 || side > MAX_MODEL_SIZE)) {
    throw fields.error(`the model's size is ${size.join(" x ")}, but each side must be 0 to ${MAX_MODEL_SIZE}`);
  }
  return size;
}

function readModel(fields: VoxFields, size: Vec3): VoxModel {
  const voxels = fields.bytes(4 * fields.count("voxels", 4));
  const [sizeX, sizeY, sizeZ] = size;
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at] >= sizeX || voxels[at + 1] >= sizeY || voxels[at + 2] >= sizeZ) {
      const cell = voxels.subarray(at, at + 3).join(", ");
      throw fields.error(`the voxel at (${cell}) is outside its ${size.join(" x ")} model`);
    }
  }
  return { size, voxels };
}

function isHidden(attributes: Attributes): boolean {
  return attributes.get("_hidden") === "1";
}

function readTransformNode(fields: VoxFields, hidden: boolean): VoxNode {
  const children = Int32Array.of(fields.int());
  fields.int(); // Reserved.
  const layer = fields.int();
  const frame = readFirstFrame(fields, "frames", 4, () => undefined);
  return { hidden, children, layer, transform: frame && parseTransform(fields, frame.attributes) };
}

function readGroupNode(fields: VoxFields, hidden: boolean): VoxNode {
  return { hidden, children: new Int32Array(fields.count("children", 4)).map(() => fields.int()) };
}

function readShapeNode(fields: VoxFields, hidden: boolean): VoxNode {
  return { hidden, children: NO_CHILDREN, model: readFirstFrame(fields, "models", 8, () => fields.int())?.value };
}

/** Reads a list of keyframes, each a value and then attributes, and keeps the earliest wherever it is listed. */
function readFirstFrame<Value>(
  fields: VoxFields,
  things: string,
  leastBytesEach: number,
  readValue: () => Value,
): { value: Value; attributes: Attributes } | undefined {
  let first: { value: Value; attributes: Attributes; frame: number } | undefined;
  for (let left = fields.count(things, leastBytesEach); left > 0; left--) {
    const value = readValue();
    const attributes = fields.attributes();
    const [frame] = fields.integers(attributes, "_f", 1) ?? [0];
    if (!first || frame < first.frame) first = { value, attributes, frame };
  }
  return first;
}

function parseTransform(fields: VoxFields, attributes: Attributes): VoxTransform {
  const [x, y, z] = fields.integers(attributes, "_t", 3) ?? [0, 0, 0];
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > MAX_TRANSLATION_BLOCKS) {
    throw fields.error(`the translation (${x}, ${y}, ${z}) is too far: the limit is ${MAX_TRANSLATION_BLOCKS}`);
  }
  const [rotation] = fields.integers(attributes, "_r", 1) ?? [IDENTITY_ROTATION];
  const transform = decodeTransform(rotation, [x, y, z]);
  if (!transform) throw fields.error(`the rotation ${rotation} is not one of the 48 orientations`);
  return transform;
}
