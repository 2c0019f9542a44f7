import type { Report } from "../metrics/report.ts";
import { BUDGET_MS, byId, colourOf, make, milliseconds, percent } from "./elements.ts";

const MAX_ROWS = 20;
const MAX_ACTION_ROWS = 8;
const WAITS = {
  previousTick: "The tick before",
  sockets: "Sockets and callbacks",
  timer: "The system's timer and scheduler",
  collector: "The garbage collector",
};

/** A bar under the name shows `size` against the table's largest. */
type Row = readonly [name: string, size: number, cells: readonly string[], colour?: string];

function whole(count: number): string {
  return Math.round(count).toLocaleString("en");
}

function bytes(count: number): string {
  const power = Math.min(Math.max(Math.floor(Math.log10(count) / 3), 0), 4);
  return `${Number((count / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

function drawTable(id: string, headings: readonly string[], rows: Row[], fullSize?: number): void {
  const shown = rows.sort((a, b) => b[1] - a[1]).slice(0, MAX_ROWS);
  const lines = shown.map(([name, size, cells, background = "var(--bar)"]) => {
    const bar = make("i", { width: percent(size / (fullSize ?? (shown[0][1] || 1))), background });
    return make("tr", {}, make("td", {}, name, bar), ...cells.map((cell) => make("td", {}, cell)));
  });
  const head = make("tr", {}, ...["", ...headings].map((heading) => make("th", {}, heading)));
  byId(id).replaceChildren(
    ...(rows.length > 0 ? [head, ...lines] : [make("tr", {}, make("td", { className: "none" }, "None"))]),
  );
}

function grade(value: number, warnAt: number, badAt: number): string {
  return value >= badAt ? "bad" : value >= warnAt ? "warn" : "";
}

function drawTiles(report: Report, sentPerSecond: number): void {
  const { tickMs, cores, players, saveLagSeconds } = report;
  const tiles = [
    ["Players", whole(players), `${whole(report.joining)} joining`],
    ["Entities", whole(report.entities), `${whole(report.chunks)} chunks`],
    [
      "Tick, p99",
      milliseconds(tickMs.p99),
      `${report.ticksPerSecond.toFixed(1)} ticks a second`,
      grade(tickMs.p99, 25, BUDGET_MS),
    ],
    ["Cores in use", cores.cpu.toFixed(2), `of ${report.machineCores} · ${cores.busy.toFixed(2)} wanted`],
    ["Sent", `${bytes(sentPerSecond)}/s`, `${bytes(sentPerSecond / Math.max(players, 1))}/s a player`],
    ["Save lag", `${saveLagSeconds.toFixed(1)} s`, "a crash would lose", grade(saveLagSeconds, 3, 10)],
    ["Memory", bytes(report.memoryBytes), "resident"],
  ];
  byId("tiles").replaceChildren(
    ...tiles.map(([name, value, note, className]) =>
      make("div", {}, make("dt", {}, name), make("dd", { className }, value, make("small", {}, note))),
    ),
  );
}

/** Rates are taken since an `earlier` report. */
export function drawFigures(report: Report, earlier: Report): void {
  const seconds = (report.nowMs - earlier.nowMs) / 1000 || 1;
  const rates = (way: "sent" | "received", colour: string): Row[] =>
    Object.entries(report.traffic[way]).map(([kind, total]) => {
      const rate = (total - (earlier.traffic[way] as Record<string, number>)[kind]) / seconds;
      return [`${way === "sent" ? "Out" : "In"}: ${kind}`, rate, [`${bytes(rate)}/s`, bytes(total)], colour];
    });
  const sent = rates("sent", "var(--bar)");
  drawTiles(
    report,
    sent.reduce((sum, [, rate]) => sum + rate, 0),
  );
  drawTable("traffic", ["Now", "Total"], [...sent, ...rates("received", "var(--good)")]);
  const activities = report.activities.map(({ thread, name, meanMs, mostMs }): Row => {
    const label = thread === "tick" ? name : `${thread}: ${name}`;
    return [label, meanMs, [meanMs, mostMs].map(milliseconds), colourOf(name)];
  });
  drawTable("activities", ["Each tick", "Longest"], activities);
  const threads = Object.entries(report.threads).map(([name, share]): Row => [name, share, [`${whole(100 * share)}%`]]);
  drawTable("threads", ["Busy"], threads, 1);
  const waits = Object.entries(report.waits).map(
    ([cause, ms]): Row => [WAITS[cause as keyof typeof WAITS], ms, [milliseconds(ms)]],
  );
  drawTable("waits", ["Each tick"], waits);
  const counted = (name: string, count: number, colour = "var(--warn)"): Row => [name, count, [whole(count)], colour];
  const connections = report.refusals.filter(({ of }) => of === "connection");
  const actions = report.refusals.filter(({ of }) => of !== "connection").slice(0, MAX_ACTION_ROWS);
  drawTable(
    "errors",
    ["Total"],
    report.errors.map(([where, count]) => counted(where, count, "var(--bad)")),
  );
  drawTable(
    "connections",
    ["Total"],
    connections.map(({ reason, count }) => counted(reason, count)),
  );
  drawTable(
    "actions",
    ["Total"],
    actions.map(({ of, reason, count }) => counted(`${of.replace("actions.", "")}: ${reason}`, count)),
  );
}
