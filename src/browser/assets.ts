import { ASSETS_FOLDER } from "../schema/asset-name.ts";

/** The address of a file in the game's assets folder, relative to the page. */
export function assetUrl(name: string): string {
  return `${ASSETS_FOLDER}/${name.normalize().split("/").map(encodeURIComponent).join("/")}`;
}

/** Fetches an asset and decodes it. If either fails, the error names the file. */
export async function loadAsset<Value>(name: string, decode: (file: Blob) => Promise<Value>): Promise<Value> {
  try {
    const response = await fetch(assetUrl(name));
    if (!response.ok) throw new Error(response.status === 404 ? "there is no such file" : `status ${response.status}`);
    return await decode(await response.blob());
  } catch (cause) {
    throw new Error(`${ASSETS_FOLDER}/${name} cannot be loaded: ${(cause as Error).message}`, { cause });
  }
}
