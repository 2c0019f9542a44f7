/** After a reload the earlier worker holds the lock until the browser ends it, which Chromium may put off for 2 s. */
const WAIT_MS = 4000;

/**
 * Keeps other tabs off a world for as long as this worker lives. Pages on plain http have no locks. There the newer tab
 * goes ahead, and the store stops the older one at its next write.
 */
export function lockWorld(name: string): Promise<void> {
  if (navigator.locks === undefined) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const hold = (): Promise<never> => new Promise(() => resolve());
    navigator.locks.request(name, { signal: AbortSignal.timeout(WAIT_MS) }, hold).catch((cause) => {
      const isTaken = cause.name === "TimeoutError" || cause.name === "AbortError";
      reject(isTaken ? new Error("This world is open in another tab. Close that one, and try again.") : cause);
    });
  });
}
