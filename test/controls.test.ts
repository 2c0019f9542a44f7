import { expect, test } from "vitest";
import { creating, describeInChromium, openTab, SLOW, shareGame } from "./tab.ts";

const PAD = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "View", "Menu", "LS", "RS", "Up", "Down", "Left", "Right"];

const named = ({ page }, name) => page.getByRole("button", { name, exact: true });
const slotHolds = (tab, slot, item) =>
  tab.until(([at, wanted]) => kit.bag(client.player).read()[at]?.item === wanted, [slot, item]);
const hasFocus = (tab, label) =>
  tab.until((wanted) => (document.activeElement.ariaLabel ?? document.activeElement.textContent) === wanted, label);

/** Each test has its own stretch of the one world. */
async function moveTo(tab, x) {
  await tab.until(() => client.player.velocity.every((part) => part === 0));
  await tab.page.evaluate((line) => client.command(line), `/go ${x} 0.5`);
  await tab.until((at) => String(client.pose().position) === at && client.player.grounded, String([x, 0, 0.5]));
}

async function boardRaft(tab) {
  await tab.page.evaluate(() => client.command("/raft"));
  await tab.until(() => client.player.hull?.blockCount > 0 && client.player.grounded);
  await tab.lookAt([0.5, 1.5, -1.5]);
  await tab.page.getByText("take the helm").waitFor();
}

/** Real touches, several at once, each known by a number. */
async function fingersOn(profile, page) {
  const session = await profile.newCDPSession(page);
  const down = new Map();
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  async function put(id, where) {
    const box = where.boundingBox && (await where.boundingBox());
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : where;
    const type = down.has(id) ? "touchMove" : "touchStart";
    await send(type, [...down.set(id, { id, x, y }).values()]);
  }
  async function lift(id) {
    await send("touchEnd", [down.get(id)]);
    down.delete(id);
  }
  return { put, lift };
}

function plugInGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons, reads: [] };
  navigator.getGamepads = () => {
    for (const resolve of pad.reads.splice(0)) resolve();
    return [null, pad];
  };
}

/** Notes each sound that is started, and measures what reaches each speaker. */
function listenIn() {
  window.panners = [];
  window.started = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    started++;
    start.call(this);
  };
  window.PannerNode = class extends PannerNode {
    constructor(...args) {
      panners.push(super(...args));
    }
  };
  window.DynamicsCompressorNode = class extends DynamicsCompressorNode {
    constructor(context, options) {
      const splitter = super(context, options).connect(new ChannelSplitterNode(context));
      const ears = [0, 1].map((channel) => splitter.connect(new AnalyserNode(context), channel));
      window.loudness = () =>
        ears.map((ear) => {
          const samples = new Float32Array(ear.fftSize);
          ear.getFloatTimeDomainData(samples);
          return Math.max(...samples);
        });
    }
  };
}

describeInChromium("controls, sound and the debug overlay", (newProfile) => {
  const fair = shareGame("fair", "--development");

  test("a phone walks, looks, builds, fights, loots, drags, chats and flies by touch alone", SLOW, async () => {
    const profile = await newProfile({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    const tab = await openTab(profile, (await fair()).url, (page) => page.getByRole("button", { name: "Play" }).tap());
    const { page } = tab;
    const { put, lift } = await fingersOn(profile, page);
    await tab.inPlay();
    await moveTo(tab, 100.5);
    await put(1, [70, 400]);
    await put(1, [70, 352]);
    await tab.until(() => client.player.position[2] < 0 && !client.player.holds("sprint"));
    await put(2, [250, 250]);
    await put(2, [300, 250]);
    await tab.until(() => Math.abs(client.pose().yaw + 0.3) < 0.01);
    await lift(2);
    await put(1, [70, 300]);
    await put(2, named(tab, "jump"));
    await tab.until(() => client.player.position[1] > 0.5 && client.player.holds("sprint"));
    await lift(2);
    await lift(1);
    await tab.until(() => client.player.grounded && client.player.velocity.every((part) => part === 0));
    await named(tab, "wave").tap();
    await page.getByText("You wave.").waitFor();

    await moveTo(tab, 100.5);
    await tab.lookAt([100.5, 0, 3.5]);
    await named(tab, "place, eat or equip").tap();
    await tab.sees([100, 0, 3], "brick");
    await page.locator(".hotbar .slot").nth(4).tap();
    await tab.until(() => hud.hotbar.chosen === 4);
    await named(tab, "chat").tap();
    await tab.command("/sheep");
    await page.locator(".objective", { hasText: "Shear the <b>sheep</b>" }).locator("kbd svg").waitFor();
    await page.locator(".marker.away", { hasText: "3 m" }).waitFor();
    await tab.lookAt([100.5, 0.3, -2]);
    await put(1, named(tab, "attack or break"));
    await page.locator(".crosshair.hand").waitFor();
    await lift(1);
    await named(tab, "open, trade or use").tap();
    await named(tab, "wool × 4").waitFor();
    await put(1, named(tab, "wool × 4"));
    await put(1, page.locator(".slots.bag .slot").nth(9));
    await lift(1);
    await slotHolds(tab, 9, "wool");
    await named(tab, "Close").tap();
    await tab.inPlay();

    await boardRaft(tab);
    await named(tab, "open, trade or use").tap();
    await page.getByText("Steer with the stick").waitFor();
    await put(1, [70, 400]);
    await put(1, [70, 352]);
    await put(2, named(tab, "jump"));
    await tab.until(() => client.player.hull.position[1] > 8.5 && client.player.hull.position[2] < -0.5);
    await lift(2);
    await lift(1);
    await named(tab, "menu").tap();
    await named(tab, "Tap to play").tap();
    await named(tab, "open, trade or use").tap();
    await tab.until(() => client.player.hull.pilot === undefined && !document.pointerLockElement);
  });

  test("a gamepad alone makes a character, plays, works the bag and the settings, and steers", SLOW, async () => {
    const profile = await newProfile({ viewport: { width: 640, height: 400 } });
    await profile.addInitScript(plugInGamepad);
    const pressOn = async (page, ...names) => {
      for (const name of names)
        await page.evaluate(async (index) => {
          for (const pressed of [true, false]) {
            pad.buttons[index].pressed = pressed;
            await new Promise((resolve) => pad.reads.push(resolve));
          }
        }, PAD.indexOf(name));
    };
    const tab = await openTab(profile, (await fair()).url, async (page) => {
      await page.getByLabel("Name").waitFor();
      await pressOn(page, "Down", "Down", "Right", "Right", "A", "Down", "A");
    });
    const { page } = tab;
    const press = (...names) => pressOn(page, ...names);
    const lean = (...axes) => page.evaluate((all) => Object.assign(pad, { axes: all }), axes);
    await tab.inPlay();
    await slotHolds(tab, 1, "potion");
    await moveTo(tab, 200.5);
    await lean(0.1, -0.1, 0.1, 0);
    await press("Up");
    await page.getByText("You wave.").waitFor();
    expect(await page.evaluate(() => [client.player.position, client.pose().yaw])).toEqual([[200.5, 0, 0.5], 0]);
    await lean(0, -1, 0, 0);
    await press("LS");
    await tab.until(() => client.player.position[2] < -1 && client.player.holds("sprint"));
    await lean(0, 0, 1, 0);
    await tab.until(() => client.pose().yaw < -0.2 && !client.player.holds("sprint"));
    await lean(0, 0, 0, 0);
    await moveTo(tab, 200.5);
    await tab.lookAt([200.5, 0, 3.5]);
    await press("LT", "RB");
    await tab.sees([200, 0, 3], "brick");
    await page.locator(".hotbar-label", { hasText: "potionLT use" }).waitFor();

    await press("Y");
    await hasFocus(tab, "brick × 39");
    await press("A", "Down", "A");
    await slotHolds(tab, 10, "brick");
    await press("Up", "Right", "Right", "Right");
    await hasFocus(tab, "pistol × 1");
    await press("X");
    await tab.until(() => client.player.get("equipment").hand.item === "pistol");
    await press("B");
    await tab.inPlay();

    await press("Menu", "Right", "A");
    await page.getByLabel("Field of view").focus();
    await press("Right", "Right");
    expect(await page.evaluate(() => settings.get("fieldOfView"))).toBe(80);
    await named(tab, "Controls").focus();
    await press("A");
    await named(tab, "open, trade or use, gamepad: X").focus();
    await press("A", "View", "B", "A");
    await tab.inPlay();
    await boardRaft(tab);
    await page.getByText("View take the helm").waitFor();
    await press("View");
    await lean(0, -1, 0, 0);
    await tab.until(() => client.player.hull.position[2] < -0.5 && !document.pointerLockElement);
  });

  test("a keyboard alone changes bindings and settings, which outlast a reload", SLOW, async () => {
    const profile = await newProfile();
    await profile.addInitScript(() => {
      if (location.host) localStorage["keelstone:settings:/"] ??= '{"cut short';
    });
    const tab = await openTab(profile, (await fair()).url, creating("Kay"));
    const { page } = tab;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await tab.inPlay();
    await moveTo(tab, 300.5);
    await page.keyboard.down("j");
    await tab.until(() => client.pose().yaw > 0.1);
    await page.keyboard.up("j");
    await press("Escape");
    await hasFocus(tab, "Click to play");
    await press("ArrowRight", "Enter", "Tab", "Tab", "ArrowLeft", "Shift+Tab", "Enter", "Tab");
    await hasFocus(tab, "jump, keyboard: Space");
    await press("Enter", "Escape");
    await hasFocus(tab, "jump, keyboard: Space");
    await press("Enter", "i");
    await page.getByText("I was taken from “bag and crafting”.").waitFor();
    await named(tab, "bag and crafting, keyboard: not bound").press("Enter");
    await page.mouse.click(5, 5, { button: "middle" });

    await page.reload();
    await tab.takeControl();
    expect(await page.locator(".key-hints .bag").textContent()).toBe("Middle click bag");
    expect(await page.evaluate(() => [settings.get("fieldOfView"), inputs.boundTo("Space")])).toEqual([65, []]);
    await page.keyboard.down("i");
    await tab.until(() => client.player.position[1] > 0.5);
    await page.keyboard.up("i");
    await tab.click("middle");
    await page.getByRole("dialog", { name: "Bag" }).waitFor();
    await page.evaluate(() => inputs.reset());
    await press("i");
    await tab.inPlay();

    await page.addStyleTag({ content: ":root { --ks-slot: 20px } div { border-radius: 1px }" });
    const restyled = await page.evaluate(() => {
      hud.replace("health", Object.assign(document.createElement("p"), { id: "hearts" }));
      hud.replace("crosshair");
      const { width, borderRadius } = getComputedStyle(document.querySelector(".hotbar .slot.selected"));
      return [
        width,
        borderRadius,
        document.querySelectorAll(".own-health, .crosshair").length,
        hearts.parentNode.className,
      ];
    });
    expect(restyled).toEqual(["20px", "1px", 0, "hud-area top-left"]);
  });

  test("a player sells to a merchant, buys from it, and drags a stack out of the window to drop it", SLOW, async () => {
    const tab = await openTab(
      await newProfile({ viewport: { width: 720, height: 440 } }),
      (await fair()).url,
      creating("Meg"),
    );
    const { page } = tab;
    const count = (item) => page.evaluate((name) => kit.count(kit.bag(client.player), name), item);
    async function deal(choose) {
      await tab.inPlay();
      await tab.lookAt([400.5, 1, -2]);
      await page.getByText("talk to <b>Mara</b>").waitFor();
      await page.keyboard.press("e");
      await choose();
      await named(tab, "Accept").click();
      await page.locator(".shop-window").waitFor({ state: "detached" });
    }
    await tab.inPlay();
    await moveTo(tab, 400.5);
    await tab.command("/grocer");
    await deal(() => named(tab, "brick × 20").dragTo(page.locator(".own .offer")));
    const earned = await count("coin");
    expect([await count("brick"), earned > 0]).toEqual([0, true]);
    let price = 0;
    await deal(async () => {
      price = Number(await named(tab, "potion × 5").locator(".price").textContent());
      await named(tab, "potion × 5").click();
      await named(tab, `Pay coin × ${price}`).click();
    });
    expect([await count("potion"), await count("coin")]).toEqual([1, earned - price]);

    await tab.inPlay();
    await page.evaluate(() => {
      window.events = [];
      for (const name of ["play", "pause"]) page.on(name, () => events.push(name));
    });
    await page.keyboard.press("i");
    await named(tab, "potion × 1").dragTo(page.locator(".windows"), { targetPosition: { x: 2, y: 2 } });
    await tab.until(() => client.world.entities("drop")[0]?.get("dropped").item === "potion");
    await page.keyboard.press("Escape");
    await tab.until(() => String(events) === "pause,play");
  });

  test("a sound on a turning hull holds its place at x = 30,000,000, and steps and hits are heard", SLOW, async () => {
    const profile = await newProfile();
    await profile.addInitScript(listenIn);
    const tab = await openTab(profile, `${(await fair()).url}?quiet`, creating("Sam"));
    expect(await tab.page.evaluate(() => inputs.all.some(({ name }) => name === "chat"))).toBe(false);
    const { page } = tab;
    await tab.inPlay();
    await page.evaluate(() => {
      const { play } = sounds;
      window.heard = [];
      sounds.play = (name, options) => heard.push(name) && play.call(sounds, name, options);
    });
    await moveTo(tab, 30_000_000.5);
    await tab.command("/sheep");
    await tab.lookAt([30_000_000.5, 0.3, -2]);
    await page.locator(".target-health", { hasText: "8 / 8" }).waitFor();
    await page.mouse.down();
    await tab.until(() => heard.includes("hit") && heard.includes("death"));
    await page.mouse.up();
    await tab.lookAt([30_000_003, 0, 0.5]);
    await tab.click("right");
    await tab.until(() => heard.includes("place"));
    await page.evaluate(() => heard.splice(0));
    await page.keyboard.down("s");
    await tab.until(() => heard.includes("rustle"));
    await page.keyboard.up("s");

    await boardRaft(tab);
    await tab.command("/cruise");
    await tab.until(() => client.player.hull.velocity[0] === 9 && client.player.grounded);
    // The deck's start slides the player, so it looks straight ahead from wherever it comes to rest.
    await tab.until(() => {
      const [was, now] = [window.stood, String(client.player.localPosition)];
      if (was?.at !== now) window.stood = { at: now, tick: client.world.tick };
      return client.world.tick > stood.tick + 10;
    });
    await tab.lookAt(await page.evaluate(() => [client.player.localPosition[0], 2.62, -9]));
    await page.evaluate(() => {
      heard.length = 0;
      const [x, y, z] = client.player.hull.toLocal(client.player.eye);
      window.hum = sounds.play("hum", { on: client.player.hull, at: [x + 3, y, z], loop: true });
    });
    await tab.until(() => loudness()[1] > 0.05 && loudness()[0] < loudness()[1] / 10);
    const tick = await page.evaluate(() => client.world.tick);
    await tab.until((from) => client.world.tick > from + 20, tick);
    const place = await page.evaluate(() => ["X", "Y", "Z"].map((axis) => panners.at(-1)[`position${axis}`].value));
    expect(place).toEqual([3, 0, 0].map((part) => expect.closeTo(part, 0.8)));
    expect(await page.evaluate(() => heard)).toEqual(["hum"]);
    await page.evaluate(() => client.look(client.pose().yaw + Math.PI));
    await tab.until(() => loudness()[0] > 0.05 && loudness()[1] < loudness()[0] / 10);
    await page.evaluate(() => hum.stop());
    await tab.until(() => Math.max(...loudness()) < 0.001);
    const before = await page.evaluate(() => started);
    await tab.command("/ring");
    await tab.until((count) => started === count + 1, before);
  });

  test("the debug overlay is fetched when opened, adds latency, and shows brains to admins alone", SLOW, async () => {
    const server = await fair();
    const profile = await newProfile({ viewport: { width: 900, height: 560 } });
    const scripts = [];
    profile.on("request", (request) => request.url().endsWith(".js") && scripts.push(request.url()));
    const tab = await openTab(profile, server.url, creating("Dee"));
    const { page } = tab;
    const moreVerticesThan = (least) =>
      tab.until((floor) => {
        const { count } = scene.getObjectByName("debug lines").geometry.drawRange;
        return count > floor && count;
      }, least);
    await tab.inPlay();
    await moveTo(tab, 500.5);
    await tab.command("/sheep");
    const fetched = scripts.length;
    await page.keyboard.press("F3");
    await page.locator(".debug-confirmed", { hasText: "500.500 0.000 0.500" }).waitFor();
    expect(scripts.length).toBe(fetched + 1);
    // The sheep's box has twelve edges.
    expect(await moreVerticesThan(0)).toBe(24);
    await tab.lookAt([500.5, 0.3, -2]);
    await tab.click("left");
    await page.locator(".debug-pick", { hasText: "strike at sheep" }).waitFor();
    await page.locator(".debug-verdict", { hasText: "accepted" }).waitFor();
    await page.evaluate(() =>
      client.act("open", {}, { cell: [530, -1, 0], normal: [0, 1, 0], point: [530.5, 0, 0.5] }),
    );
    await page.locator(".debug-verdict", { hasText: "refused: " }).waitFor();

    await page.keyboard.press("Escape");
    await page.getByLabel("Index cells").check();
    await moreVerticesThan(24);
    await page.getByLabel("Added latency").fill("600");
    await tab.until(() => client.unconfirmedTicks >= 18);
    await page.getByLabel("Added latency").fill("0");
    await page.getByLabel("Paths and brains").check();
    await page.getByText("Only an admin can see paths and brains.").waitFor();
    expect(await page.locator(".debug-labels p").count()).toBe(0);

    await page.goto(server.url + /#admin=[\w-]+/.exec(server.output())[0]);
    await page.reload();
    await page.getByLabel("Paths and brains").check();
    await page.locator(".debug-labels p", { hasText: "<b>grazing</b>" }).waitFor({ state: "attached" });
  });
});
