import { expect, test } from "vitest";
import { BLUE, creating, describeInChromium, GREEN, openTab, SLOW, startGame } from "./tab.ts";

const MARKUP = "<img src=x><b>Bob</b>";
const WIDE = { viewport: { width: 640, height: 400 } };

const startFair = async (...args) => (await startGame("fair", ...args)).url;
const control = ({ page }, name, within = "") =>
  page.locator(`.kit-window ${within}`).getByRole("button", { name, exact: true });
const holds = (tab, item, count) =>
  tab.until(([name, wanted]) => kit.count(kit.bag(client.player), name) === wanted, [item, count]);
const isInPlay = (tab) => tab.until(() => document.pointerLockElement && document.querySelector(".overlay").hidden);

/** Only one tab at a time can have the pointer. */
async function turnTo(tab, other) {
  await other.page.evaluate(() => document.exitPointerLock());
  await tab.page.evaluate(() => document.exitPointerLock());
  await tab.takeControl();
}

describeInChromium("the kit's interface", (newProfile) => {
  test("two players chat, kill, loot, trade and craft, and their markup stays text", SLOW, async () => {
    const profile = await newProfile(WIDE);
    const url = await startFair();
    const bob = await openTab(profile, url, creating(MARKUP, "blue", "trader"));
    await isInPlay(bob);
    await bob.goTo(7.5, 0.5);
    await bob.page.evaluate(() => document.exitPointerLock());
    const ann = await openTab(profile, url, creating("Ann"));
    await turnTo(bob, ann);
    await bob.page.keyboard.press("t");
    await bob.command("<i>hello</i>");
    expect(await ann.page.locator(".chat.all").textContent()).toBe(`${MARKUP}: <i>hello</i>`);

    await turnTo(ann, bob);
    await ann.goTo(4.5, 0.5);
    await ann.page.keyboard.press("y");
    await ann.command("psst");
    expect(await bob.page.locator(".chat.near").textContent()).toBe("Ann (nearby): psst");
    await ann.lookAt([4.5, 0.3, -2]);
    await ann.page.locator(".target-health", { hasText: "8 / 8" }).waitFor();
    await ann.click("left");
    await ann.page.locator(".target-health", { hasText: "4 / 8" }).waitFor();
    await ann.page.mouse.down();
    await ann.page.locator(".crosshair.hand").waitFor();
    await ann.page.mouse.up();
    await bob.until(() => scene.getObjectByName("sparkle")?.visible);
    await ann.page.keyboard.press("e");
    await control(ann, "wool × 4", ".other").click();
    await holds(ann, "wool", 4);
    await bob.until(() => !scene.getObjectByName("sparkle")?.visible);
    await ann.page.keyboard.press("Escape");
    await isInPlay(ann);

    await ann.lookAt([7.5, 1.1, 0.5]);
    await ann.shows(BLUE);
    await ann.page.getByText(`E trade with ${MARKUP}`).waitFor();
    await ann.page.keyboard.press("e");
    await turnTo(bob, ann);
    await bob.page.getByText("Ann wants to trade").waitFor();
    await bob.page.keyboard.press("r");
    await control(bob, "brick × 40").click();
    await control(ann, "wool × 4").click();
    await bob.page.locator(".other .offer", { hasText: "wool × 4" }).waitFor();
    await ann.page.locator(".other .offer", { hasText: "brick × 40" }).waitFor();
    for (const [{ page }, own] of [
      [ann, "wool"],
      [bob, "brick"],
    ]) {
      await page.locator(".own:has(.slots.bag) .offer p").waitFor();
      expect(await page.locator(".own:has(.slots.bag) .offer p").allTextContents()).toEqual([own]);
    }
    expect(await ann.page.locator(".other h2").textContent()).toBe(`${MARKUP} offers`);
    expect(await ann.page.locator("img, b, i:not([class])").count()).toBe(0);
    await control(ann, "Accept").click();
    await bob.page.getByText("Ann has accepted.").waitFor();
    await bob.page.getByLabel("Offered brick").fill("5");
    await bob.page.keyboard.press("Enter");
    await bob.page.getByText("Ann has not accepted yet.").waitFor();
    await ann.page.locator(".other .offer", { hasText: "brick × 5" }).waitFor();
    for (const tab of [ann, bob]) await control(tab, "Accept").click();
    await Promise.all([holds(ann, "brick", 25), holds(ann, "wool", 0), holds(bob, "wool", 4)]);
    await bob.page.locator(".kit-window").waitFor({ state: "detached" });

    await turnTo(bob, ann);
    await bob.page.keyboard.press("i");
    await control(bob, "Craft coat").click();
    await holds(bob, "coat", 1);
    await bob.page.locator(".recipes .lacking").waitFor();
    await control(bob, "pistol × 1").click();
    await control(bob, "Equip").click();
    await control(bob, "pistol × 1", ".equipment").waitFor();
    await bob.page.keyboard.press("i");
    await isInPlay(bob);
    await bob.lookAt([4.5, 1.1, 0.5]);
    await bob.click("left");
    await ann.page.getByText("You died").waitFor();
    await bob.until(() => client.world.with("lootable")[0]?.get("corpse").name === "Ann");
  });

  test("a refused creation says why, and the bag and a chest work by keyboard and mouse, alone", SLOW, async () => {
    const profile = await newProfile(WIDE);
    const tab = await openTab(profile, await startFair("--single-player"), async (page) => {
      await creating("Nobody", "trader")(page);
      await page.getByRole("alert").getByText("<i>Nobody</i> is not a name.").waitFor();
      await creating("Ann")(page);
    });
    const { page } = tab;
    const bagIs = async (text) => {
      await tab.until(
        (wanted) =>
          kit
            .bag(client.player)
            .read()
            .slice(0, 4)
            .map((stack) => (stack ? `${stack.item} ${stack.count}` : "-"))
            .join() === wanted,
        text,
      );
      // The window shows it in the next frame, and until then its buttons are where the stacks were.
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    };
    await isInPlay(tab);
    await tab.goTo(-3.5, 0.5);
    await page.keyboard.press("i");
    await control(tab, "brick × 40").waitFor();
    for (const key of ["Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await bagIs("potion 1,brick 40,-,pistol 1");
    await control(tab, "brick × 40").click();
    await page.getByLabel("Amount").fill("15");
    await control(tab, "Split").click();
    await bagIs("potion 1,brick 25,brick 15,pistol 1");
    const slot = (index) => page.locator(".slots.bag .slot").nth(index);
    await control(tab, "brick × 15").dragTo(slot(0));
    await bagIs("brick 15,brick 25,potion 1,pistol 1");
    await control(tab, "potion × 1").dragTo(control(tab, "brick × 15"));
    await bagIs("potion 1,brick 25,brick 15,pistol 1");
    await control(tab, "potion × 1").click();
    await control(tab, "Use").click();
    await control(tab, "pistol × 1").click();
    await control(tab, "Drop").click();
    await tab.until(() => client.world.entities("drop")[0]?.get("dropped").item === "pistol");
    await page.keyboard.press("Escape");
    await isInPlay(tab);

    await page.locator(".effects", { hasText: "cloak" }).waitFor();
    await page.keyboard.press("3");
    await tab.lookAt([-3.5, 0, 3.5]);
    await tab.click("right");
    await page.locator(".hotbar .selected .count", { hasText: "14" }).waitFor();
    await tab.lookAt([-3.5, 0.5, -1.5]);
    await page.keyboard.press("e");
    await control(tab, "brick × 14").click({ modifiers: ["Shift"] });
    await control(tab, "brick × 14", ".other").waitFor();
    await holds(tab, "brick", 25);
    await control(tab, "Take all").click();
    await holds(tab, "brick", 39);
  });

  test("a script replaces the form, a dropped socket resumes, and a credential finds its character", SLOW, async () => {
    const profile = await newProfile(WIDE);
    const url = await startFair();
    await profile.addInitScript(() => {
      window.WebSocket = class extends WebSocket {
        constructor(address) {
          super(address);
          window.socket = this;
        }
      };
    });
    const tab = await openTab(profile, `${url}#credential=key-ann`, async (page) => {
      await page.getByLabel("Name").waitFor();
      await page.evaluate(() => {
        creation.form = (reason) =>
          Object.assign(document.createElement("button"), {
            textContent: `Again: ${reason}`,
            onclick: () => client.create("Ann", {}),
          });
      });
      await creating("Nobody")(page);
      await page.getByRole("button", { name: "Again: <i>Nobody</i>" }).click();
    });
    const { page } = tab;
    expect([page.url(), await page.evaluate(() => client.token)]).toEqual([url, undefined]);
    await tab.takeControl();
    const notice = await page.evaluate(
      () =>
        new Promise((resolve) => {
          client.on("drop", () => resolve(document.querySelector(".link-state").textContent));
          socket.close();
        }),
    );
    expect(notice).toContain("Reconnecting");
    expect(await tab.joined()).toBe(tab.id);
    expect(await page.locator(".link-state").textContent()).toBe("");
    await tab.goTo(10.5, 0.5);
    await tab.lookAt([10.5, 0, -2.5]);
    await tab.shows(GREEN);

    await page.keyboard.down("c");
    await tab.until(() => client.player.crouching);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await tab.until(() => !client.player.crouching);
    await page.reload();
    expect(await tab.joined()).toBe(tab.id);
    await page.evaluate(() => localStorage.setItem("account", "key-ann"));
    expect((await openTab(profile, url)).id).toBe(tab.id);
  });
});
