import { BufferAttribute, BufferGeometry, Group, Mesh, MeshBasicMaterial } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import type { Grid } from "../../voxel/grid.ts";
import type { Hull } from "../../world/hull.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import type { Stage } from "../stage.ts";
import type { GridView } from "./grid-view.ts";
import { meshHoldLid } from "./hold-lid.ts";
import type { LightProbes, Probe } from "./light-probes.ts";

/** A lid writes only depth. It comes after all that is opaque and the hulls' own fluids, so it hides the sea. */
const LID_MATERIAL = new MeshBasicMaterial({ colorWrite: false, transparent: true });
const LID_RENDER_ORDER = -3;
/** A hull that passes under a tree or through a peak should not flicker. */
const SHADE_EASE_SHARE = 0.05;

interface Drawn {
  /** The hull's frame. */
  readonly root: Group;
  readonly view: GridView;
  readonly lid: Mesh;
  /** In the terrain, at the middle of the hull's top. */
  readonly probe: Probe;
  isLidStale: boolean;
}

/** Draws every hull on a stage. */
export class HullView {
  readonly group = new Group();
  private readonly stage: Stage;
  private readonly drawn = new Map<Hull, Drawn>();

  constructor(stage: Stage, probes: LightProbes, viewOf: (grid: Grid) => GridView) {
    this.stage = stage;
    this.group.name = "hulls";
    stage.on("hullEnter", ({ hull }) => this.add(hull, viewOf(hull.vessel.frame.grid), probes.add()));
    stage.on("blocks", (cells) => {
      const drawn = cells.hull && this.drawn.get(cells.hull);
      if (drawn === undefined) return;
      drawn.view.changed(cells);
      drawn.isLidStale = true;
    });
    stage.on("hullLeave", ({ hull }) => {
      const { root, view, lid, probe } = this.drawn.get(hull) as Drawn;
      view.close();
      lid.geometry.dispose();
      probes.all.delete(probe);
      root.removeFromParent();
      this.drawn.delete(hull);
    });
  }

  /** Puts a probe at a point of the world, on a hull or off them. */
  placeProbe(probe: Probe, at: ReadonlyVec3, hull: Hull | undefined): void {
    const drawn = hull && this.drawn.get(hull);
    probe.at = at;
    probe.aboard = drawn && { grid: drawn.view.id, at: drawnPlacement(this.stage, hull).localPoint(at) };
  }

  update(eye: ReadonlyVec3): void {
    const { palette, ceiling } = this.stage.world.tables.grid;
    for (const [hull, drawn] of this.drawn) {
      const { root, view, probe } = drawn;
      const placement = drawnPlacement(this.stage, hull);
      const { reach } = hull.vessel.frame;
      root.position.fromArray(placement.origin);
      root.quaternion.fromArray(placement.rotation);
      probe.at = [(reach[0] + reach[3]) / 2, reach[4], (reach[2] + reach[5]) / 2];
      view.meshes.skyShare += SHADE_EASE_SHARE * (probe.light.w - view.meshes.skyShare);
      view.follow(placement.localPoint(eye));
      view.meshes.upload();
      // Finding a hold reads every cell, so it is left until the hull could be in water.
      if (drawn.isLidStale && palette.hasFluids && reach[1] < ceiling) refreshLid(hull, drawn);
    }
  }

  private add(hull: Hull, view: GridView, probe: Probe): void {
    const lid = Object.assign(new Mesh(new BufferGeometry(), LID_MATERIAL), {
      visible: false,
      renderOrder: LID_RENDER_ORDER,
    });
    lid.raycast = () => {};
    const root = new Group().add(view.group, lid);
    root.name = `hull ${hull.id}`;
    this.drawn.set(hull, { root, view, lid, probe, isLidStale: false });
    this.group.add(root);
  }
}

function refreshLid(hull: Hull, drawn: Drawn): void {
  const points = hull.blockCount > 0 ? meshHoldLid(hull.vessel.hold) : new Float32Array();
  drawn.lid.geometry.dispose();
  drawn.lid.geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3));
  drawn.lid.visible = points.length > 0;
  drawn.isLidStale = false;
}
