import { type ComponentDefinition, type Field, t } from "../../index.ts";
import { ID, SECONDS, TICK } from "../catalogue.ts";
import type { CreatureComponents } from "../names.ts";
import { SITE_NAME } from "./atlas.ts";
import { MAX_NODES, MAX_PATH_CHARACTERS } from "./brain.ts";
import { SEATS, STOPS } from "./ferries.ts";
import { MAX_MEMORIES, MEMORY_NAME, STRENGTH } from "./memory.ts";
import { MAX_WILDLIFE } from "./wildlife.ts";

const NODE = t.string({ max: MAX_PATH_CHARACTERS });
const MEMORY = t.object({ of: ID, what: MEMORY_NAME, strength: STRENGTH, sinceTick: TICK, untilTick: TICK });

export const CREATURE_COMPONENTS: Record<keyof CreatureComponents, ComponentDefinition> = {
  called: { to: "everyone", fields: { name: t.string({ max: 64 }) } },
  home: { fields: { at: t.vec3(), hull: t.optional(ID) } },
  brain: {
    fields: {
      doing: NODE,
      sinceTick: TICK,
      target: ID,
      count: t.int(),
      place: t.vec3(),
      timers: t.list(t.object({ node: NODE, untilTick: TICK }), { max: MAX_NODES }),
    },
  },
  memory: { fields: { entries: t.list(MEMORY, { max: MAX_MEMORIES }) } },
  addressed: { fields: { by: ID, tick: TICK } },
  wild: { fields: { group: SITE_NAME } },
  journey: {
    fields: { from: SITE_NAME, to: SITE_NAME, leaveTick: t.int(), ferry: t.optional(ID), deck: t.optional(t.vec3()) },
  },
  ferry: {
    fields: {
      stops: STOPS,
      seats: SEATS,
      waitSeconds: SECONDS,
      altitude: t.number(),
      stop: t.int({ min: 0 }),
      leaveTick: t.optional(TICK),
      goal: t.optional(t.vec3()),
      bend: t.optional(t.vec3()),
      stalls: t.int({ min: 0 }),
      tries: t.int({ min: 0 }),
      search: t.optional(ID),
    },
  },
};

export const QUIET_LAIRS: Field = t.list(t.object({ name: SITE_NAME, untilTick: TICK }), { max: MAX_WILDLIFE });
