import type { Figure, Report, Row } from "./report.ts";

const HEADINGS = ["row", "ours", "peer", "unit", "ratio", "floor", "goal", "", "against"];
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function toJson(reports: readonly Report[]): string {
  const rows = reports.flatMap((report) => report.rows);
  return JSON.stringify(
    rows.map(({ floor, goal, ...published }) => published),
    undefined,
    2,
  );
}

export function formatReport({ rows, figures }: Report): string {
  const tables = [rows.length > 0 ? [HEADINGS, ...rows.map(rowCells)] : [], figures.map(figureCells)];
  return tables
    .filter((table) => table.length > 0)
    .map(align)
    .join("\n\n");
}

function rowCells({ name, ours, peer, unit, ratio, floor, goal, peerName }: Row): string[] {
  const verdict = ratio >= goal ? "meets goal" : ratio >= floor ? "meets floor" : "BELOW FLOOR";
  const ratios = [ratio, floor, goal].map((value) => `${NUMBER.format(value)}x`);
  return [name, NUMBER.format(ours), NUMBER.format(peer), unit, ...ratios, verdict, peerName];
}

function figureCells({ label, value, unit, limit }: Figure): string[] {
  const verdict =
    limit === undefined ? "" : `${value <= limit ? "within" : "OVER"} the limit of ${NUMBER.format(limit)}`;
  return [label, `${NUMBER.format(value)} ${unit}`, verdict];
}

function align(lines: readonly string[][]): string {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const padded = lines.map((cells) => cells.map((cell, column) => cell.padEnd(widths[column])));
  return padded.map((cells) => `  ${cells.join("  ")}`.trimEnd()).join("\n");
}
