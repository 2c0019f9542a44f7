import type { TickDetail } from "../metrics/summary.ts";
import { BUDGET_MS, byId, colourOf, make, milliseconds, percent } from "./elements.ts";

const PIXELS_PER_MARK = 70;
const LEGEND_PHASES = 8;

function lane(name: string, children: readonly HTMLElement[], className = ""): HTMLElement {
  return make(
    "div",
    { className: `lane ${className}` },
    make("span", {}, name),
    make("div", { className: "track" }, ...children),
  );
}

function axis(widthMs: number): HTMLElement {
  const leastMs = (widthMs * PIXELS_PER_MARK) / Math.max(byId("timeline").clientWidth - PIXELS_PER_MARK, 200);
  const power = 10 ** Math.floor(Math.log10(leastMs));
  const stepMs = power * ([1, 2, 5].find((step) => step * power >= leastMs) ?? 10);
  const marks = Array.from({ length: Math.round(widthMs / stepMs) }, (_, index) =>
    make("span", { left: percent((index * stepMs) / widthMs) }, `${Number((index * stepMs).toPrecision(3))} ms`),
  );
  return lane("", marks, "axis");
}

/** One tick, with a lane for each thread. The work on sockets that followed is known only as a sum. */
export function drawTimeline({ tick, ms, afterMs, waits, spans }: TickDetail, threads: readonly string[]): void {
  const widthMs = 1.08 * (ms + afterMs);
  const all = [...spans, { thread: "tick", name: "sockets", startMs: ms, endMs: ms + afterMs }];
  const lanes = ["tick", "collector", ...threads.filter((thread) => thread !== "tick").sort()].map((thread) => {
    const blocks = all
      .filter((span) => span.thread === thread)
      .map(({ name, startMs, endMs }) => {
        const fromMs = Math.max(startMs, 0);
        const place = { left: percent(fromMs / widthMs), width: percent((endMs - fromMs) / widthMs) };
        const title = `${name}: ${milliseconds(endMs - startMs)}`;
        return make("div", { ...place, title, background: colourOf(name) }, make("span", {}, name));
      });
    return lane(thread, [...blocks, make("span", { className: "budget", left: percent(BUDGET_MS / widthMs) })]);
  });
  byId("timeline").replaceChildren(axis(widthMs), ...lanes);
  const longest = all
    .filter(({ thread }) => thread === "tick")
    .sort((a, b) => b.endMs - b.startMs - (a.endMs - a.startMs));
  const keys = longest
    .slice(0, LEGEND_PHASES)
    .map(({ name, startMs, endMs }) =>
      make("li", {}, make("i", { background: colourOf(name) }), `${name} ${milliseconds(endMs - startMs)}`),
    );
  byId("legend").replaceChildren(...keys);
  byId("tick-title").textContent = `Tick ${tick}`;
  const lateMs = waits.previousTick + waits.sockets + waits.timer;
  byId("tick-waits").textContent = `took ${milliseconds(ms)}, and started ${milliseconds(lateMs)} late`;
}
