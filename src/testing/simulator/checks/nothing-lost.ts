import { toTicks } from "../../../math/lattice.ts";
import type { Head } from "../../../server/save/head-section.ts";
import { KEY } from "../../../server/save/keys.ts";
import { decodeRecord } from "../../../server/save/record.ts";
import { keyInStore } from "../census.ts";
import type { CheckMaker } from "../check.ts";
import { type Cell, componentsOf, findDifference, type Portrait, portray } from "../portrait.ts";
import { watch } from "../watch.ts";
import { nameOf } from "../witness.ts";

/** How many of the latest edited cells each portrait has. */
const PORTRAYED_CELLS = 24;
const MAX_UNSAVED_TICKS = toTicks(5);

interface Checkpoint {
  readonly portrait: Portrait;
  readonly cells: readonly Cell[];
}

/** A restart gives the last durable tick whole, and each entity is in one place and comes back as it left. */
export const nothingLost: CheckMaker = ({ game, rig, witness, census }, report) => {
  const checkpoints = new Map<number, Checkpoint>();
  let cells: Cell[] = [];
  let durable: Checkpoint | undefined;
  let unsavedTicks = 0;
  let highestId = 0;
  /** What each entity that is out of memory left with. */
  const left = new Map<number, string>();
  /** Those that may take a body in the next tick without being new. */
  const returned = new Set<number>();

  function takeCheckpoint(): Checkpoint {
    const checkpoint = { cells, portrait: portray(rig.world, census.away.values(), cells) };
    checkpoints.set(rig.world.tick, checkpoint);
    return checkpoint;
  }

  function watchShelf(): void {
    const { shelf } = rig.server.realm;
    left.clear();
    for (const entity of census.away.values()) left.set(entity.id, JSON.stringify(componentsOf(game, entity)));
    watch(shelf, "takeOut", (entities) => {
      for (const entity of entities) left.set(entity.id, JSON.stringify(componentsOf(game, entity)));
    });
    watch(shelf, "putBack", ({ id }) => () => {
      const entity = rig.world.entity(id);
      const has = entity && JSON.stringify(componentsOf(game, entity));
      if (!left.has(id)) report(`entity ${id} came back from the store, and had not left`);
      else if (has !== left.get(id)) report(`entity ${id} left with ${left.get(id)}, and came back with ${has}`);
      left.delete(id);
      returned.add(id);
    });
  }

  rig.disk.onWrite = (changes) => {
    const head = changes.get(keyInStore(KEY.head));
    if (head === undefined) return;
    const { tick } = decodeRecord<Head>(head, KEY.head);
    durable = checkpoints.get(tick);
    unsavedTicks = 0;
    for (const earlier of checkpoints.keys()) if (earlier < tick) checkpoints.delete(earlier);
  };

  return {
    loaded(world, { crash, stoppedAtTick }) {
      if (!crash && world.tick !== stoppedAtTick)
        report(`it stopped at tick ${stoppedAtTick}, and loaded ${world.tick}`);
      const difference = durable
        ? findDifference(durable.portrait, portray(world, census.stored(), durable.cells))
        : "there was none";
      if (difference) report(`the loaded world is not the last durable tick: ${difference}`);
    },
    started() {
      const ids = new Set<number>();
      for (const { id } of [
        ...rig.world.entities(),
        ...rig.world.allStowed(),
        ...rig.world.hulls(),
        ...census.stored(),
      ]) {
        if (ids.has(id)) report(`the id ${id} is in memory and the store more than once`);
        ids.add(id);
        highestId = Math.max(highestId, id);
      }
      for (const { id } of rig.world.allStowed()) returned.add(id);
      checkpoints.clear();
      durable = takeCheckpoint();
      watch(rig.server.realm, "capture", takeCheckpoint);
      watchShelf();
    },
    ticked() {
      const { now, before, edits } = witness;
      if (edits.length > 0)
        cells = [...cells, ...edits.map(({ gridId, min }) => ({ gridId, cell: min }))].slice(-PORTRAYED_CELLS);
      for (const [id, { entity }] of now.bodies) {
        if (before.bodies.has(id) || returned.has(id)) continue;
        if (id <= highestId) report(`the new ${nameOf(entity)} has an id that has been used before`);
        highestId = id;
      }
      returned.clear();
      for (const stowed of rig.world.allStowed()) {
        if (now.bodies.has(stowed.id) || left.has(stowed.id)) report(`the stowed ${nameOf(stowed)} exists twice`);
        returned.add(stowed.id);
      }
      unsavedTicks = rig.disk.writeFault === undefined ? unsavedTicks + 1 : 0;
      if (unsavedTicks > MAX_UNSAVED_TICKS)
        report(`the store works, and nothing was saved for ${MAX_UNSAVED_TICKS} ticks`);
    },
  };
};
