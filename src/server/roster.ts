import { snap } from "../math/lattice.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { FLAG } from "../physics/bodies.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import { refuse } from "../world/action.ts";
import { type EntityRecord, recordEntity, reviveEntity } from "../world/entity-record.ts";
import { newProfile, type Player } from "../world/player.ts";
import type { Simulation } from "../world/simulation.ts";

export const MAX_NAME_CHARACTERS = 24;
export const MAX_CHARACTERS = 250_000;

/** It names its home by id, so that it does not keep the blocks of a hull that has gone. */
interface AwayRecord extends EntityRecord {
  readonly homeId: number;
}

/** The characters of a world: those being played, which are entities, and those put away until their guests return. */
export class Roster {
  private readonly simulation: Simulation;
  private readonly away = new Map<number, AwayRecord>();
  /** The names being played, in lower case. */
  private readonly names = new Set<string>();

  constructor(simulation: Simulation) {
    this.simulation = simulation;
  }

  /** Brings back the character with this id if it is away, and otherwise makes one. Throws a `Refusal`. */
  enter(
    characterId: number | undefined,
    wantedName: string,
    at: ReadonlyVec3 | undefined,
  ): { player: Player; isNew: boolean } {
    const { spawnPoint } = this.simulation;
    const record = this.away.get(characterId ?? 0);
    const name = this.freeName(cleanName(wantedName) || record?.profile?.name || "Guest");
    const player = record ? this.bringBack(record) : this.create(spawnPoint);
    this.away.delete(player.id);
    player.profile.name = name;
    this.names.add(name.toLowerCase());
    if (at) player.teleport(at);
    return { player, isNew: record === undefined };
  }

  leave(player: Player): void {
    const { tables, guard } = this.simulation;
    tables.events.deliver("leave", { player }, guard);
    player.profile.hasAdminKey = false;
    this.names.delete(player.name.toLowerCase());
    const record = recordEntity(tables, player.slot);
    this.away.set(player.id, { ...record, frame: tables.space.terrain, homeId: record.frame.id });
    tables.remove(player.slot);
  }

  /** A character whose hull has gone meanwhile starts again from the spawn point. */
  private bringBack(record: AwayRecord): Player {
    const { tables, spawnPoint } = this.simulation;
    const hull = tables.fleet.hulls.get(record.homeId);
    const player = reviveEntity(tables, hull ? { ...record, frame: hull.vessel.frame } : record);
    if (hull) player.teleport(record.position, { on: hull });
    else if (record.homeId !== TERRAIN_ID) player.teleport(spawnPoint);
    return player as Player;
  }

  private create(at: Vec3): Player {
    const { tables } = this.simulation;
    if (this.away.size + tables.players.size >= MAX_CHARACTERS) refuse("This world has no room for another character.");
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
