import { REGION_RANK } from "../../world/ground.ts";
import type { Realm } from "../realm.ts";
import { orDamaged } from "./record.ts";
import { physicsOf, refuseToOpen, type SavedWorld } from "./saved-world.ts";
import type { Supply } from "./supply.ts";

/** A server that was killed had given out ids that it never saved. It cannot have given out this many. */
const IDS_SKIPPED_AFTER_CRASH = 1_000_000;

function orRefused(what: string, read: () => void): void {
  try {
    orDamaged(what, read);
  } catch (error) {
    refuseToOpen(error as Error);
  }
}

/** Makes an empty realm the saved world, with nobody playing it. */
export function resumeWorld(realm: Realm, supply: Supply, saved: SavedWorld): void {
  const { tables, simulation, shelf, ledger } = realm;
  orRefused("its state", () => {
    for (const key of saved.shelved) supply.list(key);
    realm.restore(saved.records, saved.run.physics !== physicsOf(tables.game), () => supply.restore(saved.orders));
    for (const { x, y, z } of tables.blocks.waiting.items) supply.order(x, y, z, REGION_RANK);
  });
  if (!saved.run.isClosed) tables.entities.nextId += IDS_SKIPPED_AFTER_CRASH;
  for (const kind of saved.missingKinds) realm.desk.undeclared.noteName("kind", kind);
  simulation.begin("open");
  orRefused("what it had put aside", () => {
    for (const [key, record] of saved.theirHulls) shelf.admit(key, record);
    for (const [key, { entity, at }] of saved.returning) {
      shelf.bringBack(entity, at);
      ledger.store(key, undefined);
    }
  });
  for (const player of simulation.world.players()) realm.deeds.leave(player);
  simulation.begin("resume");
}
