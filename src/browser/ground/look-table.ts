import type { DataTexture } from "three";
import { FORM, type Look, lookOf, placeDirection } from "../../mesh/look.ts";
import type { PaletteEntry } from "../../voxel/palette.ts";
import { createWordTexture } from "./word-texture.ts";

export const enum LOOK_FLAG {
  textured = 1 << 24,
  sways = 1 << 25,
  glows = 1 << 26,
}

/** Block faces lie on these steps. */
export const BOX_STEPS_PER_BLOCK = 2048;

/** By a block's own face, as indices of `FACES`: where its picture's right and bottom are. */
export const PICTURE_AXES = [
  [5, 3],
  [4, 3],
  [0, 4],
  [0, 5],
  [0, 3],
  [1, 3],
] as const;

/**
 * Numbers the looks of block states, and keeps them where shaders can read them. The numbers outlast a palette, which a
 * replay replaces.
 *
 * A look is two records. The first is its colour and flags, and then 16 bits for each face: its texture's layer (8) and
 * the directions of that picture's right and bottom (3 each). The second says where the records of its boxes start.
 */
export class LookTable {
  readonly uniform: { value: DataTexture } = { value: createWordTexture(0).texture };
  private readonly known: { entry: PaletteEntry; look: Look }[] = [];
  private readonly idsByEntry = new WeakMap<PaletteEntry, number>();
  private readonly idsByState = new Map<string, number>();
  private layers: ReadonlyMap<string, number> = new Map();
  private taken = 0;
  private isOutdated = false;

  idOf(entry: PaletteEntry): number {
    let id = this.idsByEntry.get(entry);
    if (id === undefined) {
      const key = JSON.stringify(entry.state);
      id = this.idsByState.get(key) ?? this.known.push({ entry, look: lookOf(entry) }) - 1;
      this.idsByState.set(key, id);
      this.idsByEntry.set(entry, id);
    }
    return id;
  }

  /** The looks that have been numbered since the last call. */
  takeNew(): Look[] {
    const looks = this.known.slice(this.taken).map(({ look }) => look);
    this.taken = this.known.length;
    this.isOutdated ||= looks.length > 0;
    return looks;
  }

  /** A block is drawn in its colour until each of its textures has a layer. */
  setLayers(layers: ReadonlyMap<string, number>): void {
    this.layers = layers;
    this.isOutdated = true;
  }

  upload(): void {
    if (!this.isOutdated) return;
    let nextBox = 2 * this.known.length;
    const { texture, words } = createWordTexture(
      this.known.reduce((sum, { look }) => sum + look.boxes.length / 6, nextBox),
    );
    for (const [id, { entry, look }] of this.known.entries()) {
      this.writeSurface(words, 8 * id, entry, look);
      words[8 * id + 4] = nextBox;
      for (let at = 0; at < look.boxes.length; at += 6, nextBox++) {
        const steps = (side: number): number => look.boxes[at + side] * BOX_STEPS_PER_BLOCK;
        for (let axis = 0; axis < 3; axis++) words[4 * nextBox + axis] = steps(axis) | (steps(3 + axis) << 16);
      }
    }
    this.uniform.value.dispose();
    this.uniform.value = texture;
    this.isOutdated = false;
  }

  private writeSurface(words: Uint32Array, at: number, entry: PaletteEntry, { form, glow }: Look): void {
    const { state, type } = entry;
    const { textures } = type.look;
    const isTextured = textures.length > 0 && textures.every((name) => this.layers.has(name));
    const color = isTextured && state.color === type.color ? 0xffffff : Number.parseInt(state.color.slice(1), 16);
    const sways = form === FORM.cross && !type.solid && glow === 0;
    words[at] =
      color | (isTextured ? LOOK_FLAG.textured : 0) | (sways ? LOOK_FLAG.sways : 0) | (glow ? LOOK_FLAG.glows : 0);
    for (let own = 0; isTextured && own < 6; own++) {
      const [face, right, bottom] = [own, ...PICTURE_AXES[own]].map((direction) => placeDirection(entry, direction));
      const bits = (this.layers.get(textures[own]) as number) | (right << 8) | (bottom << 11);
      words[at + 1 + (face >> 1)] |= bits << (16 * (face & 1));
    }
  }
}
