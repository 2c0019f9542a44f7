import { Packr } from "msgpackr";
import type { Located } from "../../math/cell-map.ts";
import { MOVEMENT_FIELD, Movement } from "../../physics/movement.ts";
import { readClaim, readCommand, writeClaim, writeCommand } from "../../protocol/client-messages.ts";
import { ByteReader, ByteWriter } from "../../schema/bytes.ts";
import type { Command } from "../../world/command.ts";
import type { Outcome } from "../../world/externals.ts";
import type { Sighting } from "../../world/past.ts";
import type { Claim, Intent } from "../../world/targeting.ts";
import type { Joining } from "../deeds.ts";

/** These enter before the hulls move, and all others after. */
export type Arrival =
  | { readonly type: "chunk"; readonly place: Located; readonly record: Uint8Array }
  | { readonly type: "shelved"; readonly key: string; readonly record: Uint8Array | undefined }
  | { readonly type: "strain"; readonly level: number }
  /** `packed` is undefined for a value that is not plain data. */
  | { readonly type: "outcome"; readonly number: number; readonly packed: Uint8Array | undefined };

export type Deed =
  | Arrival
  | ({ readonly type: "join" } & Joining)
  | { readonly type: "takeOver"; readonly id: number; readonly isAdmin: boolean }
  | { readonly type: "leave"; readonly id: number }
  | { readonly type: "step"; readonly id: number; readonly command: Command; readonly movement: Movement | undefined }
  | {
      readonly type: "act";
      readonly id: number;
      readonly action: string;
      readonly args: object;
      readonly claim: Claim | undefined;
      readonly sighting: Sighting;
    }
  | { readonly type: "line"; readonly id: number; readonly line: string };

/** Steps and actions are nearly all of a tape, and have encodings of their own. */
const MARK = { endOfTick: 0, step: 1, stepWithMovement: 2, act: 3, other: 4 } as const;

const packr = new Packr({ useRecords: false, variableMapSize: true });
const NO_ARGS = Uint8Array.from(packr.pack({}));
const cloner = new Packr({ structuredClone: true });

/** The deeds of some ticks, in order. */
export class Tape {
  private readonly writer = new ByteWriter();

  add(deed: Exclude<Deed, { type: "step" | "act" }>): void {
    this.writer.byte(MARK.other);
    this.writer.blob(packr.pack(deed));
  }

  addStep(id: number, command: Command, movement: Movement | undefined): void {
    const { writer } = this;
    writer.byte(movement ? MARK.stepWithMovement : MARK.step);
    writer.uint(id);
    writeCommand(writer, command);
    if (movement) MOVEMENT_FIELD.write(writer, movement.settings);
  }

  /** The action goes by name and its arguments as plain data, so that a game which has changed can still replay it. */
  addAct(id: number, { action, args, claim }: Intent, { view, bodies }: Sighting): void {
    const { writer } = this;
    writer.byte(MARK.act);
    writer.uint(id);
    writer.text(action.name);
    writer.blob(Object.keys(args).length === 0 ? NO_ARGS : packr.pack(args));
    writeClaim(writer, claim);
    for (const numbers of [view, bodies]) {
      writer.uint(numbers.length);
      for (const number of numbers) writer.float(number);
    }
  }

  endTick(): void {
    this.writer.byte(MARK.endOfTick);
  }

  take(): Uint8Array {
    return this.writer.take();
  }
}

/** The deeds of each whole tick on a tape. */
export function readTape(bytes: Uint8Array, controlCount: number): Deed[][] {
  const reader = new ByteReader(bytes);
  const ticks: Deed[][] = [];
  let deeds: Deed[] = [];
  while (!reader.done) {
    const mark = reader.uint(MARK.other);
    if (mark === MARK.other) deeds.push(packr.unpack(reader.blob()));
    else if (mark === MARK.act) deeds.push(readAct(reader));
    else if (mark === MARK.endOfTick) {
      ticks.push(deeds);
      deeds = [];
    } else {
      const [id, command] = [reader.uint(), readCommand(reader, controlCount)];
      const movement = mark === MARK.step ? undefined : new Movement(MOVEMENT_FIELD.read(reader));
      deeds.push({ type: "step", id, command, movement });
    }
  }
  return ticks;
}

function readAct(reader: ByteReader): Deed {
  const readNumbers = (): Float64Array =>
    new Float64Array(reader.uint((reader.bytes.length - reader.at) / 8)).map(() => reader.float());
  return {
    type: "act",
    id: reader.uint(),
    action: reader.text(),
    args: packr.unpack(reader.blob()),
    claim: readClaim(reader),
    sighting: { view: readNumbers(), bodies: readNumbers() },
  };
}

export function packOutcome(outcome: Outcome): Uint8Array | undefined {
  try {
    return cloner.pack(outcome);
  } catch {
    return undefined;
  }
}

export function unpackOutcome(packed: Uint8Array): Outcome {
  return cloner.unpack(packed);
}
