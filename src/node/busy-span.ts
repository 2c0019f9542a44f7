/** When a worker started and finished one job, by `sharedNowMs`. */
export type BusySpan = readonly [startMs: number, endMs: number];

/** Told of each job that a worker has done. */
export type BusyListener = (thread: string, job: string, span: BusySpan) => void;

/** A clock that all of a process's threads share. */
export function sharedNowMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}
