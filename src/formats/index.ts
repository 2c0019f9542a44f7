export type { BlockMap, SchematicBlock } from "./block-map.ts";
export { readVolume } from "./read-volume.ts";
export { readSchematic, type Schematic, type SchematicOptions } from "./schematic.ts";
