import type { Client } from "../client/client.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { PaletteEntry } from "../voxel/palette.ts";
import type { Hit } from "../world/query-types.ts";
import { aimedHelm, pilotedHull } from "./helm.ts";

export type HandAction = "break" | "place" | "use";

const HAND_ACTIONS: readonly HandAction[] = ["break", "place", "use"];
const REPEAT_MS = 250;

/**
 * Turns a block's -z side away from the player, or against the wall that was clicked if it is for climbing.
 * The normal and the yaw are in the frame of the grid that it goes in.
 */
export function turnFor({ cube, type }: PaletteEntry, normal: ReadonlyVec3, yaw: number): number {
  if (cube) return 0;
  const isOnWall = type.climbable && (normal[0] !== 0 || normal[2] !== 0);
  return Math.round((isOnWall ? Math.atan2(normal[0], normal[2]) : yaw) / (Math.PI / 2)) & 3;
}

/** Runs the actions that are aimed with the crosshair, whichever device asks for them. */
export class Hands {
  /** Those that the game has, with a target. */
  private readonly actions: readonly HandAction[];
  private readonly overrides = new Map<HandAction, { meaning: string; handle(isRepeat: boolean): boolean }>();
  private readonly client: Client;
  private readonly heldBlock: () => string | undefined;
  private readonly repeats = new Map<HandAction, ReturnType<typeof setInterval>>();

  constructor(client: Client, heldBlock: () => string | undefined) {
    this.client = client;
    this.heldBlock = heldBlock;
    this.actions = HAND_ACTIONS.filter((name) => client.game.actions.find(name)?.target !== undefined);
  }

  /**
   * Gives the input "break", "place" or "use" another job. Where `handle` returns false, the
   * usual action runs. It is not asked at a helm.
   */
  override(name: HandAction, meaning: string, handle: (isRepeat: boolean) => boolean): void {
    this.overrides.set(name, { meaning, handle });
  }

  isHeld(name: HandAction): boolean {
    return this.repeats.has(name);
  }

  /** @internal What it does, in words for the player. Empty if it does nothing in this game. */
  meaning(name: HandAction): string {
    const isOffered = this.actions.includes(name) || (name === "use" && this.client.game.actions.find("mount"));
    return this.overrides.get(name)?.meaning ?? (isOffered ? name : "");
  }

  /** The block that one of the actions could reach. A pilot's hands are on the helm. */
  aimed(): Hit | undefined {
    if (pilotedHull(this.client)) return undefined;
    for (const name of this.actions) {
      const hit = this.client.pick(name);
      if (hit) return hit;
    }
    return aimedHelm(this.client);
  }

  /** Leaves the helm, or takes the one that is aimed at, or else runs the game's `use`. */
  use(): void {
    const { client } = this;
    if (client.status !== "playing") return;
    const helm = aimedHelm(client);
    if (pilotedHull(client) && client.game.actions.find("dismount")) client.act("dismount", {});
    else if (helm) client.act("mount", {}, helm);
    else this.run("use");
  }

  run(name: HandAction, isRepeat = false): void {
    const { client } = this;
    if (client.status !== "playing" || pilotedHull(client)) return;
    if (this.overrides.get(name)?.handle(isRepeat) || !this.actions.includes(name)) return;
    const hit = client.pick(name);
    if (hit) client.act(name, name === "place" ? this.placement(hit) : {}, hit);
  }

  /** Runs an action now, and again and again until it is released. */
  hold(name: HandAction): void {
    this.release(name);
    // A gamepad's release is noticed only in a frame, so a repeat waits for one. A slow frame would make two of a press.
    const again = (): unknown => this.repeats.get(name) === repeat && this.run(name, true);
    const repeat = setInterval(() => requestAnimationFrame(again), REPEAT_MS);
    this.repeats.set(name, repeat);
    this.run(name);
  }

  release(name: HandAction): void {
    clearInterval(this.repeats.get(name));
    this.repeats.delete(name);
  }

  private placement({ localNormal, hull }: Hit): object {
    const block = this.heldBlock();
    if (block === undefined) return {};
    const { palette } = this.client.world.tables.grid;
    const yaw = this.client.pose().yaw - (hull?.yaw ?? 0);
    return { block, turn: turnFor(palette.entries[palette.idOf(block, "place")], localNormal, yaw) };
  }
}
