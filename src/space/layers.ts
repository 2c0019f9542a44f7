import { checkList, fail, lookUp } from "../schema/checks.ts";

/** The layers of terrain and hulls, which come before those of entities. */
const GRID_LAYERS = ["blocks", "fluids"];
export const MAX_LAYERS = 1024;
const REMEMBERED_MASKS = 8;

/** A set of layers. */
export interface Mask {
  readonly names: readonly string[];
  /** 1 at the number of each layer in the set. */
  readonly has: Uint8Array;
  /** The `layerBit` of each layer of entities that is not in the set. */
  readonly lacks: number;
  readonly blocks: boolean;
  readonly fluids: boolean;
  /** Whether any layer of entities is in the set. */
  readonly entities: boolean;
}

/** Layers 30 apart share a bit, so bits can prove a layer absent but not present. */
export function layerBit(layer: number): number {
  return 1 << (layer % 30);
}

/** A game's layers by name. */
export class Layers {
  readonly names: readonly string[];
  readonly everyEntity: Mask;
  private readonly numbers: Map<string, number>;
  private readonly recent: Mask[] = [];

  constructor(entityLayers: Iterable<string>) {
    this.names = [...new Set([...GRID_LAYERS, ...entityLayers])];
    if (this.names.length > MAX_LAYERS)
      fail("layers", `there are ${this.names.length}, and the limit is ${MAX_LAYERS}`);
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
    this.everyEntity = this.compile(this.names.slice(GRID_LAYERS.length), "layers");
  }

  entityLayer(name: string, path: string): number {
    if (GRID_LAYERS.includes(name)) fail(path, `the layer "${name}" is for blocks alone`);
    return lookUp(this.numbers, name, "layer", path);
  }

  /** Callers write their masks as literals, so recent ones are recognised by their names and not by identity. */
  mask(names: readonly string[], path: string): Mask {
    const recent = this.recent;
    for (let index = 0; index < recent.length && Array.isArray(names); index++) {
      const known = recent[index].names;
      let same = 0;
      while (same < known.length && known[same] === names[same]) same++;
      if (same === known.length && same === names.length) return recent[index];
    }
    return this.remember(this.compile(checkList(names, path), path));
  }

  private remember(mask: Mask): Mask {
    const recent = this.recent;
    if (recent.unshift(mask) > REMEMBERED_MASKS) recent.pop();
    return mask;
  }

  private compile(names: readonly string[], path: string): Mask {
    const has = new Uint8Array(this.names.length);
    for (const name of names) has[lookUp(this.numbers, name, "layer", path)] = 1;
    return {
      names: [...names],
      has,
      lacks: has.reduce((bits, isIn, layer) => (isIn || layer < GRID_LAYERS.length ? bits : bits | layerBit(layer)), 0),
      blocks: has[0] === 1,
      fluids: has[1] === 1,
      entities: has.includes(1, GRID_LAYERS.length),
    };
  }
}
