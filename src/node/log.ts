import { type BaseLogger, pino } from "pino";

/** A pino logger. */
export type Log = Pick<BaseLogger, "info" | "warn" | "error">;

export const LOG_FORMATS = ["text", "json"] as const;
export type LogFormat = (typeof LOG_FORMATS)[number];

/** Lines are dropped while this much waits for a reader that has stopped. */
const MAX_UNREAD_BYTES = 1_048_576;
const WARNING_LEVEL = pino.levels.values.warn;

interface Entry {
  readonly level: number;
  readonly msg: string;
  readonly skipped?: number;
  readonly err?: { readonly message: string; readonly stack?: string };
}

function write(stream: NodeJS.WriteStream, line: string): void {
  if (stream.writableLength < MAX_UNREAD_BYTES) stream.write(line);
}

/** Players' words reach errors, and must neither steer the terminal nor pass for a line of their own. */
function writeText(json: string): void {
  const { level, msg, skipped, err }: Entry = JSON.parse(json);
  const more = skipped ? ` (and ${skipped} since the last shown)` : "";
  const text = `${msg}${more}${err ? `: ${err.stack || err.message}` : ""}`;
  const plain = text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD").replace(/\n(?! {2})/g, "\n  ");
  write(level < WARNING_LEVEL ? process.stdout : process.stderr, `${plain}\n`);
}

/** JSON goes to stdout, an object to a line. Text has only the words, with warnings and errors on stderr. */
export function createLog(format: LogFormat): Log {
  return pino({}, { write: format === "json" ? (line) => write(process.stdout, line) : writeText });
}
