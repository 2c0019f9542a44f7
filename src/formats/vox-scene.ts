import { FormatError } from "./format-error.ts";
import { ROOT_NODE, type VoxDocument, type VoxModel, type VoxNode } from "./vox-document.ts";
import { MAX_NODE_DEPTH, MAX_NODE_VISITS, MAX_PLACED_VOXELS, MAX_TRANSLATION_BLOCKS } from "./vox-limits.ts";
import { compose, type VoxTransform } from "./vox-transform.ts";

/** A checked node, with only the children that show something, and with what it costs to place. */
export interface Scene {
  name: string | undefined;
  transform: VoxTransform | undefined;
  model: VoxModel | undefined;
  children: Scene[];
  /** Overlaps count each time. */
  placedVoxels: number;
  visits: number;
  /** Nodes on the longest path down from here, hidden ones included. */
  levels: number;
}

/**
 * Checks the graph and links its visible part. A shared node is linked once, so a graph that multiplies into more
 * than the limits allow is refused in time linear in the file.
 */
export function linkScene({ nodes, models, hiddenLayers }: VoxDocument): Scene {
  const linked = new Map<number, Scene>();
  const ancestors = new Set<number>();

  function link(id: number, parentId?: number): Scene {
    const known = linked.get(id);
    if (ancestors.size + (known?.levels ?? 1) > MAX_NODE_DEPTH) {
      throw new FormatError(`the scene is nested too deeply: the limit is ${MAX_NODE_DEPTH} nodes`);
    }
    if (known) return known;
    if (ancestors.has(id)) throw corruptGraph(`it has a cycle through node ${id}`);
    const node = nodes.get(id);
    if (!node) {
      throw corruptGraph(`node ${id}, ${parentId === undefined ? "the root" : `a child of ${parentId}`}, is missing`);
    }

    const visible = !node.hidden && (node.layer === undefined || !hiddenLayers.has(node.layer));
    const model = modelOf(node, id, models);
    const placedVoxels = visible && model ? model.voxels.length / 4 : 0;
    const scene: Scene = {
      name: node.name,
      transform: node.transform,
      model,
      children: [],
      placedVoxels,
      visits: 1,
      levels: 1,
    };
    if (!visible) scene.model = undefined;

    ancestors.add(id);
    for (const childId of node.children) {
      const child = link(childId, id);
      scene.levels = Math.max(scene.levels, child.levels + 1);
      if (visible && child.placedVoxels > 0) adopt(scene, child);
    }
    ancestors.delete(id);
    linked.set(id, scene);
    return scene;
  }

  const root = link(ROOT_NODE);
  if (root.placedVoxels > MAX_PLACED_VOXELS) {
    throw new FormatError(`the scene places too many voxels: the limit is ${MAX_PLACED_VOXELS}. Hide or split a part`);
  }
  if (root.visits > MAX_NODE_VISITS) {
    throw new FormatError(`the scene has too many instances: the limit is ${MAX_NODE_VISITS} placed nodes`);
  }
  return root;
}

/** Calls `place` for each visible instance, from the last in the scene to the first, with the nodes down to it. */
export function forEachInstanceBackwards(
  scene: Scene,
  parent: VoxTransform,
  place: (model: VoxModel, transform: VoxTransform, path: readonly Scene[]) => void,
  path: Scene[] = [],
): void {
  path.push(scene);
  const transform = scene.transform ? compose(parent, scene.transform) : parent;
  if (scene.model) {
    if (transform.translation.some((blocks) => Math.abs(blocks) > MAX_TRANSLATION_BLOCKS)) {
      throw new FormatError(`nested translations put a model too far away: the limit is ${MAX_TRANSLATION_BLOCKS}`);
    }
    place(scene.model, transform, path);
  }
  for (let index = scene.children.length - 1; index >= 0; index--) {
    forEachInstanceBackwards(scene.children[index], transform, place, path);
  }
  path.pop();
}

function modelOf(node: VoxNode, id: number, models: VoxModel[]): VoxModel | undefined {
  if (node.model === undefined) return undefined;
  if (node.model >= 0 && node.model < models.length) return models[node.model];
  throw corruptGraph(`model ${node.model}, which node ${id} places, is missing (the file has ${models.length})`);
}

function adopt(parent: Scene, child: Scene): void {
  // A node past the limit is never placed: it is hidden by an ancestor, or the scene is refused.
  if (parent.visits <= MAX_NODE_VISITS) parent.children.push(child);
  parent.placedVoxels += child.placedVoxels;
  parent.visits += child.visits;
}

function corruptGraph(fault: string): FormatError {
  return new FormatError(`corrupt scene graph: ${fault}`);
}
