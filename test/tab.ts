const VIEWPORT = { width: 400, height: 300 };

/** A browser profile, whose tabs share storage. All that they log as errors goes into `errors`. */
export async function openProfile(browser, errors, viewport = VIEWPORT) {
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(45_000);
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (event) => errors.push(event.error().message));
  return context;
}

/** Waits for the middle of the picture to be mostly red (0), green (1) or blue (2). */
export const shows = (page, channel) =>
  page.waitForFunction((wanted) => {
    const picture = document.querySelector(".view canvas");
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(picture, -picture.width / 2, -picture.height / 2);
    const color = [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
    return color.every((part, index) => index === wanted || color[wanted] > 2 * part);
  }, channel);

/** A page of a game whose client.ts puts its context on the window. `create` answers a game that has choices. */
export async function openTab(profile, url, create = async (_page) => {}) {
  const page = await profile.newPage();
  const until = async (holds, argument) => (await page.waitForFunction(holds, argument, { polling: 50 })).jsonValue();
  const tab = {
    page,
    until,
    /** Resolves to the player's id. */
    joined: () => until(() => window.client?.status === "playing" && client.id),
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
