import type { Report } from "../metrics/report.ts";
import type { TickDetail } from "../metrics/summary.ts";
import { byId, make } from "./elements.ts";
import { drawFigures } from "./figures.ts";
import { drawStrip, tickAt } from "./tick-strip.ts";
import { drawTimeline } from "./tick-timeline.ts";

const REFRESH_MS = 1000;
const PATIENCE_MS = 5000;
const KEY_ITEM = "keelstone dashboard key";
const MODES = ["slowest", "latest"];

const main = document.querySelector("main") as HTMLElement;
/** The last few, oldest first, which rates are taken over. */
let reports: Report[] = [];
/** One of `MODES`, or a tick's number. */
let shown = MODES[0];
let detail: TickDetail | undefined;
let timer: number | undefined;

function ask(path: string, options: RequestInit): Promise<Response> {
  const authorization = `Bearer ${encodeURIComponent(sessionStorage.getItem(KEY_ITEM) ?? "")}`;
  return fetch(`dashboard/${path}`, { ...options, headers: { authorization } });
}

function setState(text: string, className: string): void {
  Object.assign(byId("state"), { textContent: text, className });
  main.classList.toggle("stale", className === "bad");
}

function showSignIn(isShown: boolean): void {
  byId("sign-in").hidden = !isShown;
  byId("tools").hidden = isShown;
  main.hidden = isShown;
}

function draw(report: Report): void {
  reports = [...reports.slice(-4), report];
  // A chosen tick stays on the page after the server has forgotten it.
  detail = report.detail ?? detail;
  showSignIn(false);
  setState(report.strain > 0 ? `Overloaded: strain ${report.strain}` : "Live", report.strain > 0 ? "warn" : "good");
  drawFigures(report, reports[0]);
  drawStrip(report, detail?.tick);
  if (detail) drawTimeline(detail, Object.keys(report.threads));
}

async function refresh(): Promise<void> {
  try {
    const hasKey = sessionStorage.getItem(KEY_ITEM) !== null;
    const response = hasKey && (await ask(`report?tick=${shown}`, { signal: AbortSignal.timeout(PATIENCE_MS) }));
    if (!response || response.status === 401) {
      setState(hasKey ? "That key is wrong, or from an earlier start" : "Locked", "warn");
      sessionStorage.removeItem(KEY_ITEM);
      reports = [];
      showSignIn(true);
      return;
    }
    draw(await response.json());
  } catch {
    setState("The server does not answer", "bad");
  }
  clearTimeout(timer);
  timer = window.setTimeout(refresh, REFRESH_MS);
}

function show(choice: string): void {
  shown = choice;
  for (const mode of MODES) byId(mode).setAttribute("aria-pressed", String(mode === choice));
  void refresh();
}

async function download(path: string, method: string, describe: (name: string) => string): Promise<void> {
  const button = byId(path) as HTMLButtonElement;
  button.disabled = true;
  try {
    const response = await ask(path, { method });
    if (!response.ok) throw new Error(await response.text());
    const name = response.headers.get("content-disposition")?.split('"')[1] ?? path;
    const href = URL.createObjectURL(await response.blob());
    Object.assign(make("a", {}), { href, download: name }).click();
    URL.revokeObjectURL(href);
    byId("notice").textContent = describe(name);
  } catch (error) {
    byId("notice").textContent = `The ${path} could not be saved: ${(error as Error).message}`;
  }
  button.disabled = false;
}

function takeKeyFromLink(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get("admin");
  if (key) sessionStorage.setItem(KEY_ITEM, key);
  // The key stays out of the history, and of pictures of the screen.
  history.replaceState(null, "", location.pathname);
  void refresh();
}

for (const mode of MODES) byId(mode).onclick = () => show(mode);
byId("strip").onclick = (event) => show(String(tickAt(reports[reports.length - 1], event) ?? shown));
byId("recording").onclick = () =>
  download("recording", "POST", (name) => `Saved ${name} in the world's recordings folder, and downloaded it.`);
byId("trace").onclick = () => download("trace", "GET", (name) => `Downloaded ${name}. Perfetto opens it.`);
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem(KEY_ITEM, (byId("key") as HTMLInputElement).value.trim());
  void refresh();
};
addEventListener("hashchange", takeKeyFromLink);
takeKeyFromLink();
