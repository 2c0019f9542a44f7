import { checkBoolean, checkName, fail } from "../schema/checks.ts";
import { t } from "../schema/types.ts";
import { Entity } from "./entity.ts";
import type { Names } from "./names.ts";
import type { Tables } from "./tables.ts";

/** What a character has beside its entity. */
export interface Profile {
  name: string;
  /** The id of the account that it belongs to. */
  account: string | undefined;
  /** The roles that the game has granted. */
  readonly roles: Set<string>;
  /** Whether the present connection proved that it is an admin's. It never outlasts that connection. */
  hasAdminKey: boolean;
  /** A bit for each control that is down. */
  held: number;
  /** How many times its body has been stepped. Cooldowns run on this clock, which the client shares. */
  steps: number;
  /** The step from which each action may next be used, by name. */
  readonly readyAt: Map<string, number>;
}

export function newProfile(name: string): Profile {
  return { name, account: undefined, roles: new Set(), hasAdminKey: false, held: 0, steps: 0, readyAt: new Map() };
}

export const NOTICE = t.string({ max: 8192 });

function refuseSteering(path: string): never {
  return fail(path, "a player is steered by its client. Use setVelocity, setMovement or teleport.");
}

/** An entity that a client steers. */
export class Player<N extends Names = Names> extends Entity<N> {
  /** @internal */
  readonly profile: Profile;
  readonly #tables: Tables;

  /** @internal */
  constructor(tables: Tables, id: number, kind: string, profile: Profile) {
    super(tables, id, kind);
    this.#tables = tables;
    this.profile = profile;
  }

  /** For display. Anyone can choose any name that is free, so never grant anything by it. */
  get name(): string {
    return this.profile.name;
  }

  /** The id that `authenticate` gave, or undefined for a guest. It is known to the server alone. */
  get account(): string | undefined {
    return this.profile.account;
  }

  holds(control: N["control"]): boolean {
    return (this.profile.held & (1 << this.#tables.game.controls.get(control, "holds").index)) !== 0;
  }

  /** An admin has every role. Roles are known to the server alone. */
  hasRole(role: string): boolean {
    const { roles, hasAdminKey } = this.profile;
    return hasAdminKey || roles.has("admin") || roles.has(role);
  }

  setRole(role: string, granted = true): void {
    const { roles } = this.profile;
    const put = (on: boolean): unknown => (on ? roles.add(role) : roles.delete(role));
    const had = roles.has(checkName(role, "setRole.role"));
    checkBoolean(granted, "setRole.granted");
    this.#tables.checkWritable("setRole");
    this.#tables.journal.steps?.push(() => put(had));
    put(granted);
  }

  send<Name extends keyof N["messages"] & string>(name: Name, value: N["messages"][Name]): void {
    const message = this.#tables.game.messages.get(name, "send");
    this.#tables.checkWritable("send");
    this.#tables.outbox.add({ to: this.id, message, value: message.type.check(value, name) });
  }

  /** Shows a line of text to this player. */
  tell(text: string): void {
    this.#tables.checkWritable("tell");
    this.#tables.outbox.add({ to: this.id, notice: NOTICE.check(text, "tell") });
  }

  /** Ends their connection at the end of the tick. Their character is kept. */
  kick(reason: string): void {
    this.#tables.checkWritable("kick");
    this.#tables.outbox.add({ to: this.id, kick: NOTICE.check(reason, "kick") });
  }

  override walk(): void {
    refuseSteering("walk");
  }

  override fly(): void {
    refuseSteering("fly");
  }

  override jump(): void {
    refuseSteering("jump");
  }

  override crouch(): void {
    refuseSteering("crouch");
  }

  override despawn(): void {
    fail("despawn", "a player leaves by disconnecting. Use kick or teleport.");
  }
}
