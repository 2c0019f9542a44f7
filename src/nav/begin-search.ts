import type { Grid } from "../voxel/grid.ts";
import { GridFlight } from "./grid-flight.ts";
import type { Question, Search, Workspace } from "./search.ts";

/** Chooses the kind of search that answers a question. */
export function beginSearch(grid: Grid, question: Question, workspace: Workspace): Search {
  return new GridFlight(grid, question, workspace);
}
