import { element } from "../../browser/index.ts";
import { MAX_CHAT_CHARACTERS } from "../chat.ts";
import type { Ui } from "./ui.ts";

const TOUCH = { area: "top", icon: "M4 5h16v11H11l-4 4v-4H4Z" } as const;
const CHANNELS = [
  { name: "chat", keys: ["KeyT"], touch: TOUCH, range: "all", meaning: "chat", label: "Say to everyone" },
  { name: "chatNearby", keys: ["KeyY"], range: "near", meaning: "chat nearby", label: "Say to those nearby" },
] as const;

export function addChat({ client, hud, inputs }: Ui): void {
  // Chat takes commands too, so a phone needs only one button.
  const command = inputs.all.find(({ name }) => name === "command");
  if (command) inputs.add({ ...command, touch: undefined });
  for (const { range, label, ...input } of CHANNELS) {
    const send = (text: string): unknown => client.act("say", { text, range });
    inputs.add({ ...input, press: () => hud.commandLine.open({ label, maxLength: MAX_CHAT_CHARACTERS, send }) });
  }
  client.onMessage("chat", ({ name, text, range }) => {
    const speaker = element("bdi", "speaker", name);
    hud.notify(element("span", `chat ${range}`, speaker, range === "near" ? " (nearby): " : ": ", text));
  });
}
