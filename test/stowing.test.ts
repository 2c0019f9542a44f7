import { defineRules, t } from "keelstone";
import { createRig, MemoryStore } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { arena, arenaGame, outcome } from "./arena.ts";

const AT = [3.5, 0, 0.5];

describe("a stowed entity", () => {
  test("is out of the world and of every client's, and comes back after a restart as it was", async () => {
    const rig = await arena();
    const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
    const crate = rig.world.spawn("crate", {
      at: AT,
      size: [1, 1],
      movement: { speed: 2 },
      components: { health: {} },
    });
    crate.setLayer("corpse");
    rig.step(2);
    rig.world.stow(crate).set("label", { text: "fragile" });
    rig.step(2);
    expect([crate.exists, ann.entity(crate.id), rig.world.with("health")]).toEqual([false, undefined, []]);
    expect(rig.world.querySphere({ centre: AT, radius: 2, mask: ["corpse"] }).entities).toEqual([]);
    await rig.restart();
    const stowed = rig.world.stowed(crate.id);
    const back = stowed.restore({ at: [1.5, 0, 4.5] });
    rig.step(2);
    expect([back.id, back.size, back.layer, back.movement.speed]).toEqual([crate.id, [1, 1], "corpse", 2]);
    expect([ann.entity(crate.id).get("label").text, rig.world.allStowed()]).toEqual(["fragile", []]);
    expect(() => stowed.restore({ at: AT })).toThrow(`crate ${crate.id}: it is no longer stowed`);
    expect(() => rig.world.stow(rig.world.player(ann.id))).toThrow("a player leaves by disconnecting");
  });

  test("is as it was after an action that is refused", async () => {
    const juggle = (world, { refuse }) => {
      const [first, second] = world.allStowed();
      world.stow(world.entities("crate")[0]);
      first.set("health", { points: 1 });
      first.restore({ at: AT });
      second.despawn();
      refuse("dropped");
    };
    const rig = await arena({ game: { actions: { juggle: {} } }, rules: { actions: { juggle } } });
    const ann = await rig.join("ann");
    const crates = [0, 1, 2].map(() => rig.world.spawn("crate", { at: AT, components: { health: {} } }));
    const stowed = crates.slice(1).map((crate) => rig.world.stow(crate));
    expect(outcome(rig, ann, "juggle")).toBe("dropped");
    expect(rig.world.entities("crate").map(({ id }) => id)).toEqual([crates[0].id]);
    expect(rig.world.allStowed().map((each) => [each.id, each.get("health").points])).toEqual(
      stowed.map(({ id }) => [id, 10]),
    );
  });

  test("outlasts a game that lacks its kind or its component", async () => {
    const store = new MemoryStore();
    const under = async (changes, work) => {
      const game = arenaGame(changes);
      const rig = await createRig(game, { store, rules: defineRules(game, {}) });
      const result = work(rig.world, rig);
      rig.step(40);
      await rig.server.close();
      return result;
    };
    const { id } = await under({}, (world) =>
      world.stow(world.spawn("crate", { at: AT, components: { plan: { note: "x" } } })),
    );
    expect(await under({ entities: {} }, (world) => world.allStowed())).toEqual([]);
    await under({ components: { age: { fields: { years: t.int() } } } }, (world) => world.stowed(id).set("age"));
    expect(await under({}, (world) => world.stowed(id).get("plan"))).toEqual({ note: "x" });
  });
});

describe("an entity that is no player", () => {
  async function yard() {
    const poke = {
      args: { power: t.int({ max: 3 }) },
      target: ["crate", "blocks"],
      reach: 3,
      cooldown: 1,
      run({ actor, target, args, refuse }) {
        actor.set("label", { text: target.entity?.kind ?? target.block });
        if (args.power === 0) refuse("too gentle");
      },
    };
    const rig = await arena({ game: { actions: { poke, wave: { run: ({ player }) => player.tell("hi") } } } });
    await rig.join("ann", { at: [0.5, 0, 9.5] });
    const [actor, crate] = [0.5, 2.5].map((x) => rig.world.spawn("crate", { at: [x, 0, 0.5] }));
    const poked = (target, power = 1) => rig.world.act(rig.world.entity(actor.id), "poke", { target, args: { power } });
    return { rig, actor, crate, poked };
  }

  test("uses an action under a player's checks of reach, sight and cooldown", async () => {
    const { rig, actor, crate, poked } = await yard();
    expect([poked(crate, 0), actor.get("label")]).toEqual(["too gentle", undefined]);
    expect([poked(undefined), poked({ cell: [9, -1, 0] })]).toEqual([
      "it needs a target",
      "the target is out of reach",
    ]);
    rig.world.fill([1, 0, -2], [1, 3, 2], "brick");
    expect(poked(crate)).toBe("the target is out of sight");
    expect([poked({ cell: [1, 1, 0] }), actor.get("label").text]).toEqual([undefined, "brick"]);
    await rig.restart();
    expect(poked({ cell: [1, 1, 0] })).toBe("it is not ready yet");
    rig.step(30);
    expect(poked({ cell: [1, 1, 0] })).toBeUndefined();
    expect(() => poked(undefined, 9)).toThrow("act.args.power");
  });

  test("is told when an action was written for players alone", async () => {
    const { rig, actor } = await yard();
    expect(() => rig.world.act(actor, "wave")).toThrow(`it reads player, but crate ${actor.id} used it`);
  });
});
