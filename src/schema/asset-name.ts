import { expected } from "./checks.ts";

/** The folder of a game whose pictures, models and sounds are served, and their place beside the page. */
export const ASSETS_FOLDER = "assets";

/** Checks the path of a file within the assets folder. */
export function checkAssetName(name: unknown, extensions: readonly string[], path: string): string {
  const isPlain = typeof name === "string" && name.split("/").every((part) => /^[^.\\][^\\]*$/.test(part));
  if (isPlain && extensions.some((extension) => name.toLowerCase().endsWith(extension))) return name;
  const wanted = `a ${extensions.join(" or ")} file's path within ${ASSETS_FOLDER}/, such as "things/name${extensions[0]}"`;
  return expected(path, wanted, name);
}
