import type { Grid } from "../voxel/grid.ts";
import type { Path, Question, Search, Workspace } from "./search.ts";

/** Chooses the kind of search that answers a question. */
export function beginSearch(_grid: Grid, question: Question, _workspace: Workspace): Search {
  const start: Path = { outcome: "partial", points: [{ at: [...question.from], by: "fly" }], length: 0 };
  return { nodes: 1, runTo: () => start, giveUp: () => start, hasRead: () => false };
}
