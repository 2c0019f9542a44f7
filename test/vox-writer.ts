// Writes small MagicaVoxel files. Nothing is checked, so that tests can write broken ones.

export function ints(...values) {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeInt32LE(value, 4 * index);
  return bytes;
}

function text(value) {
  const bytes = Buffer.from(String(value));
  return Buffer.concat([ints(bytes.length), bytes]);
}

function attributes(values) {
  return Buffer.concat([ints(Object.keys(values).length), ...Object.entries(values).flat().map(text)]);
}

export function chunk(id, content = [], children = []) {
  const [own, nested] = [Buffer.concat(content), Buffer.concat(children)];
  return Buffer.concat([Buffer.from(id), ints(own.length, nested.length), own, nested]);
}

/** A whole file from chunks, or nested lists of them. */
export function voxFile(...chunks) {
  return Buffer.concat([Buffer.from("VOX "), ints(200), chunk("MAIN", [], chunks.flat(Number.POSITIVE_INFINITY))]);
}

/** Each voxel is `[x, y, z, colorIndex]`, with z up. */
export function model(size, voxels) {
  return [chunk("SIZE", [ints(...size)]), chunk("XYZI", [ints(voxels.length), Uint8Array.from(voxels.flat())])];
}

export function solidModel([sizeX, sizeY, sizeZ], colorIndex = 1) {
  const count = sizeX * sizeY * sizeZ;
  const voxels = new Uint8Array(4 * count);
  for (let index = 0; index < count; index++) {
    const row = Math.floor(index / sizeX);
    voxels.set([index % sizeX, row % sizeY, Math.floor(row / sizeY), colorIndex], 4 * index);
  }
  return [chunk("SIZE", [ints(sizeX, sizeY, sizeZ)]), chunk("XYZI", [ints(count), voxels])];
}

/** `#rrggbb` for colour indices 1, 2 and so on. The rest are black. */
export function palette(colors) {
  const rgba = Buffer.alloc(1024);
  for (const [index, color] of colors.entries()) rgba.write(`${color.slice(1)}ff`, 4 * index, "hex");
  return chunk("RGBA", [rgba]);
}

const visibility = (hidden, name) =>
  attributes({ ...(hidden !== undefined && { _hidden: Number(hidden) }), ...(name && { _name: name }) });

/** Each frame holds the file's own attributes: `_t`, `_r` and `_f`. */
export function transformNode(id, child, { frames = [{}], layer = -1, hidden, name } = {}) {
  return chunk("nTRN", [
    ints(id),
    visibility(hidden, name),
    ints(child, -1, layer, frames.length),
    ...frames.map(attributes),
  ]);
}

export function groupNode(id, children, { hidden } = {}) {
  return chunk("nGRP", [ints(id), visibility(hidden), ints(children.length), ...children.map((child) => ints(child))]);
}

/** Each frame is a model's index, or `{ model, _f }`. */
export function shapeNode(id, frames, { hidden } = {}) {
  const entries = frames.map((frame) => (typeof frame === "number" ? { model: frame } : frame));
  const written = entries.flatMap(({ model, ...rest }) => [ints(model), attributes(rest)]);
  return chunk("nSHP", [ints(id), visibility(hidden), ints(frames.length), ...written]);
}

export function layer(id, { hidden } = {}) {
  return chunk("LAYR", [ints(id), visibility(hidden), ints(-1)]);
}

/** The graph that MagicaVoxel writes for a flat list of `{ model, at, rotation, layer, hidden, name }`. */
export function scene(instances) {
  const ids = instances.map((_, index) => 2 + 2 * index);
  const nodes = instances.map(({ model = 0, at = [0, 0, 0], rotation = 4, ...options }, index) => [
    transformNode(ids[index], ids[index] + 1, { frames: [{ _t: at.join(" "), _r: rotation }], ...options }),
    shapeNode(ids[index] + 1, [model]),
  ]);
  return [transformNode(0, 1), groupNode(1, ids), nodes];
}
