import { distance, t } from "../index.ts";
import type { Actions } from "./names.ts";
import { settingsOf } from "./settings.ts";

export const MAX_CHAT_CHARACTERS = 280;
export const CHAT_TEXT = t.string({ max: MAX_CHAT_CHARACTERS });
export const CHAT_RANGE = t.oneOf(["all", "near"]);

export const chatActions: Actions<"say"> = {
  say: {
    args: { text: CHAT_TEXT, range: t.optional(CHAT_RANGE) },
    cooldown: 0.3,
    window: 2,
    run({ server, player, args, refuse }) {
      // Line breaks and changes of direction could make one player's words look like another's.
      const text = args.text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
      if (text === "") refuse("there is nothing to say");
      if (server === undefined) return;
      const line = { from: player.id, name: player.name, text, range: args.range ?? "all" };
      const { nearBlocks } = settingsOf(server);
      if (line.range === "all") server.broadcast("chat", line);
      else
        for (const other of server.players())
          if (distance(other.position, player.position) <= nearBlocks) other.send("chat", line);
    },
  },
};
