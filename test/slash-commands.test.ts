import { t } from "keelstone";
import { expect, test } from "vitest";
import { arena, reply } from "./arena.ts";

const echo = (args) => ({ permission: "everyone", args, run: (_, context) => JSON.stringify(context.args) });

const commands = {
  give: { ...echo({ item: t.oneOf(["axe", "rope"]), count: t.optional(t.int({ min: 1 })) }), description: "Gives" },
  mark: echo({ name: t.string(), at: t.vec3(), shown: t.boolean() }),
  say: echo({ text: t.string() }),
  zone: { permission: "builder", run: () => "zoned" },
  wipe: {
    args: { sure: t.boolean() },
    run(world, { args, refuse }) {
      world.setBlock([2, -1, 2], "air");
      if (!args.sure) refuse("Then no.");
    },
  },
};

async function withClient(options) {
  const rig = await arena({ rules: { commands } });
  const ann = await rig.join("ann", options);
  return { world: rig.world, player: rig.world.player(ann.id), type: (line) => reply(rig, ann, line) };
}

test("arguments arrive with their types, quoted or not", async () => {
  const { type } = await withClient();
  for (const [line, args] of [
    ["/give axe 3", { item: "axe", count: 3 }],
    ["  GIVE   rope ", { item: "rope" }],
    ['/mark "old mill" 1 -2.5 3e2 on', { name: "old mill", at: [1, -2.5, 300], shown: true }],
    ["/mark “old mill” 0 0 0 False", { name: "old mill", at: [0, 0, 0], shown: false }],
    ['/mark "" 0 0 0 off', { name: "", at: [0, 0, 0], shown: false }],
    ['/say "one thing"', { text: "one thing" }],
    ['/say she said  "no way" twice ', { text: 'she said  "no way" twice' }],
  ]) {
    expect(JSON.parse(type(line)), line).toEqual(args);
  }
});

test("a wrong line is answered with the fault and the usage", async () => {
  const { type } = await withClient();
  for (const [line, answer] of [
    ["/give", "item is missing. Usage: /give <item: axe|rope> [count: int]"],
    ["/give saw", 'give.item: expected one of "axe", "rope", got "saw"'],
    ["/give axe 1.5", "give.count: expected a whole number, got 1.5"],
    ["/give axe 0x10", 'got "0x10"'],
    ["/give axe 0", "give.count: expected a whole number from 1"],
    ["/give axe 1 more", "too much"],
    ["/mark a 1 2 1e999 on", "mark.at: expected [x, y, z]"],
    ["/mark a 1 2 3 maybe", "mark.shown: expected true or false"],
    ["/gvie axe", 'Did you mean "give"?'],
    ["/constructor", 'no command "constructor"'],
    ["", 'no command ""'],
  ]) {
    expect(type(line), line).toContain(answer);
  }
});

test("a command needs its role, which is admin unless it says otherwise", async () => {
  const { type, player, world } = await withClient();
  expect(type("/zone")).toBe("You do not have permission to use /zone.");
  player.setRole("builder");
  expect([type("/zone"), type("/wipe on")]).toEqual(["zoned", "You do not have permission to use /wipe."]);
  player.setRole("builder", false);
  expect(type("/zone")).toMatch(/permission/);
  expect(world.block([2, -1, 2])).toBe("stone");
  expect((await withClient({ admin: true })).type("/zone")).toBe("zoned");
});

test("help and suggestions name only the commands that the player may use", async () => {
  const { type } = await withClient();
  expect(type("/help").split("\n")).toEqual([
    "/give <item: axe|rope> [count: int] - Gives",
    "/mark <name: string> <at: x y z> <shown: boolean>",
    "/say <text: string>",
  ]);
  expect(type("/wip")).not.toContain("wipe");
  expect((await withClient({ admin: true })).type("/help")).toContain("/wipe <sure: boolean>");
});

test("a command that refuses is undone", async () => {
  const { type, world } = await withClient({ admin: true });
  expect([type("/wipe off"), world.block([2, -1, 2])]).toEqual(["Then no.", "stone"]);
  expect([type("/wipe on"), world.block([2, -1, 2])]).toEqual(["", "air"]);
});
