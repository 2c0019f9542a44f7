import {
  atan2,
  checkFunction,
  checkList,
  checkObject,
  cos,
  distance,
  type Entity,
  type Names,
  sin,
  toTicks,
} from "../../index.ts";
import { options, SECONDS, type Weapon } from "../catalogue.ts";
import { CHAT_TEXT } from "../chat.ts";
import { ATTACKS, weaponOf } from "../combat.ts";
import { bagOf, countIn } from "../holders.ts";
import type { KitEntity, Own } from "../names.ts";
import type { Agent } from "./agent.ts";
import { buildOf, footingNear } from "./footing.ts";
import { HARM } from "./memory.ts";
import { BLOCKS, halt, isUnderWay, SPEED } from "./routines.ts";
import { type Filter, isClear, isThere, type Lookout } from "./sight.ts";
import { action, type Behaviour, condition, type Status, sequence } from "./tree.ts";

/** The seconds between tries at a way that was not there. */
const RETRY_SECONDS = 2;
const FLIGHT_BLOCKS = 10;
const FLIGHT_NODES = 800;
/** It closes to this share of its weapon's reach, so that a target that is leaving is still within it. */
const CLOSING_SHARE = 0.6;
const LAUNCH_BLOCKS = 20;
/** A follower that is this far behind goes a little faster than a player sprints. */
const BEHIND_BLOCKS = 4;
const HURRY_FACTOR = 1.5;

export interface ReactionOptions<N extends Names = Names> extends Lookout<N> {
  speed?: number;
  /** How many seconds it goes on after losing sight of them. 5 by default. */
  patience?: number;
  /** What it calls out as it begins. */
  cry?: string;
}

/** A filter for those who have hurt it, until that memory fades. */
export function attackers<N extends Names>(other: Entity<N>, agent: Agent<N>): boolean {
  return agent.recall(other, HARM) > 0;
}

/** Checks a behaviour's options, and returns the check of its layers that has to wait for a world. */
function checkLookout({ among, that, within }: Lookout<Own>, name: string): NonNullable<Behaviour["check"]> {
  if (that !== undefined) checkFunction(that, `${name}.that`);
  if (within !== undefined) BLOCKS.check(within, `${name}.within`);
  checkList(among ?? [], `${name}.among`);
  return (world, _, path) => among && world.game.layers.mask(among, `${path}: ${name}.among`);
}

/**
 * Holds while it sees someone, who becomes its target. While what follows runs, it keeps that target for as long as they
 * pass the filter and have been seen lately, and uses the agent's `count` for the tick at which it lost them.
 */
export function notice<N extends Names = Names>(
  name: string,
  options?: Lookout<N> & { patience?: number },
): Behaviour<N>;
export function notice(name: string, given: Lookout<Own> & { patience?: number } = {}): Behaviour<Own> {
  const { among, that, within, patience = 5 } = checkObject(given, "notice", ["among", "that", "within", "patience"]);
  const patienceTicks = toTicks(SECONDS.check(patience, "patience"));
  const lookout = { among, that: that as Filter<Own>, within };

  function keeps(agent: Agent<Own>): boolean {
    const { target, world } = agent;
    if (!isThere(target) || (that && !that(target, agent))) return false;
    const isSeen = agent.sees(target) && (within === undefined || agent.entity.distanceTo(target) <= within);
    agent.count = isSeen ? 0 : agent.count || world.tick;
    return isSeen || world.tick < agent.count + patienceTicks;
  }

  const test = (agent: Agent<Own>): boolean => {
    if (agent.isResuming) return keeps(agent);
    const seen = agent.see(lookout);
    if (seen) agent.target = seen;
    return seen !== undefined;
  };
  return { ...condition<Own>(name, test), check: checkLookout(lookout, name) };
}

function reaction(
  [name, sight, deed]: readonly [string, string, string],
  given: ReactionOptions<Own>,
  extras: readonly string[],
  step: (agent: Agent<Own>, other: KitEntity) => Status,
): Behaviour<Own> {
  const keys = ["among", "that", "within", "patience", "speed", "cry", ...extras];
  const { among, that, within, patience, speed, cry } = checkObject(given, name, keys);
  options({ speed: SPEED, cry: CHAT_TEXT }).check({ speed, cry }, name);
  return sequence<Own>(
    name,
    notice<Own>(sight, { among, that, within, patience }),
    action<Own>(deed, {
      start(agent) {
        halt(agent);
        if (cry) agent.say(cry);
      },
      step: (agent) => step(agent, agent.target as KitEntity),
      stop: halt,
    }),
  );
}

function chase(agent: Agent<Own>, other: KitEntity, within: number, speed: number | undefined): void {
  if (agent.entity.travel !== "failed" || agent.every(RETRY_SECONDS)) agent.entity.goTo(other, { within, speed });
}

export interface FollowOptions<N extends Names = Names> extends ReactionOptions<N> {
  /** How close it keeps. 3 blocks by default. */
  distance?: number;
}

/** Keeps close to someone that it sees. */
export function follow<N extends Names = Names>(options?: FollowOptions<N>): Behaviour<N>;
export function follow(given: FollowOptions<Own> = {}): Behaviour<Own> {
  const blocks = BLOCKS.check(given.distance ?? 3, "follow.distance");
  return reaction(["follow", "sees a leader", "keep up"], given, ["distance"], (agent, leader) => {
    const gap = distance(agent.entity.position, leader.position);
    const hurry = gap > blocks + BEHIND_BLOCKS ? HURRY_FACTOR : 1;
    if (gap > blocks + 1) chase(agent, leader, blocks, hurry * (given.speed ?? agent.entity.movement.speed));
    else if (!isUnderWay(agent)) agent.face(leader);
    return "running";
  });
}

/** Runs from someone that it sees. */
export function flee<N extends Names = Names>(options?: ReactionOptions<N>): Behaviour<N>;
export function flee(given: ReactionOptions<Own> = {}): Behaviour<Own> {
  return reaction(["flee", "sees a threat", "run"], given, [], (agent, threat) => {
    const { world, entity } = agent;
    if (isUnderWay(agent)) return "running";
    const on = entity.hull;
    const [[x, y, z], from] = [entity.localPosition, on?.toLocal(threat.position) ?? threat.position];
    // One that is cornered tries further to the side, and nearer.
    const isCornered = entity.travel !== "arrived" && agent.seconds > 0;
    const angle = atan2(z - from[2], x - from[0]) + world.random.between(-1, 1) * (isCornered ? 2 : 0.5);
    const blocks = FLIGHT_BLOCKS * (isCornered ? world.random.between(0.3, 1) : 1);
    const build = buildOf(entity);
    const away = [x + blocks * cos(angle), y + (build.flies ? 4 : 0), z + blocks * sin(angle)] as const;
    const to = footingNear(world, build, away, { on, rise: 4 });
    if (to) entity.goTo(to, { on, speed: given.speed, maxNodes: FLIGHT_NODES });
    else entity.halt();
    return "running";
  });
}

/** Aims at the middle, or over cover at the head, and higher by what the projectile will fall. */
function aimHigh({ world, entity }: Agent<Own>, { speed, gravity }: Weapon, prey: KitEntity): void {
  const [{ eye }, [x, y, z]] = [entity, prey.position];
  const middle = [x, y + prey.size[1] / 2, z] as const;
  const height = isClear(world, eye, middle) ? middle[1] : prey.eye[1];
  const blocks = distance(eye, [x, eye[1], z]);
  entity.look(entity.yaw, atan2(height - eye[1], blocks) + atan2((gravity * blocks) / (2 * speed), speed));
}

function canUse({ entity }: Agent<Own>, { ammo }: Weapon): boolean {
  return ammo === undefined || (entity.has("bag") && countIn(bagOf(entity), ammo) > 0);
}

/** A weapon in its bag that it could use. */
function spareWeapon(agent: Agent<Own>): string | undefined {
  return agent.entity.get("bag")?.slots.find((stack) => {
    const weapon = stack && agent.creature.catalogue.stored(stack.item).weapon;
    return weapon && canUse(agent, weapon);
  })?.item;
}

/** Chases someone that it sees, and attacks with what it has in hand. Out of ammunition, it draws another weapon or fails. */
export function hunt<N extends Names = Names>(options?: ReactionOptions<N>): Behaviour<N>;
export function hunt(given: ReactionOptions<Own> = {}): Behaviour<Own> {
  const hunting = reaction(["hunt", "sees prey", "attack"], given, [], (agent, prey) => {
    const { entity, creature } = agent;
    const spare = canUse(agent, weaponOf(creature.catalogue, entity)) ? undefined : spareWeapon(agent);
    if (spare) agent.act("move", { args: { item: spare, count: 1, from: "bag", to: "equipment" } });
    const weapon = weaponOf(creature.catalogue, entity);
    const reach = weapon.kind === "projectile" ? LAUNCH_BLOCKS : weapon.reach;
    const blocks = entity.distanceTo(prey);
    const isSeen = agent.count === 0;
    if (!isSeen || blocks > CLOSING_SHARE * reach) chase(agent, prey, 1, given.speed);
    else entity.halt();
    if (!isSeen || blocks > reach) return "running";
    agent.face(prey);
    if (weapon.kind === "projectile") aimHigh(agent, weapon, prey);
    agent.act(ATTACKS[weapon.kind], weapon.kind === "projectile" ? {} : { target: prey });
    return "running";
  });
  const isArmed = condition<Own>(
    "can fight",
    (agent) => canUse(agent, weaponOf(agent.creature.catalogue, agent.entity)) || spareWeapon(agent),
  );
  return { ...hunting, children: hunting.children.toSpliced(1, 0, isArmed) };
}
