import { fileURLToPath } from "node:url";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { CHROMIUM_PATH, HOW_TO_GET_CHROMIUM, launchChromium } from "./chromium.ts";
import { describeWith } from "./needs.ts";
import { startCommand } from "./run-server.ts";

export const [RED, GREEN, BLUE] = [0, 1, 2];
export const SLOW = { timeout: 180_000 };
const VIEWPORT = { width: 400, height: 300 };

export const gameFolder = (name) => fileURLToPath(new URL(`games/${name}`, import.meta.url));

/** Serves one of the test games until the test ends. */
export async function startGame(name, ...args) {
  const server = await startCommand([gameFolder(name), ...args]);
  onTestFinished(() => server.stop());
  return server;
}

/** Serves one for a whole suite, from when it is first asked for. Building its page is most of what a start costs. */
export function shareGame(name, ...args) {
  let starting: ReturnType<typeof startCommand> | undefined;
  afterAll(async () => (await starting)?.stop());
  return () => (starting ??= startCommand([gameFolder(name), ...args]));
}

/**
 * Runs in the page. Chromium draws in software here, which is most of what a tab costs. So a tab gets ten frames a
 * second, in which all of the page's script runs, and triangles are filled only while a test looks at the picture.
 */
function drawSparingly() {
  const { requestAnimationFrame: request } = window;
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (window.lookers.size > 0) draw.apply(this, args);
    };
  }
  window.lookers = new Set();
  window.requestAnimationFrame = (callback) =>
    setTimeout(request, 90, (nowMs) => {
      callback(nowMs);
      for (const look of window.lookers) look();
    });
}

/** A browser profile, whose tabs share storage. All that they log as errors goes into `errors`. */
async function openProfile(browser, errors, options = {}) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...options });
  context.setDefaultTimeout(45_000);
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (event) => errors.push(event.error().message));
  await context.addInitScript(drawSparingly);
  return context;
}

/**
 * Declares a suite with one browser. `newProfile` takes Playwright's options for a context, which lasts for the test.
 * A test fails if a tab logs an error, other than those that match `expectedErrors`.
 */
export function describeInChromium(name, suite) {
  describeWith(CHROMIUM_PATH, `${name} in Chromium`, HOW_TO_GET_CHROMIUM, () => {
    let browser: Awaited<ReturnType<typeof launchChromium>>;
    const errors = [];
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    // Tabs close before their servers stop, or they would try to reconnect.
    afterEach(async () => {
      await Promise.all(browser.contexts().map((profile) => profile.close()));
      expect(errors.splice(0)).toEqual([]);
    });
    suite(async ({ expectedErrors = undefined, ...options } = {}) => {
      return openProfile(browser, { push: (text) => expectedErrors?.test(text) || errors.push(text) }, options);
    });
  });
}

/** Draws pictures until `holds` is true of one. It runs in the page, and is given the canvas and `argument`. */
export async function untilPicture(page, holds, argument = undefined) {
  const seen = await page.evaluateHandle(`(() => {
    const seen = { value: false };
    lookers.add(function look() {
      const picture = document.querySelector(".view canvas");
      seen.value = picture && (${holds})(picture, ${JSON.stringify(argument)});
      if (seen.value) lookers.delete(look);
    });
    return seen;
  })()`);
  return (await page.waitForFunction(({ value }) => value, seen, { polling: 50 })).jsonValue();
}

/** Waits for the middle of the picture to be mostly red (0), green (1) or blue (2). */
export const shows = (page, channel) =>
  untilPicture(
    page,
    (picture, wanted) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(picture, -picture.width / 2, -picture.height / 2);
      const color = [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
      return color.every((part, index) => index === wanted || color[wanted] > 2 * part);
    },
    channel,
  );

/** Answers the creation form, for `openTab`. */
export const creating =
  (name, ...options) =>
  async (page) => {
    for (const option of options) await page.getByRole("radio", { name: option }).check();
    await page.getByLabel("Name").fill(name);
    await page.keyboard.press("Enter");
  };

/** A page of a game whose client.ts puts its context on the window. `create` answers a game that has choices. */
export async function openTab(profile, url, create = async (_page) => {}) {
  const page = await profile.newPage();
  const until = async (holds, argument) => (await page.waitForFunction(holds, argument, { polling: 50 })).jsonValue();
  const tab = {
    page,
    until,
    /** Resolves to the player's id. */
    joined: () => until(() => window.client?.status === "playing" && client.id),
    inPlay: () =>
      until(() => document.querySelector(".overlay").hidden && !windows.isOpen && hud.element.checkVisibility()),
    async takeControl() {
      await page.bringToFront();
      await page.getByRole("button", { name: "Click to play" }).click();
      await until(() => document.querySelector(".overlay").hidden);
    },
    async command(line) {
      await page.keyboard.type(line);
      await page.keyboard.press("Enter");
    },
    async goTo(x, z) {
      await tab.command(`/go ${x} ${z}`);
      await until((at) => String(client.pose().position) === at, String([x, 0, z]));
    },
    /** `lookAt` and `sees` take places in the player's frame, which is a hull's while aboard. */
    lookAt: (point) =>
      page.evaluate((target) => {
        const { hull, eye } = client.player;
        const [x, y, z] = (hull?.toWorld(target) ?? target).map((part, axis) => part - eye[axis]);
        client.look(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
      }, point),
    /** Both events go at once, so that a slow machine does not turn a click into a hold. */
    click: (button) => Promise.all([page.mouse.down({ button }), page.mouse.up({ button })]),
    sees: (cell, name) =>
      until(
        ([at, wanted]) => {
          const state = (client.player.hull ?? client.world).blockState(at);
          return state?.name === wanted && state;
        },
        [cell, name],
      ),
    shows: (channel) => shows(page, channel),
  };
  await page.goto(url);
  await create(page);
  return { ...tab, id: await tab.joined() };
}
