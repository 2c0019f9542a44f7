import fc from "fast-check";
import { action, condition, cooldown, idle, selector, sequence, timeout, wander } from "keelstone/kit";
import { MemoryStore, openRecording } from "keelstone/testing";
import { expect, test } from "vitest";
import { hamlet, hamletGame, hamletRules, kit } from "./hamlet.ts";

const AT = [0.5, 0, 0.5];

async function thinker(brain, options = {}) {
  const rig = await hamlet({ creatures: { folk: { brain, thinkSeconds: 0 } } }, options);
  const { id } = rig.world.spawn("folk", { at: AT });
  rig.step();
  return { rig, id, explain: () => kit.explain(rig.world, rig.world.entity(id)) };
}

/** An action that takes this many ticks, and writes what happens to it in a log. */
function chore(log, name, ticks = Infinity) {
  return action(name, {
    start: () => log.push(`start ${name}`),
    step: (agent) => (++agent.count < ticks ? "running" : "done"),
    stop: () => log.push(`stop ${name}`),
  });
}

test("an earlier branch interrupts a later one, and the author can ask why", async () => {
  const log = [];
  let isHungry = false;
  const eat = sequence(
    "eat",
    condition("is hungry", () => isHungry),
    chore(log, "cook", 3),
    chore(log, "chew"),
  );
  const { rig, explain } = await thinker(selector("live", eat, chore(log, "work")));
  rig.step(31);
  expect(explain()).toEqual({ doing: ["live", "work"], seconds: 1, why: ["is hungry: no", "work: running"] });
  isHungry = true;
  rig.step(10);
  expect(explain().doing).toEqual(["live", "eat", "chew"]);
  expect(explain().why).toEqual(["is hungry: yes", "cook: done", "chew: running"]);
  isHungry = false;
  rig.step();
  expect(log).toEqual(["start work", "stop work", "start cook", "start chew", "stop chew", "start work"]);
});

test("a timeout stops its child, and a cooldown keeps it from starting again", async () => {
  const log = [];
  const { rig, explain } = await thinker(cooldown(2, timeout(1, chore(log, "shout"))));
  rig.step(30);
  expect(log).toEqual(["start shout"]);
  rig.step();
  expect([log.at(-1), explain().why]).toEqual(["stop shout", ["shout: out of time"]]);
  rig.step(59);
  expect([log.length, explain().why]).toEqual([2, ["timeout: cooling down"]]);
  rig.step();
  expect(log.at(-1)).toBe("start shout");
});

/** The rules of a tree, with the state in its nodes. */
function plainTree(root, answer, log) {
  let [running, tick] = [undefined, 0];
  const holds = (node, leaf) => node === leaf || (node.children?.some((child) => holds(child, leaf)) ?? false);
  const everyNode = (node) => [node, ...(node.children ?? []).flatMap(everyNode)];
  function interrupt() {
    if (!running) return;
    for (const node of everyNode(root))
      if (node.type === "cooldown" && holds(node, running)) node.until = tick + node.ticks;
    log.push(`stop ${running.name}`);
    running = undefined;
  }
  function branch(node) {
    const was = holds(node, running);
    if (node.type === "cooldown" || node.type === "timeout") {
      if (node.type === "cooldown" ? !was && tick < node.until : was && tick >= node.until) return "failed";
      const status = run(node.children[0]);
      const ended = status === "done" || (was && status === "failed");
      if (node.type === "cooldown" ? ended : !was && status === "running") node.until = tick + node.ticks;
      return status;
    }
    const resumed = node.type === "sequence" ? node.children.findIndex((child) => holds(child, running)) : -1;
    const goesOn = node.type === "sequence" ? "done" : "failed";
    for (const [index, child] of node.children.entries()) {
      const status = index < resumed && child.type !== "condition" ? "done" : run(child);
      if (status !== goesOn) return status;
    }
    return goesOn;
  }
  function run(node) {
    if (node.type === "condition") return answer(node, tick) === "failed" ? "failed" : "done";
    if (node.type !== "action") {
      const status = branch(node);
      if (status !== "running" && holds(node, running)) interrupt();
      return status;
    }
    if (running !== node) {
      interrupt();
      log.push(`start ${node.name}`);
    }
    running = answer(node, tick) === "running" ? node : undefined;
    return answer(node, tick);
  }
  return (now) => {
    tick = now;
    run(root);
  };
}

test("any tree does what a plain one does, with a restart anywhere", async () => {
  const answers = fc.array(fc.constantFrom("running", "running", "done", "failed"), { minLength: 1, maxLength: 7 });
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4, depthSize: "max" },
      fc.record({ type: fc.constantFrom("condition", "action", "action"), answers }),
      fc.record({
        type: fc.constantFrom("sequence", "selector"),
        children: fc.array(tie("node"), { minLength: 1, maxLength: 3 }),
      }),
      fc.record({ type: fc.constantFrom("cooldown", "timeout"), ticks: fc.nat(6), children: fc.tuple(tie("node")) }),
    ),
  }));
  const answer = ({ answers }, tick) => answers[(tick >> 1) % answers.length];
  const property = fc.asyncProperty(
    fc.array(node, { minLength: 2, maxLength: 4 }),
    fc.nat(30),
    async (children, restartAt) => {
      const [ours, plain] = [[], []];
      const root = structuredClone({ type: "selector", children });
      let count = 0;
      const build = (each) => {
        const { type, ticks } = each;
        const inner = each.children?.map(build);
        each.name = `${count++}`;
        // Branches share a name, as those of a behaviour that is used twice do.
        if (type === "sequence" || type === "selector") return { sequence, selector }[type]("branch", ...inner);
        if (inner) return { cooldown, timeout }[type](ticks / 30, inner[0]);
        if (type === "condition") return condition(each.name, ({ world }) => answer(each, world.tick) !== "failed");
        return action(each.name, {
          start: () => ours.push(`start ${each.name}`),
          step: ({ world }) => answer(each, world.tick),
          stop: () => ours.push(`stop ${each.name}`),
        });
      };
      const { rig } = await thinker(build(root), { bare: true });
      const first = rig.world.tick + 1;
      rig.step(restartAt);
      await rig.restart();
      rig.step(30);
      const think = plainTree(root, answer, plain);
      for (let tick = first; tick <= rig.world.tick; tick++) think(tick);
      expect(ours).toEqual(plain);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 120 });
});

test("wanderers go on after a restart as if there had been none, and replay", async () => {
  const settings = { creatures: { folk: { brain: wander({ pause: [0, 1] }) } } };
  const run = async (restarts) => {
    const rules = { on: { start: (world) => [0, 1, 2, 3, 4, 5].map((x) => world.spawn("folk", { at: [x, 0, 0] })) } };
    const rig = await hamlet(settings, { rules });
    rig.world.fill([2, 0, -3], [2, 2, 3], "brick");
    for (let round = 0; round < 4; round++) {
      rig.step(77);
      if (restarts) await rig.restart();
    }
    rig.step(90);
    return { rig, rules: hamletRules(settings, rules), places: rig.world.entities().map(({ position }) => position) };
  };
  const [steady, broken] = [await run(false), await run(true)];
  expect(broken.places).toEqual(steady.places);
  expect(steady.places.filter(([, , z]) => Math.abs(z) > 0.5).length).toBeGreaterThan(3);
  const replay = openRecording(hamletGame, steady.rig.recording(), { rules: steady.rules });
  replay.seek(replay.lastTick);
  expect([replay.mismatch, replay.hashesChecked > 10]).toEqual([undefined, true]);
});

test("a saved agent keeps its place when its tree gains branches, and starts afresh if that place has gone", async () => {
  const store = new MemoryStore();
  const log = [];
  const open = (...branches) => hamlet({ creatures: { folk: { brain: selector("live", ...branches) } } }, { store });
  let rig = await open(chore(log, "dig"));
  rig.world.spawn("folk", { at: AT });
  const never = sequence(
    "dream",
    condition("is night", () => false),
    idle(),
  );
  for (const branches of [[never, chore(log, "dig")], [chore(log, "sing")]]) {
    rig.step(10);
    await rig.server.close();
    rig = await open(...branches);
  }
  rig.step(10);
  expect(log).toEqual(["start dig", "start sing"]);
});

test("a behaviour that throws is reported with its name and entity, and the others think on", async () => {
  const errors = [];
  const thoughts = [];
  const brain = selector(
    "live",
    action("muse", ({ entity }) => {
      if (entity.position[0] < 1) throw new Error("oh dear");
      thoughts.push(entity.id);
    }),
  );
  const onError = (error, ...rest) => errors.push([error.message, ...rest]);
  const { rig, id } = await thinker(brain, { onError });
  const other = rig.world.spawn("folk", { at: [5, 0, 5] });
  rig.step(2);
  expect(errors.at(-1)).toEqual(["oh dear", "brains.folk.live/muse", `folk ${id}`]);
  expect(thoughts).toEqual([other.id]);
});

test("a stun interrupts a creature, which thinks again when it ends", async () => {
  const log = [];
  const { rig, id, explain } = await thinker(chore(log, "work"));
  rig.step(2);
  kit.applyEffect(rig.world, rig.world.entity(id), "stun", 1);
  rig.step(20);
  expect(explain()).toEqual({ doing: [], seconds: 0, why: ["it is stunned"] });
  rig.step(15);
  kit.interrupt(rig.world, rig.world.entity(id));
  expect(log).toEqual(["start work", "stop work", "start work", "stop work"]);
});

test("under strain, only creatures with no player near think less often", async () => {
  const thoughts = new Map();
  const brain = action("count", ({ entity }) => void thoughts.set(entity.id, (thoughts.get(entity.id) ?? 0) + 1));
  const rig = await hamlet({ creatures: { folk: { brain } } });
  await rig.join("ann", { at: [-30, 0, -30] });
  const ids = [-20, 20].map((part) => rig.world.spawn("folk", { at: [part, 0, part] }).id);
  rig.step();
  rig.world.strain = 2;
  rig.step(360);
  expect(ids.map((id) => thoughts.get(id))).toEqual([60, 10]);
});

test.each([
  [() => sequence("empty"), 'sequence "empty": expected at least one child'],
  [() => selector("live", wander), 'selector "live"[0]: expected a behaviour'],
  [() => selector(wander(), idle()), "selector: its name: expected a name"],
  [() => action("wait", async () => {}), "cannot be async"],
  [() => cooldown(-1, idle()), "cooldown: expected"],
  [() => wander({ raduis: 3 }), 'Did you mean "radius"?'],
  [() => hamlet({ creatures: { fokl: {} } }), 'Did you mean "folk"?'],
  [() => hamlet({ creatures: { folk: { carries: { swrod: 1 } } } }), 'Did you mean "sword"?'],
  [() => hamlet({ creatures: { folk: { travels: true } } }), "there is nowhere to go"],
  [() => thinker(action("odd", () => true)).then(({ rig }) => rig.step()), 'odd: expected "running", "done"'],
])("a mistake in a tree is named: %#", async (attempt, message) => {
  await expect(async () => attempt()).rejects.toThrow(message);
});
