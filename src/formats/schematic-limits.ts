// A kilobyte of gzip can hold a megabyte of tags, so each cost has a bound. See docs/schematics.md.

export const MAX_INFLATED_BYTES = 128 << 20;
export const MAX_GZIP_MEMBERS = 4096;
/** Each becomes an object. An array of numbers counts as one. */
export const MAX_TAGS = 1 << 21;
export const MAX_TAG_DEPTH = 512;
/** Of all regions together, air included. */
export const MAX_REGION_CELLS = 1 << 27;
export const MAX_FILLED_CELLS = 1 << 25;
/** Of all palettes together. */
export const MAX_PALETTE_ENTRIES = 65_536;
export const MAX_OFFSET_BLOCKS = 1 << 25;
export const MAX_STATE_CHARACTERS = 1024;
