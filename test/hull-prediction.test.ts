import { describe, expect, test } from "vitest";
import { boardAndLeave, headFor, percentile, STEERING, voyage, waitAhead } from "./harbour.ts";

const SEEDS = Number(process.env.VOYAGES ?? 3);

/** Calls back with how far each frame from the server moved the predicted player, which is mostly 0. */
function watchCorrections(client, note) {
  const receive = client.receive.bind(client);
  client.receive = (bytes) => {
    const { corrections } = client.stats;
    receive(bytes);
    note(client.stats.corrections > corrections ? client.stats.lastCorrectionBlocks : 0);
  };
}

describe.each(Object.keys(STEERING))("at 200 ms with 30 ms of jitter, on a ship at 15 blocks/s %s", (steering) => {
  test("the p99 correction is under 0.05 blocks on deck, and under 0.2 when boarding or leaving", async () => {
    const onDeck = [];
    const crossing = [];
    let boardings = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const trip = await voyage(steering, { seed, roundTripMs: 200 });
      const { rig, ship, ann, random, sail } = trip;
      let frames = onDeck;
      let home = ann.player.hull;
      watchCorrections(ann, (blocks) => {
        frames.push({ blocks, hasCrossed: ann.player.hull !== home });
        home = ann.player.hull;
      });
      for (let leg = 0; leg < 16; leg++) {
        headFor(ann, ship, [random.between(-4, 4), 0, random.between(2, 8)]);
        sail(random.int(5, 25));
        expect(rig.world.player(ann.id).hull).toBe(ship);
      }
      for (let attempt = 0; attempt < 5; attempt++) {
        // The teleport ashore is the test's doing, so its frames are thrown away.
        frames = [];
        waitAhead(trip, ann);
        frames = [];
        if (boardAndLeave(trip, ann)) boardings++;
        // Only the frames around a change of home count, so that quiet ones do not thin out the figure.
        crossing.push(
          ...frames.filter((_, at) => frames.slice(Math.max(0, at - 12), at + 6).some((f) => f.hasCrossed)),
        );
      }
    }
    const [deck, edge] = [onDeck, crossing].map((frames) => frames.map(({ blocks }) => blocks));
    if (process.env.VOYAGES) {
      const figures = (all) => `${all.length} frames, p99 ${percentile(all, 0.99)}, most ${percentile(all, 1)}`;
      console.log(`${steering}\n  on deck: ${figures(deck)}\n  ${boardings} boardings: ${figures(edge)}`);
    }
    expect(boardings).toBeGreaterThanOrEqual(2 * SEEDS);
    // A route is known in advance, so only a command that met the wrong tick could be mispredicted.
    if (steering === "on a route") expect(percentile(edge, 0.995)).toBe(0);
    expect(percentile(deck, 0.99)).toBeLessThan(0.05);
    expect(percentile(edge, 0.99)).toBeLessThan(0.2);
  });
});
