import { t } from "../index.ts";
import type { Catalogue } from "./catalogue.ts";
import { hindrance } from "./effects.ts";
import type { Actions, KitEntity, KitPlayer, KitWorld } from "./names.ts";
import { settingsOf } from "./settings.ts";

export const MAX_CHAT_CHARACTERS = 280;
export const CHAT_TEXT = t.string({ max: MAX_CHAT_CHARACTERS });
export const CHAT_RANGE = t.oneOf(["all", "near"]);
const TALK_BLOCKS = 5;

export function nameOf(world: KitWorld, entity: KitEntity): string {
  return world.player(entity.id)?.name ?? entity.get("called")?.name ?? entity.kind;
}

/** On whatever layer they are. */
export function playersNear(world: KitWorld, { position: centre }: KitEntity, radius: number): KitPlayer[] {
  const { entities } = world.querySphere({ centre, radius, mask: world.game.layers.everyEntity.names });
  return entities.flatMap(({ id }) => world.player(id) ?? []);
}

function address(world: KitWorld, listener: KitEntity, speaker: KitEntity): void {
  listener.set("addressed", { by: speaker.id, tick: world.tick });
}

/** `bodies` are the layers that can be spoken to. */
export function chatActions(catalogue: Catalogue, bodies: readonly string[]): Actions<"say" | "talk"> {
  return {
    say: {
      args: { text: CHAT_TEXT, range: t.optional(CHAT_RANGE) },
      cooldown: 0.3,
      window: 2,
      run({ server, actor, args, refuse }) {
        // Line breaks and changes of direction could make one player's words look like another's.
        const text = args.text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
        if (text === "") refuse("there is nothing to say");
        if (server === undefined) return;
        const line = { from: actor.id, name: nameOf(server, actor), text, range: args.range ?? "all" };
        if (line.range === "all") server.broadcast("chat", line);
        else for (const other of playersNear(server, actor, settingsOf(server).nearBlocks)) other.send("chat", line);
        if (line.range === "all" || actor.kind !== "player") return;
        const query = { centre: actor.eye, radius: TALK_BLOCKS, mask: bodies, ignore: actor };
        const listener = server.nearest(query)?.entity;
        if (listener?.has("brain")) address(server, listener, actor);
      },
    },
    talk: {
      target: bodies,
      reach: TALK_BLOCKS,
      cooldown: 0.3,
      run({ server, actor, target, refuse }) {
        const listener = target?.entity as KitEntity;
        const refusal = hindrance(catalogue, actor) ?? (listener.has("brain") ? undefined : "there is no answer");
        if (refusal) refuse(refusal);
        if (server) address(server, listener, actor);
      },
    },
  };
}
