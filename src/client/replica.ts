import { MAX_TICK } from "../math/lattice.ts";
import { MOVEMENT_FIELD, Movement } from "../physics/movement.ts";
import { OwnState } from "../protocol/own-state.ts";
import { OP, readMessage, readResult } from "../protocol/server-messages.ts";
import type { ByteReader } from "../schema/bytes.ts";
import { checkInteger } from "../schema/checks.ts";
import type { Game } from "../world/game.ts";
import { Tables } from "../world/tables.ts";
import { ReplicaEntities } from "./replica-entities.ts";
import { ReplicaGround } from "./replica-ground.ts";
import { ReplicaHulls } from "./replica-hulls.ts";

/** What a frame said beside the state of the world, in order. */
export type Mail =
  | { readonly refusal: string | undefined }
  | { readonly notice: string }
  | { readonly name: string; readonly value: unknown };

/** The part of the world that a client has been sent. */
export class Replica {
  readonly tables: Tables;
  readonly ground: ReplicaGround;
  readonly entities: ReplicaEntities;
  readonly hulls: ReplicaHulls;
  own = new OwnState();
  chunkBytes = 0;
  /** The newest settings for the player's own body. */
  movement: Movement;

  constructor(game: Game) {
    this.tables = new Tables(game, true);
    this.ground = new ReplicaGround(this.tables);
    this.entities = new ReplicaEntities(this.tables);
    this.hulls = new ReplicaHulls(this.tables);
    this.movement = game.kinds.get("player", "entities").movement;
  }

  /** Forgets what came on an earlier link. Entities and hulls that the next frame has keep their handles. */
  restart(): void {
    this.tables.tick = 0;
    this.tables.dayShiftHours = 0;
    this.own = new OwnState();
    this.ground.restart();
    this.hulls.reset();
    this.entities.restart();
  }

  applyFrame(reader: ByteReader, ticksPassed: number): Mail[] {
    const { ground, entities, hulls, tables } = this;
    const mail: Mail[] = [];
    tables.tick = checkInteger(tables.tick + ticksPassed, "tick", tables.tick + 1, MAX_TICK);
    ground.blocks = tables.blocks;
    while (!reader.done) {
      const op = reader.uint();
      if (op >= OP.motion) entities.readMotion(reader, op - OP.motion);
      else if (op === OP.own) this.own.read(reader);
      else if (op === OP.enter) entities.readEnter(reader);
      else if (op === OP.leave) entities.readLeave(reader);
      else if (op === OP.period) entities.readPeriod(reader);
      else if (op === OP.introduce) entities.readIntroduction(reader);
      else if (op === OP.component) entities.readComponent(reader);
      else if (op === OP.shape) entities.readShape(reader);
      else if (op === OP.keyframe) entities.readKeyframe(reader, (id) => hulls.frame(id));
      else if (op === OP.dropStream) entities.readDrop(reader);
      else if (op === OP.reset) {
        entities.reset();
        hulls.reset();
      } else if (op === OP.hull) ground.blocks = hulls.readSelection(reader).blocks;
      else if (op === OP.hullState) hulls.readState(reader);
      else if (op === OP.newHull) ground.blocks = hulls.readNew(reader).blocks;
      else if (op === OP.course) hulls.readCourse(reader);
      else if (op === OP.hullComponents) hulls.readComponents(reader);
      else if (op === OP.dropHull) hulls.readDrop(reader);
      else if (op === OP.states) ground.readStates(reader);
      else if (op === OP.chunk) this.readChunk(reader);
      else if (op === OP.dropChunk) ground.readDrop(reader);
      else if (op === OP.edit) ground.readEdit(reader);
      else if (op === OP.blockData) ground.readBlockData(reader);
      else if (op === OP.movement) this.movement = new Movement(MOVEMENT_FIELD.read(reader));
      else if (op === OP.dayShift) tables.dayShiftHours = reader.float();
      else if (op === OP.result) mail.push({ refusal: readResult(reader) });
      else if (op === OP.notice) mail.push({ notice: reader.text() });
      else mail.push(readMessage(reader, tables.game));
    }
    hulls.place();
    entities.finishFrame();
    hulls.removeDropped();
    return mail;
  }

  private readChunk(reader: ByteReader): void {
    const start = reader.at;
    this.ground.readChunk(reader);
    this.chunkBytes += reader.at - start;
  }
}
