import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { snap } from "../math/lattice.ts";
import type { Vec3 } from "../math/vector.ts";
import { FLAG } from "../physics/bodies.ts";
import { NEEDS_CHARACTER } from "../protocol/server-messages.ts";
import { checkObject } from "../schema/checks.ts";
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

/** Holds the id of an account's character. */
export function accountKey(account: string): string {
  return KEY.accounts + bytesToHex(sha256(utf8ToBytes(account)));
}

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
  enter(joining: Joining): { player: Player; choices: object | undefined } {
    const { character, account, at, isAdmin } = joining;
    const stored = character && readCharacter(character);
    // A character that was made with choices keeps the name that was checked with them.
    const keepsName = stored && (this.desk.tables.game.choices || this.desk.simulation.rules.newCharacter);
    const wantedName = (keepsName ? "" : cleanName(joining.name)) || stored?.player?.name || "Guest";
    const choices = stored ? undefined : this.checkNew(wantedName, joining);
    const player = stored ? this.bringBack(stored) : this.create(this.desk.simulation.spawnPoint);
    const name = this.freeName(wantedName);
    Object.assign(player.profile, { name, account, hasAdminKey: isAdmin });
    this.names.add(name.toLowerCase());
    if (!stored && account !== undefined) this.desk.ledger.store(accountKey(account), Draft.of(player.id));
    if (at) player.teleport(at);
    return { player, choices };
  }

  leave(player: Player): void {
    player.profile.hasAdminKey = false;
    this.names.delete(player.name.toLowerCase());
    const stored = this.shelf.takeOut([player]);
    this.desk.ledger.store(KEY.characters + player.id, new Draft(() => stored()[0], 20));
  }

  /** Returns the choices, with the default for any that was left out. */
  private checkNew(name: string, { choices: text, account }: Joining): object {
    const { tables, simulation } = this.desk;
    const field = tables.game.choices;
    if (field && text === "") refuse(NEEDS_CHARACTER);
    let given: object;
    try {
      given = JSON.parse(text || "{}");
    } catch {
      refuse("The character's choices are not JSON.");
    }
    const choices = field?.check({ ...field.initial, ...checkObject(given, "choices") }, "choices") ?? {};
    tables.whileLocked("newCharacter may read the world, but not change it. Use on.join.", () =>
      simulation.rules.newCharacter?.(simulation.world, { name, choices, account, refuse }),
    );
    return choices;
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
