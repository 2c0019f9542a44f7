import { expect, onTestFinished, test } from "vitest";
import { serve } from "../dist/node/index.js";
import { skinnedSheet, writeGallery } from "./gallery.ts";
import { png } from "./png-writer.ts";
import { describeInChromium, openTab, untilPicture } from "./tab.ts";

const SLOW = { timeout: 120_000 };
const [RED, GREEN, BLUE] = [0, 1, 2];
const FAR = 30_000_000;
const FILES = {
  "assets/red palette.png": png({
    width: 5,
    height: 3,
    depth: 1,
    colorType: 3,
    row: [0],
    more: { PLTE: [230, 10, 10] },
  }),
  "assets/deep-blue.png": png({ height: 300, depth: 16, row: [9, 0, 9, 0, 230, 0] }),
  "assets/clear-grey.png": png({ colorType: 4, row: [128, 0] }),
  "assets/stripes.png": png({ width: 4, row: [255, 255, 0, 0, 0, 0, 0, 255, 255, 90, 0, 90] }),
  "assets/broken.png": Buffer.concat([png({ row: [0, 0, 0] }).subarray(0, 16), Buffer.from("IEND")]),
  "assets/sheet.gltf": skinnedSheet(),
};
const GAME = {
  blocks: {
    sign: { color: "#888", texture: { front: "red palette.png", all: "deep-blue.png" } },
    net: { color: "#888", texture: "clear-grey.png", draw: "cutout" },
    stripes: { color: "#888", texture: "stripes.png" },
    dud: { color: "#e01010", texture: "broken.png" },
    chalk: { color: "#fff" },
    lamp: { color: "#fff", light: 15, lightColor: "#00f" },
  },
  entities: { ghost: { size: [0.6, 2], model: { file: "sheet.gltf", animations: { death: "Nap" } } } },
};

/** The lower half of the picture, where there are no clouds. */
const PIXELS = `(picture) => {
  const context = new OffscreenCanvas(picture.width, picture.height / 2).getContext("2d");
  context.drawImage(picture, 0, -picture.height / 2);
  return context.getImageData(0, 0, picture.width, picture.height / 2).data;
}`;

describeInChromium("the picture", (newProfile) => {
  async function open() {
    const worlds = [];
    const serving = await serve(writeGallery(GAME, FILES), { port: 0, prepare: (world) => worlds.push(world) });
    onTestFinished(serving.stop);
    const profile = await newProfile({ expectedErrors: /broken\.png/ });
    await profile.addInitScript(() => {
      window.textures = 0;
      for (const [name, change] of [
        ["createTexture", 1],
        ["deleteTexture", -1],
      ]) {
        const call = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...args) {
          window.textures += change;
          return call.apply(this, args);
        };
      }
    });
    const tab = await openTab(profile, serving.url);
    return { tab, world: worlds[0] };
  }

  test(
    "shows PNG files of each kind on their own faces, holes, lamplight and a skinned model's clip",
    SLOW,
    async () => {
      const { tab, world } = await open();
      const ahead = [0, 1, -3];
      expect(await tab.page.locator(".asset-faults p").textContent()).toMatch(/^assets\/broken.png cannot be loaded/);
      await tab.lookAt([0.5, 1.5, -2]);
      world.setBlock([0, 1, -2], "net");
      for (const [block, color] of [
        ["sign", RED],
        [{ name: "sign", turn: 1 }, BLUE],
        ["dud", RED],
        ["lawn", GREEN],
      ]) {
        world.setBlock(ahead, block);
        await tab.shows(color);
      }
      world.setBlock([0, 1, -2], "air");
      const ghost = world.spawn("ghost", { at: [0.5, 0, -1], yaw: Math.PI });
      await tab.shows(RED);
      await tab.page.evaluate(() => Object.assign(figures, { isDead: () => true }) && undefined);
      await tab.shows(GREEN);
      ghost.despawn();
      world.setBlock(ahead, "chalk");
      world.setTimeOfDay(0);
      world.setBlock([1, 1, -2], "lamp");
      await tab.shows(BLUE);
    },
  );

  test(
    "is the same at x = 30,000,000 as at the origin, and the ground left behind gives its buffers back",
    SLOW,
    async () => {
      const { tab, world } = await open();
      for (const x of [0, FAR]) world.fill([x - 2, 0, -3], [x + 2, 2, -2], "stripes");
      world.player(tab.id).teleport([0.37, 0, 0.41]);
      await tab.page.evaluate(() => client.look(0.3, -0.4));
      await tab.until(() => client.pose().position[0] < 0.371 && client.world.block([0, 0, -2]) === "stripes");
      await untilPicture(
        tab.page,
        `(picture) => {
      const pixels = (${PIXELS})(picture);
      const isSettled = String(window.near) === String(pixels) && new Set(pixels).size > 20 && scene.fog.far === 24;
      window.near = pixels;
      return isSettled && scene.getObjectByName("terrain").children.length >= 6;
    }`,
      );
      const before = await tab.page.evaluate(() => textures);
      world.player(tab.id).teleport([FAR + 0.37, 0, 0.41]);
      await untilPicture(
        tab.page,
        `(picture) => camera.position.x > ${FAR} && (${PIXELS})(picture).every((part, at) => Math.abs(part - near[at]) <= 1)`,
      );
      await tab.until(
        (count) =>
          scene.getObjectByName("terrain").children.every(({ position }) => position.x > 1000) && textures <= count,
        before,
      );
    },
  );
});
