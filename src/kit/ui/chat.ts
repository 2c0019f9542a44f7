import { element } from "../../browser/index.ts";
import { MAX_CHAT_CHARACTERS } from "../chat.ts";
import type { Ui } from "./ui.ts";

const CHANNELS = [
  { code: "KeyT", range: "all", meaning: "chat", label: "Say to everyone" },
  { code: "KeyY", range: "near", meaning: "chat nearby", label: "Say to those nearby" },
] as const;

export function addChat({ client, hud, onKey }: Ui): void {
  for (const { code, range, meaning, label } of CHANNELS) {
    const send = (text: string): unknown => client.act("say", { text, range });
    onKey({ code, meaning, run: () => hud.commandLine.open({ label, maxLength: MAX_CHAT_CHARACTERS, send }) });
  }
  client.onMessage("chat", ({ name, text, range }) => {
    const speaker = element("bdi", "speaker", name);
    hud.notify(element("span", `chat ${range}`, speaker, range === "near" ? " (nearby): " : ": ", text));
  });
}
