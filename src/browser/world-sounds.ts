import type { Client } from "../client/client.ts";
import type { Vec3 } from "../math/vector.ts";
import type { Entity } from "../world/entity.ts";
import { blockSound } from "../world/sounds.ts";
import type { Sounds } from "./sounds.ts";

const HEARD_BLOCKS = 24;
const STRIDE_BLOCKS = 1.9;
const LISTEN_SECONDS = 0.06;
/** Dropped items, arrows and the like have no feet. */
const MIN_WALKER_BLOCKS = 0.5;
/** A fall at least this deep is heard to land. */
const LANDING_BLOCKS = 0.6;
const CROUCH_VOLUME = 0.35;

interface Gait {
  /** In its own frame, so that a rider who stands still is silent. */
  at: Vec3;
  hullId: number | undefined;
  walkedBlocks: number;
  fallenBlocks: number;
  isWet: boolean;
}

/** Plays the player's own building at once. Gives the function that plays footsteps and splashes. */
export function addWorldSounds(client: Client, sounds: Sounds): (elapsedSeconds: number) => void {
  const { game, world } = client;
  const gaits = new WeakMap<Entity, Gait>();
  let waitSeconds = 0;

  function listenTo(entity: Entity): void {
    const { localPosition: at, hull } = entity;
    const blockAt = (rise: number): string =>
      (hull ?? world).block([Math.floor(at[0]), Math.floor(at[1] + rise), Math.floor(at[2])]) ?? "air";
    const [around, under] = [blockAt(0.4), blockAt(-0.05)];
    const isWet = game.blocks.get(around)?.fluid ?? false;
    const known = gaits.get(entity);
    const gait =
      known && known.hullId === hull?.id ? known : { at, hullId: hull?.id, walkedBlocks: 0, fallenBlocks: 0, isWet };
    const source = { on: entity, volume: entity.crouching ? CROUCH_VOLUME : 1 };
    gait.walkedBlocks += Math.hypot(at[0] - gait.at[0], at[2] - gait.at[2]);
    gait.fallenBlocks = at[1] > gait.at[1] ? 0 : gait.fallenBlocks + gait.at[1] - at[1];
    if (isWet && !gait.isWet && gait.fallenBlocks > LANDING_BLOCKS) sounds.playIfDeclared("splash", source);
    if (isWet || under !== "air") {
      if (gait.walkedBlocks > STRIDE_BLOCKS || (!isWet && gait.fallenBlocks > LANDING_BLOCKS)) {
        const block = isWet ? around : under;
        const type = game.blocks.get(block);
        sounds.playIfDeclared(type?.fluid ? type.sounds.step : blockSound(game, block, "step"), source);
        gait.walkedBlocks = 0;
      }
      if (isWet || !game.blocks.get(under)?.fluid) gait.fallenBlocks = 0;
    }
    gaits.set(entity, Object.assign(gait, { at, isWet }));
  }

  client.on("act", ({ attempt: { action, status }, args, aim }) => {
    if (status !== "pending" || !aim || (action !== "place" && action !== "break")) return;
    const { block } = (action === "place" ? args : aim) as { block?: string };
    const hull = world.hull(aim.hull?.id ?? 0);
    const at = aim.cell?.map((part) => part + 0.5) as Vec3 | undefined;
    if (block && at) sounds.playIfDeclared(blockSound(game, block, action), { at, on: hull });
  });
  client.on("refused", () => sounds.playIfDeclared("refusal"));
  return (elapsedSeconds) => {
    waitSeconds -= elapsedSeconds;
    if (waitSeconds > 0 || game.sounds.all.length === 0) return;
    waitSeconds = LISTEN_SECONDS;
    const near = world.querySphere({
      centre: client.player.position,
      radius: HEARD_BLOCKS,
      mask: game.layers.everyEntity.names,
    });
    for (const entity of near.entities) if (entity.size[1] >= MIN_WALKER_BLOCKS) listenTo(entity);
  };
}
