export { FormatError } from "./formats/format-error.ts";
export { measureVolume, type VolumeMeasures } from "./formats/measure-volume.ts";
export { readVox } from "./formats/vox.ts";
export { TICKS_PER_SECOND, toTicks, WORLD_LIMIT_BLOCKS } from "./math/lattice.ts";
export type { Quaternion } from "./math/placement.ts";
export { exp, log, pow } from "./math/powers.ts";
export { Random } from "./math/random.ts";
export { atan2, cos, lookDirection, sin, wrapAngle } from "./math/trigonometry.ts";
export { type Box, distance, type ReadonlyVec3, type Vec3 } from "./math/vector.ts";
export type { Quad } from "./mesh/quads.ts";
export { PointTree, type TreePoint } from "./nav/point-tree.ts";
export type { Gait, Waypoint } from "./nav/search.ts";
export type { Handling } from "./physics/hull/course.ts";
export { checkMovement, type MovementSettings } from "./physics/movement.ts";
export {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkList,
  checkName,
  checkObject,
  checkPosition,
  checkRule,
  expected,
  fail,
  InputError,
  lookUp,
} from "./schema/checks.ts";
export type { Field, Fields, ValueOf, ValuesOf } from "./schema/field.ts";
export { t } from "./schema/types.ts";
export type { FaceTextures } from "./voxel/block-look.ts";
export type { BlockBox, BlockDefinition, BlockSounds } from "./voxel/block-type.ts";
export { type Drawing, drawVolume } from "./voxel/draw-volume.ts";
export { flat } from "./voxel/flat.ts";
export { type HillsOptions, hills } from "./voxel/hills.ts";
export { type Biome, type LandscapeOptions, landscape, type Noise, type Structure } from "./voxel/landscape.ts";
export type { PaintedBlock } from "./voxel/painted.ts";
export type { BlockSpec, BlockState } from "./voxel/palette.ts";
export type { Scatter } from "./voxel/scatter.ts";
export type { ChunkCanvas, Terrain } from "./voxel/terrain.ts";
export { turnVolume, type Volume, type VolumeMaterial } from "./voxel/volume.ts";
export type { ActOptions } from "./world/acting.ts";
export type { ActionContext, ActionDefinition } from "./world/action.ts";
export type { AreaDefinition } from "./world/areas.ts";
export type { BlockChange, BuildingDefinition } from "./world/building.ts";
export type { DayDefinition } from "./world/day.ts";
export type { ComponentDefinition, GameDefinition, KindDefinition } from "./world/definition.ts";
export type { Entity } from "./world/entity.ts";
export type { WorldEvents } from "./world/events.ts";
export type { External } from "./world/externals.ts";
export type { GoToOptions } from "./world/followers.ts";
export { defineGame, type Game, type NamesOf } from "./world/game.ts";
export type { Seen } from "./world/hindsight.ts";
export type { Hull } from "./world/hull.ts";
export type { DriveOptions, HullSettings, RoutePoint } from "./world/hull-options.ts";
export type { Account, Authenticate, NewCharacter } from "./world/identity.ts";
export type { LostReason, Route, Travel } from "./world/journey.ts";
export type { ModelDefinition } from "./world/kind-model.ts";
export { Mesher } from "./world/mesher.ts";
export type { Names } from "./world/names.ts";
export type { NoNames, Part } from "./world/parts.ts";
export type { BodyShape, PathOptions } from "./world/path-options.ts";
export type { PathSearch } from "./world/path-search.ts";
export type { Player } from "./world/player.ts";
export type { BoxQuery, Contents, Found, Hit, RayQuery, SphereQuery } from "./world/query-types.ts";
export { defineRules, type Rules, type RulesDefinition } from "./world/rules.ts";
export type { Scene } from "./world/scene.ts";
export type { SlashCommandDefinition } from "./world/slash-commands.ts";
export type { PlaySoundOptions, SoundDefinition, SoundMessage, SoundSource } from "./world/sounds.ts";
export type { Stowed } from "./world/stowage.ts";
export type { HullOptions, SpawnOptions, World } from "./world/world.ts";
