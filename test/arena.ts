import { defineGame, defineRules, flat, t } from "keelstone";
import { Client } from "keelstone/client";
import { createRig } from "keelstone/testing";

export const TICK_MS = 1000 / 30;

export const BLOCKS = {
  stone: { color: "#888888" },
  brick: { color: "#b5533c" },
  bedrock: { color: "#222222" },
  slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] },
  stair: {
    color: "#a9824a",
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0, 0.5, 0, 1, 1, 0.5],
    ],
  },
  trapdoor: {
    color: "#96703f",
    properties: { open: [false, true] },
    boxes: ({ open }) => [open ? [0, 0, 0, 1, 1, 0.1875] : [0, 0, 0, 1, 0.1875, 1]],
  },
  ladder: { color: "#d8b56a", boxes: [[0, 0, 0, 1, 1, 0.0625]], climbable: true },
  ice: { color: "#a8d8f0", friction: 0.05 },
  spring: { color: "#e066b0", bounce: 0.9 },
  flower: { color: "#ff00ff", solid: false },
};

/** A game with one of everything. `changes` replace whole sections. */
export function arenaGame(changes = {}) {
  return defineGame({
    blocks: BLOCKS,
    terrain: flat({ block: "stone" }),
    components: {
      health: { fields: { points: t.int({ min: 0, default: 10 }) }, to: "everyone" },
      label: { fields: { text: t.string(), marks: t.list(t.number()) }, to: "everyone" },
      purse: { fields: { note: t.string() }, to: "owner" },
      plan: { fields: { note: t.string() } },
      cloak: { fields: { seenBy: t.int() } },
    },
    entities: {
      crate: { size: [0.6, 1.8] },
      item: { size: [0.25, 0.25], movement: { pushes: false } },
      ghost: { size: [0.6, 1.8], movement: { pushes: false } },
    },
    layers: ["corpse"],
    blockData: { sign: { type: t.string(), to: "everyone" }, lock: { type: t.string() } },
    messages: { score: t.object({ points: t.int(), by: t.optional(t.string()) }) },
    timers: { ring: t.string() },
    controls: { fire: { keys: ["KeyF"] }, shield: { keys: ["KeyQ"], priority: 5 } },
    view: { terrain: 32, entities: 24 },
    ...changes,
  });
}

export const CLOAKING = { cloak: (entity, viewer) => entity.get("cloak").seenBy === viewer.id };

/** A rig on the arena. `game` changes the game, `rules` is a definition, and the rest goes to the rig. */
export function arena({ game: changes = {}, rules = {}, ...options } = {}) {
  const game = arenaGame(changes);
  return createRig(game, { rules: defineRules(game, rules), ...options });
}

/** The list that a client's events of one name are added to from now on. */
export function heard(client, name) {
  const events = [];
  client.on(name, (event) => events.push(event));
  return events;
}

/** The list that a pipe's messages are added to from now on. */
export function tapped(pipe) {
  const messages = [];
  pipe.tap = (bytes) => messages.push(bytes);
  return messages;
}

/**
 * Lets the client see the world as it is and its last action's window pass, uses an action, and waits for the server's
 * answer: "accepted", or the reason for the refusal.
 */
export function outcome(rig, client, name, args, aim) {
  rig.step(4);
  const attempt = client.act(name, args, aim);
  rig.until(() => attempt.status !== "pending");
  return attempt.reason ?? attempt.status;
}

/** Sends a slash command and returns the notices that come back. */
export function reply(rig, client, line) {
  const texts = [];
  const stop = client.on("notice", ({ text }) => texts.push(text));
  client.command(line);
  rig.step(3);
  stop();
  return texts.join("\n");
}

/** A client wired straight to a server, whose clock the test runs. `rewrite` may change what it sends. */
export function wired(server, game, options = {}, rewrite = (bytes) => bytes) {
  const early = [];
  const link = { send: (bytes) => early.push(bytes), close: () => end.closed() };
  const client = new Client(game, link, options);
  const end = server.connect({ send: (bytes) => client.receive(bytes), close: () => client.closed() });
  link.send = (bytes) => end.receive(rewrite(bytes));
  for (const bytes of early) link.send(bytes);
  return client;
}

/** What the wire should make of a coordinate: itself on a multiple of 1/2048, and else the middle of its gap. */
export function roundedToOdd(coordinate) {
  const below = Math.floor(coordinate * 2048) / 2048;
  return (below === coordinate ? coordinate : below + 1 / 4096) + 0;
}
