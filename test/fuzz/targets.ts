// Each target takes real samples once, and returns the function that runs one case. That returns whether its input
// was accepted, and throws if it was neither accepted nor refused in words.
import assert from "node:assert/strict";
import { readVox } from "keelstone";
import { Client } from "keelstone/client";
import { MemoryStore, Replay, Server, terrainGenerator } from "keelstone/server";
import { readRecording, writeRecording } from "../../dist/server/replay/recording.js";
import { readTape, Tape } from "../../dist/server/replay/tape.js";
import { decodeRecord, encodeRecord, seal, unseal } from "../../dist/server/save/record.js";
import { readWorldFile, writeWorldFile } from "../../dist/server/save/world-file.js";
import game from "../games/village/game.ts";
import rules from "../games/village/server.ts";
import { play } from "../village-play.ts";
import { chunk, layer, palette, scene, solidModel, voxFile } from "../vox-writer.ts";
import { mutateBytes, mutateKey, mutateValue } from "./mutate.ts";

const NOWHERE = { send() {}, close() {} };
const generate = terrainGenerator(game);

function openServer(store, onError) {
  const jobs = { generate: (request, done) => done(generate(request)) };
  return Server.open(game, { rules, store, jobs, onError, secret: new Uint8Array(16), recording: false });
}

function rethrow(error) {
  throw error;
}

/** Runs `work`, and returns false if it is refused with one of these messages. */
async function accepts(refusal, work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!refusal.test(String(error)) || /allocation failed/i.test(error.message)) throw error;
    return false;
  }
}

/** Nearly always with a checksum that fits. */
function mutateRecord(random, bytes) {
  const roll = random.next();
  if (roll < 0.05 || bytes.length === 0) return mutateBytes(random, bytes);
  if (roll < 0.2) return seal(mutateBytes(random, unseal(bytes, "")));
  return encodeRecord(mutateValue(random, decodeRecord(bytes, "")));
}

/** Each family of keys is as likely as any other, however many records it has. */
function mutateRecords(random, records) {
  const familyOf = (key) => /^[a-z/]*/.exec(key)[0];
  const keys = [...records.keys()].filter((key) => records.get(key));
  const family = random.pick([...new Set(keys.map(familyOf))]);
  const key = random.pick(keys.filter((each) => familyOf(each) === family));
  const changed = new Map(records);
  if (random.next() < 0.9) return changed.set(key, mutateRecord(random, records.get(key)));
  changed.delete(key);
  return changed.set(mutateKey(random, key), records.get(key));
}

/** All that passed between a server and one new client, which walks, builds and talks. */
async function conversation() {
  const server = await openServer(new MemoryStore(), rethrow);
  const [sent, frames] = [[], []];
  const end = server.connect({ send: (bytes) => frames.push(bytes), close() {} });
  const client = new Client(game, { send: (bytes) => end.receive(sent[sent.push(bytes) - 1]), close() {} });
  for (let tick = 0, heard = 0; tick < 45; tick++) {
    server.tick();
    while (heard < frames.length) client.receive(frames[heard++]);
    client.advance(1000 / 30);
    if (client.status !== "playing" || tick % 5 > 0) continue;
    client.look(tick, -1);
    client[tick % 10 ? "press" : "release"]("wave");
    client.act("tip", { coins: tick });
    client.act("place", { block: "stair", turn: 1 }, client.pick("place"));
    client.command("/help go");
  }
  return { server, sent: [...sent], frames: [...frames] };
}

export const TARGETS = {
  async messages() {
    const { server, sent } = await conversation();
    const [hello, ...later] = sent;
    return (random) => {
      const end = server.connect(NOWHERE);
      end.receive(random.next() < 0.1 ? mutateBytes(random, hello) : hello);
      server.tick();
      const type = random.pick([...new Set(later.map((bytes) => bytes[0]))]);
      end.receive(mutateBytes(random, random.pick(later.filter((bytes) => bytes[0] === type))));
      server.tick();
      const { isOpen } = end;
      for (const { position } of server.world.players()) assert(position.every(Number.isFinite));
      end.end("The case is over.");
      return isOpen;
    };
  },

  async frames() {
    const { frames } = await conversation();
    return (random) => {
      const client = new Client(game, NOWHERE);
      const index = random.int(0, random.pick([4, frames.length - 1]));
      for (const frame of frames.with(index, mutateBytes(random, frames[index])).slice(0, index + 6)) {
        client.receive(frame);
        client.advance(1000 / 30);
      }
      if (client.status === "playing") for (const entity of client.world.entities()) client.pose(entity);
      assert.doesNotMatch(client.closeReason ?? "", /allocation failed/i);
      return client.status !== "closed";
    };
  },

  async saves() {
    const sample = new MemoryStore();
    const { rig } = await play(400, { store: sample });
    rig.disk.delayMs = 0;
    rig.step(40);
    const keys = sample.keys("", "\uffff");
    const records = new Map(sample.read(keys).map((bytes, index) => [keys[index].replace(/^main\//, ""), bytes]));
    const file = Buffer.concat(writeWorldFile(records));
    return async (random) => {
      if (random.next() < 0.05)
        return accepts(/^DamagedError|not a Keelstone/, () => readWorldFile(mutateBytes(random, file)));
      const store = new MemoryStore();
      store.write(new Map(Array.from(mutateRecords(random, records), ([key, bytes]) => [`main/${key}`, bytes])));
      const before = store.read(store.keys("", "\uffff"));
      let server = null;
      const open = async () => {
        server = await openServer(store, () => {});
      };
      if (!(await accepts(/^Error: The world cannot be opened/, open))) {
        assert.deepEqual(store.read(store.keys("", "\uffff")), before);
        return false;
      }
      new Client(game, { send: (bytes) => server.connect(NOWHERE).receive(bytes), close() {} }, { token: "" });
      for (let tick = 0; tick < 8; tick++) server.tick();
      await server.close();
      return true;
    };
  },

  async recordings() {
    const { rig } = await play(65);
    const file = rig.recording();
    const recording = readRecording(file);
    const mutateTape = (random, bytes) => {
      const ticks = readTape(bytes, recording.provenance.controls.length);
      const type = random.pick([...new Set(ticks.flat().map((deed) => deed.type)), "step"]);
      if (type === "step") return mutateBytes(random, bytes);
      const chosen = random.pick(ticks.flat().filter((deed) => deed.type === type));
      const tape = new Tape();
      for (const deeds of ticks) {
        for (const deed of deeds) {
          if (deed.type === "step") tape.addStep(deed.id, deed.command, deed.movement);
          else if (deed !== chosen) tape.add(deed);
          else if (deed.record && random.next() < 0.5) tape.add({ ...deed, record: mutateRecord(random, deed.record) });
          else tape.add(mutateValue(random, deed));
        }
        tape.endTick();
      }
      return tape.take();
    };
    const mutateStretch = (random, { snapshot, tape, ...rest }) => {
      const roll = random.next();
      if (roll < 0.2) return { snapshot, tape, ...mutateValue(random, rest) };
      if (roll < 0.7 && snapshot?.size) return { ...rest, tape, snapshot: mutateRecords(random, snapshot) };
      return { ...rest, snapshot, tape: mutateTape(random, tape) };
    };
    const mutateFile = (random) => {
      const { provenance, stretches } = recording;
      const roll = random.next();
      if (roll < 0.05) return mutateBytes(random, file);
      if (roll < 0.1) return Buffer.concat(writeRecording({ stretches, provenance: mutateValue(random, provenance) }));
      const index = random.int(0, stretches.length - 1);
      const changed = stretches.with(index, mutateStretch(random, stretches[index]));
      return Buffer.concat(writeRecording({ provenance, stretches: changed }));
    };
    return (random) => {
      const bytes = mutateFile(random);
      return accepts(/^DamagedError|Keelstone/, () => {
        const replay = new Replay(game, bytes, { rules, onError() {} });
        replay.seek(replay.lastTick);
      });
    };
  },

  async vox() {
    const instances = [{}, { model: 1, at: [5, -3, 2], rotation: 17, layer: 0 }, { at: [0, 9, 0], hidden: true }];
    const chunks = [
      solidModel([3, 2, 2]),
      solidModel([1, 4, 1], 2),
      scene(instances),
      layer(0),
      palette(["#ff0080"]),
    ].flat(9);
    const mutateChunk = (random, bytes) => {
      const content = bytes.subarray(12);
      const asText = content
        .toString("latin1")
        .replace(/\d+/g, (digits) => (random.next() < 0.3 ? "9".repeat(digits.length) : digits));
      const changed = random.next() < 0.2 ? Buffer.from(asText, "latin1") : mutateBytes(random, content);
      return chunk(bytes.subarray(0, 4), [changed]);
    };
    return (random) => {
      const index = random.int(0, chunks.length - 1);
      const file = random.pick([
        () => mutateBytes(random, voxFile(chunks)),
        () => voxFile(chunks.toSpliced(index, random.int(0, 1), ...random.pick([[], [random.pick(chunks)]]))),
        () => voxFile(chunks.with(index, mutateChunk(random, chunks[index]))),
        () => voxFile(chunks.map((each) => (random.next() < 0.15 ? mutateChunk(random, each) : each))),
      ])();
      try {
        return readVox(file).cells.length % 4 === 0 || assert.fail("a cell is cut short");
      } catch (error) {
        if (error.name !== "FormatError") throw error;
        return false;
      }
    };
  },
};
