import type { Typed } from "./game.ts";
import type { Journal } from "./journal.ts";

/** Something for one player's client, or for every client where `to` is left out. */
export type Post = { readonly to?: number } & (
  | { readonly message: Typed; readonly value: unknown }
  | { readonly notice: string }
  | { readonly kick: string }
);

/** What the world has said to clients during this tick. An action that is undone has said nothing. */
export class Outbox {
  private readonly posts: Post[] = [];
  private readonly journal: Journal;

  constructor(journal: Journal) {
    this.journal = journal;
  }

  add(post: Post): void {
    this.posts.push(post);
    this.journal.steps?.push(() => this.posts.pop());
  }

  take(): Post[] {
    return this.posts.splice(0);
  }
}
