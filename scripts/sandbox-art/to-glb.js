import { Document, NodeIO } from "@gltf-transform/core";
import { Color, Euler, Quaternion } from "three";
import { voxelsOf } from "./figures.js";

const JOINTS = {
  body: [0, 0, 0],
  head: [0, 20, 0],
  "arm-1": [5, 19, 0],
  "arm-2": [-5, 19, 0],
  "leg-1": [2, 10, 0],
  "leg-2": [-2, 10, 0],
};

const swing = (radians) => [0, radians, 0, -radians, 0];
/** Each part's angle about x, at even steps through the clip. */
const CLIPS = {
  idle: { seconds: 3, head: swing(0.08), "arm-1": swing(0.06), "arm-2": swing(-0.06) },
  walk: { seconds: 0.8, "leg-1": swing(0.55), "leg-2": swing(-0.55), "arm-1": swing(-0.4), "arm-2": swing(0.4) },
  attack: { seconds: 0.5, body: [0, -0.12, 0.22, 0], "arm-1": [0, -2.6, -1, 0], "arm-2": [0, -2.6, -1, 0] },
  death: { seconds: 0.9, body: [0, 0.15, -0.6, -1.5], head: [0, 0.4, 0, -0.1], "arm-1": [0, -0.5, -1.6, -2.8] },
};

/** The outer faces of a part, in blocks from its joint. Faces of one colour in a row are joined. */
function facesOf(boxes, joint) {
  const voxels = voxelsOf(boxes);
  const moved = (at, axis, by) => at.with(axis, at[axis] + by);
  const faces = { POSITION: [], NORMAL: [], COLOR_0: [] };
  for (let side = 0; side < 6; side++) {
    const [axis, sign] = [side >> 1, side % 2 ? -1 : 1];
    const [along, across] = [(axis + 1) % 3, (axis + 2) % 3];
    const shown = (at) => !voxels.has(String(moved(at, axis, sign))) && voxels.get(String(at))?.color;
    for (const { at, color } of voxels.values()) {
      if (!shown(at) || shown(moved(at, along, -1)) === color) continue;
      let run = 1;
      while (shown(moved(at, along, run)) === color) run++;
      const first = moved(at, axis, sign > 0 ? 1 : 0);
      const corners = [
        first,
        moved(first, along, run),
        moved(moved(first, along, run), across, 1),
        moved(first, across, 1),
      ];
      for (const corner of sign > 0 ? corners : corners.reverse()) {
        faces.POSITION.push(...corner.map((part, index) => (part - joint[index]) / 16));
        faces.NORMAL.push(...moved([0, 0, 0], axis, sign));
        faces.COLOR_0.push(...new Color(color).toArray());
      }
    }
  }
  return faces;
}

/** A binary glTF file of a person, with a node for each part and the four clips. */
export function toGlb(figure) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document.createMaterial().setMetallicFactor(0);
  const nodes = {};
  for (const [name, boxes] of Object.entries(figure)) {
    const faces = facesOf(boxes, JOINTS[name]);
    const indices = Uint16Array.from(
      { length: faces.POSITION.length / 2 },
      (_, at) => 4 * Math.floor(at / 6) + [0, 1, 2, 0, 2, 3][at % 6],
    );
    const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor("SCALAR", indices));
    for (const [key, values] of Object.entries(faces))
      primitive.setAttribute(key, accessor("VEC3", Float32Array.from(values)));
    nodes[name] = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
    nodes[name].setTranslation(JOINTS[name].map((part) => part / 16));
    if (name !== "body") nodes.body.addChild(nodes[name]);
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(nodes.body));
  for (const [name, { seconds, ...parts }] of Object.entries(CLIPS)) {
    const clip = document.createAnimation(name);
    for (const [part, angles] of Object.entries(parts)) {
      const times = Float32Array.from(angles, (_, step) => (seconds * step) / (angles.length - 1));
      const turns = Float32Array.from(
        angles.flatMap((angle) => new Quaternion().setFromEuler(new Euler(angle)).toArray()),
      );
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor("SCALAR", times))
        .setOutput(accessor("VEC4", turns));
      const channel = document.createAnimationChannel().setTargetNode(nodes[part]).setTargetPath("rotation");
      clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }
  return new NodeIO().writeBinary(document);
}
