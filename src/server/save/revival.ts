import { BODY, FLAG } from "../../physics/bodies.ts";
import type { Movement } from "../../physics/movement.ts";
import type { Frame } from "../../space/frame.ts";
import { PLACE } from "../../space/space.ts";
import type { Entity } from "../../world/entity.ts";
import type { Kind } from "../../world/kinds.ts";
import type { Profile } from "../../world/player.ts";
import type { Essence } from "../../world/stowage.ts";
import type { Tables } from "../../world/tables.ts";
import { doublesOf } from "./record.ts";
import { checkStoredEntity } from "./record-checks.ts";
import { refitComponents } from "./refit-components.ts";
import type { Kept, StoredEntity, StoredEssence, StoredProfile, Trait } from "./stored-entity.ts";
import type { Undeclared } from "./undeclared.ts";

/** Puts stored entities into the tables of a game that may have changed since they were stored. */
export class Revival {
  private readonly tables: Tables;
  private readonly undeclared: Undeclared;
  private readonly kept: Map<number, Kept>;
  private readonly movements = new WeakMap<Trait, Movement>();

  constructor(tables: Tables, undeclared: Undeclared, kept: Map<number, Kept>) {
    this.tables = tables;
    this.undeclared = undeclared;
    this.kept = kept;
  }

  /** Its kind must be declared. In an unchanged game it comes back bit for bit. */
  revive(stored: StoredEntity, frame: Frame): Entity {
    checkStoredEntity(stored);
    const { tables } = this;
    const { bodies, homes } = tables.physics;
    const essence = this.essenceOf(stored);
    const { kind, movement } = essence;
    const [x, y, z, half, height] = doublesOf(stored.place);
    const profile = stored.player && this.profileOf(stored.player);
    const entity = tables.add({ ...essence, frame, position: [x, y, z], half, height, profile });
    const { slot } = entity;
    bodies.rows.set(doublesOf(stored.row), slot * BODY.stride);
    bodies.flags[slot] = stored.flags;
    if (bodies.has(slot, FLAG.pushes) !== movement.settings.pushes) bodies.setMovement(slot, movement);
    const [oldHalf, oldHeight] = stored.trait.kindSize;
    const hadKindSize = half === oldHalf && bodies.rows[slot * BODY.stride + BODY.standingHeight] === oldHeight;
    if (hadKindSize && (kind.half !== oldHalf || kind.height !== oldHeight)) {
      bodies.resize(slot, kind.half, kind.height);
      homes.free(slot);
    }
    return entity;
  }

  /** Its kind must be declared. What the game cannot use of it is kept aside, under its id. */
  essenceOf(stored: StoredEssence): Omit<Essence, "half" | "height"> {
    const { game } = this.tables;
    const { id, trait, owner } = stored;
    const kind = game.kinds.get(trait.kind, "kind");
    const layerName = stored.kept?.layer ?? trait.layer;
    const layer = layerName === undefined ? kind.layer : game.layers.names.indexOf(layerName);
    const { components, kept } = refitComponents(game, this.undeclared, stored, kind.components, trait.kindComponents);
    if (layer < 0) this.undeclared.noteName("layer", layerName as string);
    if (layer < 0 || kept)
      this.kept.set(id, { ...(layer < 0 && { layer: layerName }), ...(kept && { components: kept }) });
    return {
      id,
      kind,
      owner,
      layer: layer < 0 ? kind.layer : layer,
      movement: this.movementOf(trait, kind),
      components,
    };
  }

  private movementOf(trait: Trait, kind: Kind): Movement {
    if (trait.movement === undefined) return kind.movement;
    const movement = this.movements.get(trait) ?? kind.movement.with(trait.movement, "movement");
    this.movements.set(trait, movement);
    return movement;
  }

  private profileOf({ name, account, roles, hasAdminKey, held, steps, readyAt }: StoredProfile): Profile {
    const controls = this.tables.game.controls.all.filter((control) => held.includes(control.name));
    const bits = controls.reduce((all, { index }) => all | (1 << index), 0);
    return { name, account, roles: new Set(roles), hasAdminKey, held: bits, steps, readyAt: new Map(readyAt) };
  }
}

/** Where a stored entity's feet are, in its home. */
export function positionOf({ place }: StoredEntity): [number, number, number] {
  const numbers = doublesOf(place);
  return [numbers[PLACE.x], numbers[PLACE.y], numbers[PLACE.z]];
}
