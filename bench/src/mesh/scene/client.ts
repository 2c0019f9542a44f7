import type { ClientScript } from "keelstone/browser";

/** What the page counts, for the benchmark to read. */
export interface Counts {
  frames: number;
  mostDrawCalls: number;
  /** For each change of blocks near the player, the frames until the picture had other quads. */
  editFrames: number[];
  fogBlocks: number;
}

const TURN_RADIANS_PER_SECOND = 0.5;

/** Draw calls are counted and not made, so that a machine without a GPU runs the page's own work at its usual pace. */
const script: ClientScript = ({ client, scene, onFrame }) => {
  const counts: Counts = { frames: 0, mostDrawCalls: 0, editFrames: [], fogBlocks: 0 };
  const terrain = scene.getObjectByName("terrain");
  const newestMesh = (): number => Math.max(...(terrain?.children ?? []).map(({ id }) => id));
  let calls = 0;
  let edit: { frame: number; mesh: number } | undefined;
  for (const name of ["drawElements", "drawElementsInstanced", "drawArrays"] as const)
    WebGL2RenderingContext.prototype[name] = () => void calls++;
  client.on("blocks", ({ min, max }) => {
    if (String(min) === String(max)) edit = { frame: counts.frames, mesh: newestMesh() };
  });
  onFrame((elapsedSeconds) => {
    if (edit && newestMesh() !== edit.mesh) {
      counts.editFrames.push(counts.frames - edit.frame);
      edit = undefined;
    }
    counts.frames++;
    counts.mostDrawCalls = Math.max(counts.mostDrawCalls, calls);
    counts.fogBlocks = scene.fog && "far" in scene.fog ? scene.fog.far : 0;
    calls = 0;
    client.look(client.pose().yaw + TURN_RADIANS_PER_SECOND * elapsedSeconds, -0.2);
  });
  Object.assign(globalThis, { counts });
};

export default script;
