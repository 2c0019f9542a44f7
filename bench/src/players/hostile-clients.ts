// Three clients that misbehave towards the benchmark's own server, and come back whenever it ends them.
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { Random } from "keelstone";
import { Client } from "keelstone/client";
import { WebSocket } from "ws";
import game from "./field/game.ts";
import { answer, setting } from "./processes.ts";

export type HostileAnswers = {
  tally: Record<"flooding" | "stalled" | "garbage", { connections: number; messages: number }>;
};

const STEP_MS = 10;
const FLOOD_PER_STEP = 1000;
/** The message that says that frame 0 has been applied, which is always in order. */
const SEEN = Uint8Array.of(1, 0);

const { url, seed } = setting<{ url: string; seed: number }>();
const random = new Random(seed);
let hello: Uint8Array;
new Client(game, { send: (bytes) => (hello = bytes), close() {} }, { name: "pest" });

/** `step` returns the messages to send. */
function pester(step: (socket: WebSocket) => Uint8Array[]): { connections: number; messages: number } {
  const tally = { connections: 0, messages: 0 };
  async function visit(): Promise<void> {
    const socket = new WebSocket(new URL("socket", url)).on("error", () => {});
    await once(socket, "open");
    socket.send(hello);
    await once(socket, "message");
    tally.connections++;
    while (socket.readyState === WebSocket.OPEN) {
      const messages = socket.bufferedAmount > 0 ? [] : step(socket);
      for (const bytes of messages) socket.send(bytes);
      tally.messages += messages.length;
      await setTimeout(STEP_MS);
    }
    socket.terminate();
  }
  void (async () => {
    for (;;) await visit().catch(() => setTimeout(STEP_MS));
  })();
  return tally;
}

const tally = {
  flooding: pester(() => Array(FLOOD_PER_STEP).fill(SEEN)),
  stalled: pester((socket) => {
    socket.pause();
    return [];
  }),
  garbage: pester(() => [Uint8Array.from({ length: random.int(1, 4096) }, () => random.int(0, 255))]),
};
answer<HostileAnswers>({ tally: () => tally });
