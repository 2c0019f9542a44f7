import { snap } from "../math/lattice.ts";
import type { Vec3 } from "../math/vector.ts";
import { FLAG } from "../physics/bodies.ts";
import { refuse } from "../world/action.ts";
import { newProfile, type Player } from "../world/player.ts";
import type { Joining } from "./deeds.ts";
import { KEY } from "./save/keys.ts";
import { Draft, decodeRecord } from "./save/record.ts";
import { positionOf } from "./save/revival.ts";
import type { Desk } from "./save/section.ts";
import type { Shelf } from "./save/shelf.ts";
import type { StoredEntity } from "./save/stored-entity.ts";

export const MAX_NAME_CHARACTERS = 24;
export const MAX_CHARACTERS = 10_000_000;

export function readCharacter(record: Uint8Array): StoredEntity {
  return decodeRecord(record, "of this character");
}

/** The characters of a world: those being played, which are entities, and those stored until their guests return. */
export class Roster {
  /** How many there are, of both sorts. */
  characters = 0;
  private readonly desk: Desk;
  private readonly shelf: Shelf;
  /** The names being played, in lower case. */
  private readonly names = new Set<string>();

  constructor(desk: Desk, shelf: Shelf) {
    this.desk = desk;
    this.shelf = shelf;
  }

  /** Call once a saved world's players are back in the tables. */
  restore(): void {
    for (const { name } of this.desk.tables.players.values()) this.names.add(name.toLowerCase());
  }

  /** A character's hull must be in memory, if it still exists. Throws a `Refusal`. */
  enter({ character, name: wantedName, at, isAdmin }: Joining): Player {
    const stored = character && readCharacter(character);
    const name = this.freeName(cleanName(wantedName) || stored?.player?.name || "Guest");
    const player = stored ? this.bringBack(stored) : this.create(this.desk.simulation.spawnPoint);
    player.profile.name = name;
    player.profile.hasAdminKey = isAdmin;
    this.names.add(name.toLowerCase());
    if (at) player.teleport(at);
    return player;
  }

  leave(player: Player): void {
    player.profile.hasAdminKey = false;
    this.names.delete(player.name.toLowerCase());
    const stored = this.shelf.takeOut([player]);
    this.desk.ledger.store(KEY.characters + player.id, new Draft(() => stored()[0], 20));
  }

  /** A character whose hull has gone meanwhile starts again from the spawn point. */
  private bringBack(stored: StoredEntity): Player {
    const { tables, simulation, ledger } = this.desk;
    const player = this.shelf.putBack(stored, simulation.spawnPoint) as Player;
    const { hull } = player;
    if (hull) player.teleport(positionOf(stored), { on: hull });
    tables.physics.bodies.wake(player.slot);
    ledger.store(KEY.characters + player.id, undefined);
    return player;
  }

  private create(at: Vec3): Player {
    const { tables } = this.desk;
    if (this.characters >= MAX_CHARACTERS) refuse("This world has no room for another character.");
    const kind = tables.game.kinds.get("player", "entities");
    const id = tables.entities.nextId;
    const player = tables.add({
      ...kind,
      kind,
      id,
      owner: id,
      frame: tables.space.terrain,
      position: at.map(snap) as Vec3,
      profile: newProfile(""),
    });
    this.characters++;
    tables.entities.nextId++;
    tables.physics.bodies.setFlag(player.slot, FLAG.commanded, true);
    return player as Player;
  }

  private freeName(name: string): string {
    let free = name;
    for (let number = 2; this.names.has(free.toLowerCase()); number++) free = `${name} ${number}`;
    return free;
  }
}

function cleanName(typed: string): string {
  const name = typed.normalize("NFC").replace(/\s+/g, " ").trim();
  if ([...name].length > MAX_NAME_CHARACTERS) refuse(`A name can have at most ${MAX_NAME_CHARACTERS} characters.`);
  if (/[\p{Cc}\p{Bidi_Control}]/u.test(name)) refuse("A name cannot have control characters.");
  return name;
}
