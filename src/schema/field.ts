import type { ByteReader, ByteWriter } from "./bytes.ts";
import { expected } from "./checks.ts";

/** One declaration of a value: its TypeScript type, its check and its codec. Make them with `t`. */
export interface Field<Value = unknown> {
  /** Spells out the type. Two fields with the same signature read each other's bytes. */
  readonly signature: string;
  /** What a new component holds where nothing was given. */
  readonly initial: Value;
  /** Set for `t.oneOf`. */
  readonly names?: readonly string[];
  /** Set for an object, a list and an optional value, so that a stored one can be refitted part by part. */
  readonly parts?:
    | { readonly fields: Fields }
    | { readonly item: Field; readonly max: number }
    | { readonly present: Field };
  /** Returns a frozen copy of a valid value, or throws an `InputError` that names `path`. */
  check(value: unknown, path: string): Value;
  write(writer: ByteWriter, value: Value): void;
  /** Bytes from an untrusted sender also need `check`. */
  read(reader: ByteReader): Value;
  /** Set where a value can be typed in a slash command. Takes its words from the front; `check` comes after. */
  parse?(words: string[]): unknown;
}

export type Fields = Record<string, Field>;

export type ValueOf<Declared> = Declared extends Field<infer Value> ? Value : never;

type OptionalKeys<Declared> = {
  [Key in keyof Declared]: undefined extends ValueOf<Declared[Key]> ? Key : never;
}[keyof Declared];

type Flatten<Value> = { [Key in keyof Value]: Value[Key] } & {};

/** The object that a table of fields describes. */
export type ValuesOf<Declared> = Flatten<
  { readonly [Key in Exclude<keyof Declared, OptionalKeys<Declared>>]: ValueOf<Declared[Key]> } & {
    readonly [Key in OptionalKeys<Declared>]?: ValueOf<Declared[Key]>;
  }
>;

export function checkField<Declared extends Field>(field: Declared, path: string): Declared {
  return typeof field?.signature === "string" ? field : expected(path, "a field type such as t.number()", field);
}
