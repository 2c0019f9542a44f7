// Draws and synthesises every file in examples/sandbox/assets. Usage: npm run art
import { mkdirSync, writeFileSync } from "node:fs";
import { figures } from "./figures.js";
import { icons } from "./icons.js";
import { toPng } from "./paint.js";
import { sounds, toWav } from "./sounds.js";
import { textures } from "./textures.js";
import { toGlb } from "./to-glb.js";
import { toVox } from "./to-vox.js";

async function write(name, extension, sources, encode) {
  const folder = new URL(`../../examples/sandbox/assets/${name}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [file, source] of Object.entries(sources))
    writeFileSync(new URL(file + extension, folder), await encode(source));
}

const { cultist, ...others } = figures;
await write("blocks", ".png", textures, toPng);
await write("items", ".png", icons, toPng);
await write("models", ".vox", others, toVox);
await write("models", ".glb", { cultist }, toGlb);
await write("sounds", ".wav", sounds, toWav);
