import { BufferAttribute, BufferGeometry, Group, type Material, Mesh, MeshBasicMaterial } from "three";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Hull } from "../world/hull.ts";
import { ChunkMeshes } from "./chunk-meshes.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import { meshHoldLid } from "./hold-lid.ts";
import type { MeshDispatcher } from "./mesh-dispatcher.ts";
import { MeshQueue } from "./mesh-queue.ts";
import type { Stage } from "./stage.ts";

/** A lid writes only depth. It comes after all that is opaque and the hulls' own fluids, so it hides only the sea. */
const LID_MATERIAL = new MeshBasicMaterial({ colorWrite: false, transparent: true });
const RENDER_ORDER = { blocks: -2, lid: -1 } as const;

interface Drawn {
  /** The hull's frame. */
  readonly root: Group;
  readonly meshes: ChunkMeshes;
  readonly queue: MeshQueue;
  readonly lid: Mesh;
  isLidStale: boolean;
}

/** Draws every hull on a stage. */
export class HullView {
  readonly group = new Group();
  private readonly stage: Stage;
  private readonly drawn = new Map<Hull, Drawn>();

  constructor(stage: Stage, opaque: Material, fluid: Material, dispatcher: MeshDispatcher) {
    this.stage = stage;
    this.group.name = "hulls";
    stage.on("hullEnter", ({ hull }) => dispatcher.queues.add(this.add(hull, new ChunkMeshes(opaque, fluid)).queue));
    stage.on("blocks", (cells) => {
      const drawn = cells.hull && this.drawn.get(cells.hull);
      if (drawn === undefined) return;
      drawn.queue.changed(cells, performance.now());
      drawn.isLidStale = true;
    });
    stage.on("hullLeave", ({ hull }) => {
      const { root, meshes, queue, lid } = this.drawn.get(hull) as Drawn;
      dispatcher.queues.delete(queue);
      meshes.clear();
      lid.geometry.dispose();
      root.removeFromParent();
      this.drawn.delete(hull);
    });
  }

  update(eye: ReadonlyVec3): void {
    const { palette, ceiling } = this.stage.world.tables.grid;
    for (const [hull, drawn] of this.drawn) {
      const placement = drawnPlacement(this.stage, hull);
      drawn.root.position.fromArray(placement.origin);
      drawn.root.quaternion.fromArray(placement.rotation);
      drawn.queue.eye = placement.localPoint(eye);
      // Finding a hold reads every cell, so it is left until the hull could be in water.
      if (drawn.isLidStale && palette.hasFluids && hull.vessel.frame.reach[1] < ceiling) refreshLid(hull, drawn);
    }
  }

  private add(hull: Hull, meshes: ChunkMeshes): Drawn {
    const lid = new Mesh(new BufferGeometry(), LID_MATERIAL);
    lid.visible = false;
    lid.raycast = () => {};
    const root = new Group().add(meshes.group, lid);
    root.name = `hull ${hull.id}`;
    root.renderOrder = RENDER_ORDER.lid;
    meshes.group.renderOrder = RENDER_ORDER.blocks;
    const queue = new MeshQueue(hull.vessel.frame.grid, this.stage.game.view.terrain, meshes);
    const drawn = { root, meshes, queue, lid, isLidStale: false };
    this.drawn.set(hull, drawn);
    this.group.add(root);
    return drawn;
  }
}

function refreshLid(hull: Hull, drawn: Drawn): void {
  const points = hull.blockCount > 0 ? meshHoldLid(hull.vessel.hold) : new Float32Array();
  drawn.lid.geometry.dispose();
  drawn.lid.geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3));
  drawn.lid.visible = points.length > 0;
  drawn.isLidStale = false;
}
