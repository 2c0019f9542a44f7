import type { Report } from "../metrics/report.ts";
import { BUDGET_MS, byId, make, milliseconds, percent } from "./elements.ts";

const BARS = 300;
/** Taller bars are cut off, so that one stall does not flatten the rest. */
const TALLEST_MS = 3 * BUDGET_MS;

/** A bar for each tick, with the newest on the right. */
export function drawStrip({ ticks, tickMs }: Report, shown: number | undefined): void {
  const topMs = Math.min(1.05 * tickMs.most, TALLEST_MS);
  const lineMs = Math.min(tickMs.most, BUDGET_MS);
  const bars = ticks.map(([tick, ms], index) =>
    make("i", {
      className: tick === shown ? "shown" : ms > BUDGET_MS ? "over" : "",
      left: percent((BARS - ticks.length + index) / BARS),
      width: percent(0.8 / BARS),
      height: percent(Math.min(ms / topMs, 1)),
    }),
  );
  const label = make("b", {}, `${milliseconds(lineMs)}${lineMs === BUDGET_MS ? " budget" : ""}`);
  byId("strip").replaceChildren(...bars, make("span", { bottom: percent(lineMs / topMs) }, label));
  const percentiles = Object.entries(tickMs).map(([name, ms]) => `${name} ${milliseconds(ms).replace(" ", "\u00a0")}`);
  byId("percentiles").textContent = percentiles.join(" · ");
}

/** The slowest tick near a click, because a bar is narrower than a finger. */
export function tickAt({ ticks }: Report, { clientX }: MouseEvent): number | undefined {
  const { left, width } = byId("strip").getBoundingClientRect();
  const awayPixels = (index: number): number =>
    Math.abs(left + (width * (BARS - ticks.length + index + 0.5)) / BARS - clientX);
  return ticks.filter((_, index) => awayPixels(index) < 5).sort((a, b) => b[1] - a[1])[0]?.[0];
}
