import { readFile } from "node:fs/promises";
import { built } from "../files.ts";
import type { PageFiles } from "../page-files.ts";
import { HTML, STYLE } from "./page.ts";

const SCRIPTS = ["main", "elements", "figures", "tick-strip", "tick-timeline"];

/** The dashboard's page. It has no figures in it: its script asks for those with the admin key. */
export async function dashboardFiles(): Promise<PageFiles> {
  const files = new Map([
    ["/dashboard", { type: "text/html; charset=utf-8", bytes: Buffer.from(HTML) }],
    ["/dashboard/style.css", { type: "text/css; charset=utf-8", bytes: Buffer.from(STYLE) }],
  ]);
  for (const name of SCRIPTS) {
    const bytes = await readFile(built(`dashboard/${name}`));
    files.set(`/dashboard/${name}.js`, { type: "text/javascript; charset=utf-8", bytes });
  }
  return files;
}
