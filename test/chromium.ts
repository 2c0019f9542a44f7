import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

export const CHROMIUM_PATH =
  process.env.KEELSTONE_CHROMIUM || ["chromium", "chromium-browser"].flatMap(onPath).find((path) => existsSync(path));

export const HOW_TO_GET_CHROMIUM =
  "Install Chromium (apt-get install chromium), or set KEELSTONE_CHROMIUM to the path of Chromium or Chrome.";

const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const NO_OUTSIDE_TRAFFIC = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launchChromium() {
  return chromium.launch({ executablePath: CHROMIUM_PATH, args: [...SOFTWARE_WEBGL, ...NO_OUTSIDE_TRAFFIC] });
}
