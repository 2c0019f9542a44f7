import { checkFunction } from "../schema/checks.ts";

/** Listeners by name. Events wait until `flush`, so that a listener always sees a world that is whole. */
export class Listeners {
  private readonly byName = new Map<string, Set<(event: never) => void>>();
  private readonly queue: [string, unknown][] = [];

  add(name: string, listener: (event: never) => void): () => void {
    const listeners = this.byName.get(name) ?? new Set();
    this.byName.set(name, listeners.add(checkFunction(listener, `on.${name}`)));
    return () => listeners.delete(listener);
  }

  raise(name: string, event: unknown): void {
    if (this.byName.has(name)) this.queue.push([name, event]);
  }

  /** A listener that throws does not keep the others from their events. The first error is thrown at the end. */
  flush(): void {
    const errors: unknown[] = [];
    for (const [name, event] of this.queue.splice(0)) {
      for (const listener of [...(this.byName.get(name) ?? [])]) {
        try {
          listener(event as never);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
