import type { Remote } from "comlink";
import { RECORDING_EXTENSION } from "../server/replay/recording.ts";
import { MAX_WORLD_FILE_MEBIBYTES, WORLD_FILE_EXTENSION } from "../server/save/world-file.ts";
import { button, element } from "./element.ts";
import type { SoloHost } from "./solo-host.ts";

const MAX_FILE_BYTES = MAX_WORLD_FILE_MEBIBYTES * (1 << 20);
const OVER_LIMIT = `it is over the limit of ${MAX_WORLD_FILE_MEBIBYTES} MiB`;
const LOSS = "The world in this browser will be lost, unless you have exported it.";
/** Nothing says when a download has finished reading. */
const DOWNLOAD_MS = 60_000;

/** The buttons that export, import and restart a single-player world, and download its recording. */
export function worldTools(host: Remote<SoloHost>, gameName: string): HTMLElement {
  const outcome = Object.assign(element("p", "hint"), { role: "status" });
  const picker = Object.assign(element("input", ""), { type: "file", accept: WORLD_FILE_EXTENSION, hidden: true });
  let isBusy = false;

  async function attempt(work: () => Promise<string>, failure: (reason: string) => string): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    outcome.textContent = "Working…";
    outcome.textContent = await work().catch((error) => failure(error.message));
    isBusy = false;
  }

  function download(blob: Blob, extension: string): string {
    const name = `${gameName}-${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}${extension}`;
    const href = URL.createObjectURL(blob);
    Object.assign(element("a", ""), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    return `Downloading ${name}`;
  }

  async function replace(question: string, change: () => Promise<void>): Promise<string> {
    if (!confirm(`${question} ${LOSS}`)) return "";
    await change();
    location.reload();
    return "Loading…";
  }

  async function exportWorld(): Promise<string> {
    const blob = await host.exportWorld();
    const said = download(blob, WORLD_FILE_EXTENSION);
    return blob.size > MAX_FILE_BYTES ? `${said}. It cannot be imported, because ${OVER_LIMIT}.` : said;
  }

  async function importWorld(file: File): Promise<string> {
    if (file.size > MAX_FILE_BYTES) throw new Error(OVER_LIMIT);
    return replace(`Replace this world with ${file.name}?`, () => host.importWorld(file));
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Choosing the same file again would otherwise be no change.
    picker.value = "";
    if (file === undefined) return;
    attempt(
      () => importWorld(file),
      (reason) => `${file.name} cannot be imported: ${reason}. Nothing was changed.`,
    );
  });
  const tool = (label: string, work: () => Promise<string>): HTMLElement =>
    button(label, () => attempt(work, (reason) => `${label} failed: ${reason}.`));
  const buttons = [
    tool("Export world", exportWorld),
    Object.assign(
      button("Import world", () => picker.click()),
      { title: `A ${WORLD_FILE_EXTENSION} file of up to ${MAX_WORLD_FILE_MEBIBYTES} MiB` },
    ),
    tool("New world", () => replace("Start a new world?", () => host.newWorld())),
    tool("Save recording", async () => download(await host.recording(), RECORDING_EXTENSION)),
  ];
  return element("div", "", element("div", "world-tools", ...buttons), picker, outcome);
}
