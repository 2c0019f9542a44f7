import { defineGame, type ReadonlyVec3, type World } from "keelstone";
import { createRig } from "keelstone/testing";
import type { Benchmark } from "../harness/benchmark.ts";
import { race, type Schedule, timeAlone } from "../harness/race.ts";
import { rateRow } from "../harness/report.ts";
import { HEIGHT_BLOCKS, Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { CHUNK_BLOCKS, load } from "../workloads/landscape-world.ts";
import { BLOCKS, cavedTerrain } from "./caves.ts";
import { compare } from "./comparison.ts";
import { litMesher, OurMesher, PeerMesher } from "./meshers.ts";

const SCHEDULE: Schedule = { warmUpRounds: 2, rounds: 9, runs: 3, peerRuns: 1 };

interface Meshers {
  readonly ours: OurMesher;
  readonly peer: PeerMesher;
  readonly world: World;
  readonly chunks: readonly ReadonlyVec3[];
}

async function setUp(seed: number): Promise<Meshers> {
  const rig = await createRig(defineGame({ blocks: BLOCKS, terrain: cavedTerrain(new Landscape(seed), seed) }));
  const world = rig.world as unknown as World;
  const starts = (blocks: number): number[] =>
    Array.from({ length: blocks / CHUNK_BLOCKS }, (_, at) => at * CHUNK_BLOCKS);
  const all = starts(SIDE_BLOCKS).flatMap((x) =>
    starts(HEIGHT_BLOCKS).flatMap((y) => starts(SIDE_BLOCKS).map((z) => [x, y, z] as const)),
  );
  load(rig as never, [0, 0, 0], [SIDE_BLOCKS - 1, HEIGHT_BLOCKS - 1, SIDE_BLOCKS - 1]);
  const mesher = litMesher(world, all);
  // We would pass over a chunk with nothing to draw, and the peer would read every cell of it.
  const chunks = all.filter((chunk) => mesher.mesh(chunk)[0].length > 0);
  return { ours: new OurMesher(mesher, chunks), peer: new PeerMesher(world, chunks), world, chunks };
}

export const benchmark: Benchmark = {
  contests: { mesh: setUp },
  async run(seed) {
    const meshers = await setUp(seed);
    const { ours, peer, world, chunks } = meshers;
    const batchMs = race(meshers, SCHEDULE);
    const lightingMs = timeAlone({ run: () => litMesher(world, chunks) }, { ...SCHEDULE, runs: 1 });
    const faces = chunks.reduce(
      (sum, chunk, at) => sum + compare(ours.patches(at), peer.patches(at), String(chunk)),
      0,
    );
    const rate = (ms: number): number => (1000 * chunks.length) / ms;
    const row = { name: "mesh", unit: "chunks/s", peerName: "ao-mesher 0.2", floor: 3.5, goal: 6 };
    return {
      rows: [rateRow({ ...row, ours: rate(batchMs.ours), peer: rate(batchMs.peer) })],
      figures: [
        {
          label: "Copying, masking, lighting and meshing together",
          value: rate(lightingMs + batchMs.ours),
          unit: "chunks/s",
        },
        { label: "Inner faces of a chunk", value: faces / chunks.length, unit: "faces" },
        { label: "Our mesh of a chunk, with light", value: ours.bytes / chunks.length / 1000, unit: "kB" },
        { label: "The peer's, without", value: peer.bytes / chunks.length / 1000, unit: "kB" },
      ],
    };
  },
};
