import { cos, type Names, type ReadonlyVec3, sin, TICKS_PER_SECOND, t, toTicks } from "../../index.ts";
import { type Catalogue, compileTable, options, SECONDS } from "../catalogue.ts";
import { discard } from "../death.ts";
import type { KitEntity, KitWorld } from "../names.ts";
import { SITE_NAME } from "./atlas.ts";
import type { Company } from "./company.ts";
import { type Build, footingAt } from "./footing.ts";

export interface WildlifeDefinition<N extends Names = Names> {
  kind: Exclude<N["kind"], "player">;
  /** How many there are in the lair, or else within each player's view. */
  count: number;
  /** The blocks that they appear on. Any solid one by default. */
  on?: readonly N["block"][];
  /** They appear within `radius` (6) of `at`, and not for `quietSeconds` (180) after one of them has died. */
  lair?: { at: ReadonlyVec3; radius?: number; quietSeconds?: number };
}

export const MAX_WILDLIFE = 4096;
/** None appears this near a player. */
const SHY_BLOCKS = 16;
const TRIES = 3;

/** Has ordinary creatures appear on loaded ground near players. They go when their ground does. */
export class Wildlife {
  private readonly world: KitWorld;
  private readonly catalogue: Catalogue;
  private readonly company: Company;
  private readonly groups: ReadonlyMap<string, WildlifeDefinition>;

  constructor(
    world: KitWorld,
    catalogue: Catalogue,
    company: Company,
    groups: Readonly<Record<string, WildlifeDefinition>> | undefined,
  ) {
    this.world = world;
    this.catalogue = catalogue;
    this.company = company;
    this.groups = compileTable(groups, "wildlife", (group, path, name) => {
      const lair = options({ at: t.vec3(), radius: t.number({ min: 0, max: 64 }), quietSeconds: SECONDS });
      const count = t.int({ min: 0, max: 1000 });
      options({ kind: t.string(), count, on: t.list(t.oneOf([...world.game.blocks.keys()])), lair }).check(group, path);
      world.game.kinds.get(group.kind, `${path}.kind`);
      count.check(group.count, `${path}.count`);
      if (group.lair) t.vec3().check(group.lair.at, `${path}.lair.at`);
      SITE_NAME.check(name, "wildlife: a name");
      return group;
    });
    t.int({ max: MAX_WILDLIFE }).check(this.groups.size, "wildlife: the number of groups");
  }

  /** Each player's surroundings, and each lair, can gain one of a group in a second. */
  update(): void {
    const { world, groups } = this;
    if (groups.size === 0) return;
    const turn = world.tick % TICKS_PER_SECOND;
    const players = world.players().filter(({ id }) => id % TICKS_PER_SECOND === turn);
    for (const [name, group] of groups) {
      if (group.lair === undefined) for (const { position } of players) this.stockAround(name, group, position);
      else if (turn === 0) this.stockLair(name, group, group.lair);
    }
  }

  died(entity: KitEntity): void {
    const { world } = this;
    const name = entity.get("wild")?.group ?? "";
    const lair = this.groups.get(name)?.lair;
    if (lair === undefined) return;
    const others = world.data("quietLairs").filter((each) => each.name !== name && each.untilTick > world.tick);
    world.setData("quietLairs", [...others, { name, untilTick: world.tick + toTicks(lair.quietSeconds ?? 180) }]);
  }

  unloading(entity: KitEntity): void {
    if (entity.has("wild")) discard(this.catalogue, this.world, entity);
  }

  private stockAround(name: string, group: WildlifeDefinition, centre: ReadonlyVec3): void {
    const { world, company } = this;
    const mask = [world.game.layers.names[world.game.kinds.get(group.kind, "kind").layer]];
    const { entities } = world.querySphere({ centre, radius: company.farBlocks, mask });
    if (countOf(name, entities) >= group.count) return;
    this.bear(name, group, 4, (angle) => {
      const blocks = world.random.between(Math.min(2 * SHY_BLOCKS, company.nearBlocks), company.nearBlocks);
      const [x, z] = [centre[0] + blocks * cos(angle), centre[2] + blocks * sin(angle)];
      const y = world.game.terrain.surface ? world.surface(x, z) : centre[1];
      // One that appeared beyond the count's reach would be followed by others without end.
      return Math.abs(y - centre[1]) < 2 * SHY_BLOCKS ? [x, y, z] : undefined;
    });
  }

  private stockLair(name: string, group: WildlifeDefinition, lair: NonNullable<WildlifeDefinition["lair"]>): void {
    const { world } = this;
    const { at, radius = 6 } = lair;
    if (!this.company.isNear(at) || countOf(name, world.with("wild")) >= group.count) return;
    if (world.data("quietLairs").some((each) => each.name === name && each.untilTick > world.tick)) return;
    this.bear(name, group, 2, (angle) => {
      const blocks = radius * Math.sqrt(world.random.next());
      return [at[0] + blocks * cos(angle), at[1], at[2] + blocks * sin(angle)];
    });
  }

  private bear(
    name: string,
    { kind, on }: WildlifeDefinition,
    rise: number,
    spot: (angle: number) => ReadonlyVec3 | undefined,
  ): void {
    const { world, company } = this;
    const { half, height, movement } = world.game.kinds.get(kind, "kind");
    const build: Build = { size: [2 * half, height], flies: movement.settings.flies };
    for (let tried = 0; tried < TRIES; tried++) {
      const angle = world.random.between(0, 2 * Math.PI);
      const near = spot(angle);
      const at = near && footingAt(world, build, near, { rise, blocks: on });
      if (at === undefined || company.isNear(at, Math.min(SHY_BLOCKS, company.nearBlocks / 2))) continue;
      world.spawn(kind, { at, yaw: angle, components: { wild: { group: name } } });
      return;
    }
  }
}

function countOf(name: string, entities: readonly KitEntity[]): number {
  return entities.filter((entity) => entity.get("wild")?.group === name).length;
}
