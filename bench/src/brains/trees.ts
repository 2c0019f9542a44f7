import { defineGame, defineRules, flat, type Names, type World } from "keelstone";
import { action, type Behaviour, condition, defineKit, selector, sequence } from "keelstone/kit";
import { createRig } from "keelstone/testing";
import { BehaviourTree, State } from "mistreevous";
import type { Side } from "../harness/benchmark.ts";
import { AGENT_COUNT, DEED, NEED, type Needs } from "./needs.ts";

/** A new world gives out ids from 1. */
const FIRST_ID = 1;

function ourTree(needs: Needs): Behaviour {
  const has = (name: string, need: NEED): Behaviour =>
    condition(name, ({ entity }) => needs.has(entity.id - FIRST_ID, need));
  const work = (name: string, deed: DEED): Behaviour =>
    action(name, ({ entity }) => (needs.work(entity.id - FIRST_ID, deed) ? "running" : "done"));
  return selector(
    "live",
    sequence("escape", has("is hurt", NEED.safety), work("flee", DEED.flee)),
    sequence("fight", has("sees an enemy", NEED.battle), work("approach", DEED.approach), work("attack", DEED.attack)),
    sequence("feed", has("is hungry", NEED.food), work("eat", DEED.eat)),
    work("wander", DEED.wander),
  );
}

/** Times the kit's own system, which writes each change of state to its entity. The rest of the tick is not timed. */
export async function ourAgents(needs: Needs): Promise<Side> {
  const kit = defineKit({ items: { coin: {} } });
  const game = defineGame({
    with: [kit],
    blocks: { stone: { color: "#888888" } },
    terrain: flat({ block: "stone" }),
    entities: { agent: { size: [0.6, 1.8] } },
  });
  const { systems = {}, ...rest } = kit.rules({ creatures: { agent: { brain: ourTree(needs), thinkSeconds: 0 } } });
  const rig = await createRig(game, { rules: defineRules(game, { with: [rest] }) });
  for (let agent = 0; agent < AGENT_COUNT; agent++)
    rig.world.spawn("agent", { at: [2 * (agent % 100), 0, 2 * Math.floor(agent / 100)] });
  const world = rig.world as unknown as World<Names>;
  rig.step();
  return { run: () => systems["kit.brains"](world) };
}

const DEFINITION = `root {
  selector {
    sequence { condition [IsHurt] action [Flee] }
    sequence { condition [SeesEnemy] action [Approach] action [Attack] }
    sequence { condition [IsHungry] action [Eat] }
    action [Wander]
  }
}`;

export function peerAgents(needs: Needs): Side {
  const has = (need: NEED) =>
    function (this: { index: number }): boolean {
      return needs.has(this.index, need);
    };
  const work = (deed: DEED) =>
    function (this: { index: number }): State {
      return needs.work(this.index, deed) ? State.RUNNING : State.SUCCEEDED;
    };
  const methods = {
    ...{ IsHurt: has(NEED.safety), SeesEnemy: has(NEED.battle), IsHungry: has(NEED.food) },
    ...{ Flee: work(DEED.flee), Approach: work(DEED.approach), Attack: work(DEED.attack) },
    ...{ Eat: work(DEED.eat), Wander: work(DEED.wander) },
  };
  const trees = Array.from({ length: AGENT_COUNT }, (_, index) => new BehaviourTree(DEFINITION, { index, ...methods }));
  return {
    run() {
      for (const tree of trees) tree.step();
    },
  };
}
