import type { Grid } from "../voxel/grid.ts";
import { GridFlight } from "./grid-flight.ts";
import { RrtFlight } from "./rrt-flight.ts";
import type { Question, Search, Workspace } from "./search.ts";
import { WalkSearch } from "./walk-search.ts";

/** Chooses the kind of search that answers a question. */
export function beginSearch(grid: Grid, question: Question, workspace: Workspace): Search {
  if (!question.movement.settings.flies) return new WalkSearch(grid, question, workspace);
  if (question.method === "rrt") return new RrtFlight(grid, question, workspace);
  return new GridFlight(grid, question, workspace);
}
