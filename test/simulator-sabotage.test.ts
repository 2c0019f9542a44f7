import { MemoryStore, SimulationFailure, simulate } from "keelstone/testing";
import { afterEach, expect, test, vi } from "vitest";
import { LATTICE_STEP } from "../src/math/lattice.ts";
import { Crossing } from "../src/physics/crossing.ts";
import { Homes } from "../src/physics/homes.ts";
import { Sweep } from "../src/physics/sweep.ts";
import { Motion } from "../src/protocol/motion.ts";
import { Deeds } from "../src/server/deeds.ts";
import { BANK_TICKS, InputQueue } from "../src/server/input-queue.ts";
import { Tape } from "../src/server/replay/tape.ts";
import { KEY } from "../src/server/save/keys.ts";
import { Ledger } from "../src/server/save/ledger.ts";
import { Visibility } from "../src/server/visibility.ts";
import { PLACE, Space } from "../src/space/space.ts";
import { Entity } from "../src/world/entity.ts";
import { RayQueries } from "../src/world/ray-queries.ts";
import game from "./games/archipelago/game.ts";
import rules from "./games/archipelago/server.ts";
import simulation from "./games/archipelago/simulation.ts";

/** Puts a bug into one of the engine's methods. It is given the real method, and then the arguments. */
function patch({ prototype }, name, bug) {
  const real = prototype[name];
  vi.spyOn(prototype, name).mockImplementation(function (...args) {
    return bug.call(this, real.bind(this), ...args);
  });
}

const BUGS = [
  [
    "exact geometry",
    "a body stops one lattice step inside a wall",
    /into the \w+ at/,
    () =>
      patch(Sweep, "slide", function (slide, axis) {
        const sign = Math.sign(this.rest[axis]);
        const blocker = slide(axis);
        if (blocker >= 0 && axis !== 1) this.shift(axis, sign * LATTICE_STEP);
        return blocker;
      }),
  ],
  [
    "faithful wire",
    "positions are floored",
    /and it was at/,
    () => patch(Motion, "coordinate", (coordinate, index, axis) => Math.floor(coordinate(index, axis) * 2048) / 2048),
  ],
  [
    "faithful wire",
    "what could be hidden is never sent",
    /lacks ghost/,
    () => patch(Visibility, "canSee", () => false),
  ],
  [
    "fresh index",
    "a move is not relinked",
    /misses/,
    () =>
      patch(Space, "move", function (_, slot, ...position) {
        this.places.set(position, slot * PLACE.stride);
      }),
  ],
  [
    "masks decide",
    "rays never hit ghosts",
    /a ray .* misses ghost/,
    () => {
      const withoutGhosts = (cast, query) => cast({ ...query, mask: query.mask.filter((layer) => layer !== "ghost") });
      for (const name of ["first", "all"]) patch(RayQueries, name, withoutGhosts);
    },
  ],
  [
    "fair, never trusting",
    "saved-up ticks never run out",
    /steps ahead/,
    () =>
      patch(InputQueue, "runTick", function (runTick, taker) {
        this.bank = BANK_TICKS;
        runTick(taker);
      }),
  ],
  [
    "fair, never trusting",
    "visibility rules are forgotten",
    /hidden from/,
    () => patch(Visibility, "canSee", () => true),
  ],
  [
    "fair, never trusting",
    "the server takes reach on trust",
    /used "\w+" on .* away/,
    () =>
      patch(Deeds, "act", (act, player, intent, past) =>
        act(player, { ...intent, action: { ...intent.action, reach: 100 } }, past),
      ),
  ],
  [
    "ships are ground",
    "bodies pass through grids that are not their home",
    /is not squeezed/,
    () => patch(Crossing, "findOthers", () => 0),
  ],
  [
    "ships are ground",
    "a rider sometimes slips by one lattice step",
    /was idle on hull/,
    () => {
      let steps = 0;
      patch(Homes, "isAboard", function (isAboard, slot, hull) {
        const [x, y, z] = this.space.positionOf(slot);
        if (++steps % 50 === 0) this.space.move(slot, x + LATTICE_STEP, y, z);
        return isAboard(slot, hull);
      });
    },
  ],
  [
    "nothing lost or doubled",
    "a character stays in the store when its player returns",
    /the stored player/,
    () =>
      patch(Ledger, "store", (store, key, draft) => (draft || !key.startsWith(KEY.characters)) && store(key, draft)),
  ],
  [
    "nothing lost or doubled",
    "purses are written one transaction late",
    /not the last durable tick/,
    () => {
      let late = [];
      patch(MemoryStore, "write", (write, changes) => {
        const isPurse = ([key]) => key.endsWith("/purse");
        write(new Map([...late, ...[...changes].filter((change) => !isPurse(change))]));
        late = [...changes].filter(isPurse);
      });
    },
  ],
  [
    "every item was made by a rule",
    "a corpse keeps what is looted from it",
    /these are missing: .*:-\d/,
    () =>
      patch(Entity, "set", function (set, name, fields) {
        if (name !== "bag" || this.kind !== "corpse" || !this.has("lootable")) set(name, fields);
      }),
  ],
  ["replayable", "actions are left off the tape", /parts from the recording/, () => patch(Tape, "addAct", () => {})],
] as const;

afterEach(() => vi.restoreAllMocks());

test.each(BUGS)('"%s" fails when %s', async (check, _, found, sabotage) => {
  sabotage();
  let failure = null;
  for (let seed = 1; seed <= 4 && !(failure instanceof Error); seed++)
    failure = await simulate(game, { ...simulation, rules, seed, ticks: 900 }).catch((error) => error);
  expect(failure).toBeInstanceOf(SimulationFailure);
  expect(failure.message).toContain(`"${check}" failed at tick`);
  expect(failure.found).toMatch(found);
});
