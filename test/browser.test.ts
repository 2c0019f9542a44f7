import { expect, test } from "vitest";
import { BLUE, describeInChromium, GREEN, openTab, RED, SLOW, shareGame, startGame } from "./tab.ts";

const startYard = (...args) => startGame("yard", ...args);

async function walksAndJumps(actor, watcher) {
  const startZ = await actor.page.evaluate(() => client.player.position[2]);
  await actor.page.keyboard.down("w");
  await watcher.until(([id, z]) => client.entity(id).position[2] < z - 1, [actor.id, startZ]);
  await actor.page.keyboard.up("w");
  await actor.page.keyboard.down("Space");
  await watcher.until((id) => client.entity(id).position[1] > 0.5, actor.id);
  await actor.page.keyboard.up("Space");
  await actor.until(() => client.player.grounded && client.player.velocity.every((part) => part === 0));
}

describeInChromium("the page", (newProfile) => {
  /** For the tests that do not mind what others have left in the world. */
  const sharedYard = shareGame("yard");

  test("two tabs walk, jump and build, and each sees what the other does", SLOW, async () => {
    const profile = await newProfile();
    const { url } = await startYard();
    const ann = await openTab(profile, `${url}?name=Ann`);
    const bob = await openTab(profile, `${url}?name=Bob`);
    for (const [actor, watcher, x] of [
      [ann, bob, 4],
      [bob, ann, 8],
    ]) {
      await actor.takeControl();
      await actor.goTo(x + 0.5, 0.5);
      await actor.page.evaluate(() => client.look(0));
      await walksAndJumps(actor, watcher);
      await actor.goTo(x + 0.5, 0.5);
      await actor.lookAt([x + 0.5, 0, -2.5]);
      await actor.click("right");
      await watcher.sees([x, 0, -3], "brick");
      await actor.shows(RED);
      await actor.lookAt([x + 0.5, 0, 2.5]);
      await actor.click("left");
      await watcher.sees([x, -1, 2], "air");
      await actor.page.evaluate(() => document.exitPointerLock());
    }
    await bob.lookAt([4.5, 1, 0.5]);
    await bob.page.locator(".name-tag", { hasText: "Ann" }).waitFor();
    const drawnAt = await bob.page.evaluate(() => scene.getObjectByName("entities").children[0].position.toArray());
    expect(drawnAt).toEqual([4.5, 0, 0.5]);
    await ann.page.close();
    await bob.page.locator(".name-tag").waitFor({ state: "detached" });
  });

  test("a reload and a later visit keep the character, and a second tab gets its own", SLOW, async () => {
    const profile = await newProfile();
    const { url } = await sharedYard();
    const first = await openTab(profile, url);
    const second = await openTab(profile, url);
    expect(second.id).not.toBe(first.id);
    expect(await first.page.evaluate(() => Object.values(localStorage).map((token) => token === client.token))).toEqual(
      [true],
    );
    for (const tab of [first, second]) {
      await tab.page.reload();
      expect(await tab.joined()).toBe(tab.id);
    }
    await first.page.close();
    await second.until((id) => client.entity(id) === undefined, first.id);
    expect((await openTab(profile, url)).id).toBe(first.id);
  });

  test("a page waits for a stopped server, and its token gives way to one from the next", SLOW, async () => {
    const profile = await newProfile({ expectedErrors: /WebSocket connection/ });
    const old = await startYard();
    const before = await openTab(profile, old.url);
    await old.stop();
    await before.page.getByText("Connection lost").waitFor();
    await before.page.close();
    const { url } = await startYard("--port", new URL(old.url).port);
    const after = await openTab(profile, url);
    const witness = await openTab(await newProfile(), url);
    await after.page.close();
    await witness.until((id) => client.entity(id) === undefined, after.id);
    expect((await openTab(profile, url)).id).toBe(after.id);
  });

  test("markup in a name, a notice or a refusal shows as text", SLOW, async () => {
    const profile = await newProfile();
    const { url } = await startYard();
    const name = "<img src=x><b>Eve</b>";
    const ann = await openTab(profile, url);
    await ann.takeControl();
    await ann.goTo(0.5, 5.5);
    await ann.lookAt([0.5, 0, 2]);
    await ann.page.keyboard.press("e");
    expect(await ann.page.locator(".refusal p").textContent()).toBe("<i>nothing</i> happens");
    await openTab(profile, `${url}?name=${encodeURIComponent(name)}`);
    expect(await ann.page.locator(".name-tag").textContent()).toBe(name);
    expect(await ann.page.getByRole("log", { includeHidden: true }).textContent()).toContain(`${name} joined`);
    expect(await ann.page.locator("img, b, i").count()).toBe(0);
  });

  test("the admin key leaves the address, and still counts after a reload", SLOW, async () => {
    const profile = await newProfile();
    const server = await sharedYard();
    const admin = await openTab(profile, server.url + /#admin=[\w-]+/.exec(server.output())[0]);
    expect(admin.page.url()).toBe(server.url);
    await admin.page.reload();
    await admin.takeControl();
    await admin.command("/secret");
    await admin.page.getByText("under the flowerpot").waitFor();
  });

  test("single-player runs the game's rules with no server, and builds at x = 30,000,000", SLOW, async () => {
    const profile = await newProfile();
    const server = await startYard("--single-player");
    const tab = await openTab(profile, server.url);
    const { page } = tab;
    await tab.takeControl();
    await page.mouse.move(100, 100);
    await tab.until(() => client.pose().yaw !== 0);
    await tab.lookAt([0.5, 0, -2]);
    await tab.shows(GREEN);
    await server.stop();
    await tab.command("/secret");
    await page.getByText("under the flowerpot").waitFor();

    await tab.goTo(30_000_000.5, 0.5);
    await tab.sees([30_000_000, -1, -3], "grass");
    await tab.lookAt([30_000_000.5, 0, -2.5]);
    await tab.click("right");
    await tab.shows(RED);
    await page.keyboard.press("2");
    await tab.lookAt([29_999_997.5, 0, 0.5]);
    await tab.click("right");
    expect(await tab.sees([29_999_997, 0, 0], "stair")).toMatchObject({ turn: 1 });
    await page.mouse.wheel(0, 100);
    await page.locator(".hotbar-label", { hasText: "ladder" }).waitFor();
    await tab.goTo(30_000_001.5, 0.5);
    await tab.lookAt([30_000_001, 0.5, -2.5]);
    await tab.click("right");
    expect(await tab.sees([30_000_001, 0, -3], "ladder")).toMatchObject({ turn: 1 });

    await tab.goTo(0.5, 0.5);
    await page.evaluate(() => client.look(0, -Math.PI / 2));
    await page.mouse.down();
    await tab.sees([0, -3, 0], "air");
    await page.mouse.up();
    await page.keyboard.down("c");
    await tab.until(() => client.player.crouching);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await tab.until(() => !client.player.crouching);
  });

  test("a player takes a helm, flies, and builds on the hull in flight", SLOW, async () => {
    const profile = await newProfile();
    const { url } = await startYard();
    const tab = await openTab(profile, url);
    const { page } = tab;
    await tab.takeControl();
    await tab.command("/raft");
    await tab.until(() => client.player.hull?.blockCount > 0 && client.player.grounded);
    await tab.lookAt([0.5, 1.5, -1.5]);
    await page.getByText("E take the helm").waitFor();
    await page.keyboard.press("e");
    await page.getByText("leave the helm").waitFor();
    const [pilotTilt, deckTilt] = await page.evaluate(() =>
      ["entities", "hulls"].map((name) => {
        const { up, quaternion } = scene.getObjectByName(name).children[0];
        return up.clone().applyQuaternion(quaternion).toArray();
      }),
    );
    expect(deckTilt[1]).toBeCloseTo(Math.cos(0.15), 4);
    expect(pilotTilt).toEqual(deckTilt.map((part) => expect.closeTo(part, 4)));
    const facing = await page.evaluate(() => client.pose().yaw);
    for (const key of ["w", "a", "Space"]) await page.keyboard.down(key);
    await tab.until((before) => Math.cos(client.pose().yaw - before) < 0.3, facing);
    await tab.until(
      () =>
        client.player.hull.position[1] > 9 &&
        camera.position.distanceTo(scene.getObjectByName("entities").children[0].position) > 8,
    );
    for (const key of ["w", "a", "Space"]) await page.keyboard.up(key);
    await page.keyboard.press("e");
    await tab.until(() => client.player.hull.pilot === undefined);

    await tab.command("/cruise");
    await tab.until(() => client.player.hull.velocity[0] === 3);
    await tab.lookAt([0.5, 1, 3.5]);
    await tab.shows(GREEN);
    await tab.click("right");
    await tab.sees([0, 1, 3], "brick");
    await tab.shows(RED);
    await tab.click("left");
    await tab.shows(GREEN);
    await page.keyboard.press("2");
    await tab.lookAt([3.5, 1, 0.5]);
    await tab.click("right");
    expect(await tab.sees([3, 1, 0], "stair")).toMatchObject({ turn: 3 });
    await tab.command("/scrap");
    await tab.until(() => scene.getObjectByName("hulls").children.length === 0);
  });

  test("water is drawn beside a boat and not in its hold, and tints the view from under it", SLOW, async () => {
    const profile = await newProfile();
    const { url } = await sharedYard();
    const tab = await openTab(profile, url);
    await tab.takeControl();
    await tab.command("/pond");
    await tab.until(() => client.player.hull?.velocity[1] === 0 && client.player.position[1] < -0.5);
    // The eye is below the rim, and then above it.
    await tab.lookAt([0.5, 1, -1]);
    await tab.shows(RED);
    await tab.command("/perch");
    await tab.until(() => client.player.localPosition[1] === 3);
    await tab.lookAt([0.5, 2, 7]);
    await tab.shows(BLUE);
    await tab.lookAt([0.5, 1, 0.5]);
    await tab.shows(RED);
    await tab.command("/go 10 6");
    await tab.page.keyboard.down("c");
    await tab.until(() => scene.fog.color.getHexString() === "1020e0");
  });

  test("a browser without WebGL is told so", SLOW, async () => {
    const profile = await newProfile({ expectedErrors: /WebGL/ });
    const { url } = await sharedYard();
    const page = await profile.newPage();
    await page.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await page.goto(url);
    expect(await page.getByRole("alert").textContent()).toContain("needs WebGL 2");
  });
});
