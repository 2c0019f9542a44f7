// A few hundred bytes of scene graph can ask for any amount of work, so each cost has a bound. See docs/vox.md.

export const MAX_PLACED_VOXELS = 1 << 25;
export const MAX_CHUNKS = 1_000_000;
/** A node that several parents share counts once for each path to it. */
export const MAX_NODE_VISITS = 4_000_000;
export const MAX_NODE_DEPTH = 1024;
/** Keeps every coordinate within 32 bits, and the sums in `measureVolume` exact. */
export const MAX_TRANSLATION_BLOCKS = 1 << 24;
/** Voxels reach only 256 cells into a model. Some exporters declare a larger size, which moves the pivot. */
export const MAX_MODEL_SIZE = 2048;
export const MAX_ATTRIBUTES = 1024;
export const MAX_STRING_BYTES = 1 << 20;
