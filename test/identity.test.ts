import { errors, jwtVerify, SignJWT } from "jose";
import { t } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, heard } from "./arena.ts";

const SECRET = new TextEncoder().encode("a secret of thirty-two characters");

function signIn(sub, { name = sub, expires = "1h", secret = SECRET, admin = false } = {}) {
  return new SignJWT({ name, admin })
    .setProtectedHeader({ alg: "HS256" })
    .setSubject(sub)
    .setExpirationTime(expires)
    .sign(secret);
}

async function authenticate(credential) {
  try {
    const { payload } = await jwtVerify(credential, SECRET, { algorithms: ["HS256"], requiredClaims: ["sub", "exp"] });
    return { id: payload.sub, name: payload.name, admin: payload.admin };
  } catch (error) {
    if (error instanceof errors.JOSEError) return undefined;
    throw error;
  }
}

describe("accounts", () => {
  test("play beside guests, and keep their character through a restart and a new token", async () => {
    const rig = await arena({ rules: { authenticate } });
    const guest = await rig.join("ann");
    const credential = await signIn("u1", { name: "Ada" });
    const ada = await rig.join("ignored", { credential, at: [5, 0, 5] });
    expect(rig.world.players().map(({ name, account }) => [name, account])).toEqual([
      ["ann", undefined],
      ["Ada", "u1"],
    ]);
    expect([ada.token, typeof guest.token]).toEqual([undefined, "string"]);
    expect(Buffer.from(rig.recording()).includes(credential.split(".")[2])).toBe(false);
    ada.close();
    await rig.restart();
    const again = await rig.join("", { credential: await signIn("u1", { name: "Ada", expires: "2h" }) });
    expect([again.id, again.player.position]).toEqual([ada.id, [5, 0, 5]]);
  });

  test("a forged, expired or mangled token is refused", async () => {
    const rig = await arena({ rules: { authenticate } });
    const bad = [await signIn("u1", { secret: new Uint8Array(32) }), await signIn("u1", { expires: 1 }), "not a token"];
    for (const credential of bad)
      await expect(rig.join("eve", { credential })).rejects.toThrow("not valid, or has expired");
    expect(rig.world.players()).toEqual([]);
  });

  test("two sign-ins at once make one character, which the later one plays", async () => {
    const rig = await arena({ rules: { authenticate } });
    const credential = await signIn("u1");
    const clients = [rig.connect("", { credential }), rig.connect("", { credential })];
    rig.step(2);
    await Promise.all(rig.server.checks);
    rig.step(30);
    expect([rig.world.players().length, clients.map(({ status }) => status).sort()]).toEqual([
      1,
      ["closed", "playing"],
    ]);
  });

  test("a game can turn guests away, and an account can be an admin", async () => {
    const rig = await arena({ rules: { authenticate, guests: false } });
    await expect(rig.join("ann")).rejects.toThrow("needs an account");
    const root = await rig.join("", { credential: await signIn("root", { admin: true }) });
    expect(rig.world.player(root.id).hasRole("admin")).toBe(true);
  });

  test("a hook that fails or hangs lets nobody in, and tells the player nothing of why", async () => {
    const reports = [];
    const broken = (credential) =>
      credential === "hang" ? new Promise(() => {}) : Promise.reject(new Error("db password wrong"));
    const rig = await arena({ rules: { authenticate: broken }, onError: (error) => reports.push(error.message) });
    await expect(rig.join("", { credential: "x" })).rejects.toThrow(/could not be checked\. Try again in a moment\.$/);
    const waiting = rig.connect("", { credential: "hang" });
    rig.line(waiting).paused = true;
    rig.step(320);
    expect([reports, waiting.closeReason, rig.world.players()]).toEqual([
      ["db password wrong"],
      "The account was not checked in time.",
      [],
    ]);
  });
});

describe("a dropped connection", () => {
  async function dropped() {
    const log = [];
    const on = {
      join: (_, { player }) => log.push(`join ${player.name}`),
      leave: (_, { player }) => log.push(`leave ${player.name}`),
    };
    const rig = await arena({ roundTripMs: 100, rules: { on } });
    const [ann, bob] = [await rig.join("ann"), await rig.join("bob", { at: [5, 0, 5] })];
    log.length = 0;
    return { rig, ann, bob, log, line: rig.line(ann) };
  }

  test("resumes by itself with one avatar and no leave, though the old socket's close comes late", async () => {
    const { rig, ann, bob, log, line } = await dropped();
    const [drops, readies, leaves] = [heard(ann, "drop"), heard(ann, "ready"), heard(bob, "leave")];
    line.toServer.stall(3000);
    line.toClient.cut();
    rig.step(150);
    ann.press("forward");
    rig.step(600);
    expect([ann.status, drops.length, readies.length, log, leaves.length]).toEqual(["playing", 1, 1, [], 1]);
    expect(rig.world.players().map(({ id }) => id)).toEqual([ann.id, bob.id]);
    expect(rig.world.player(ann.id).position[2]).toBeLessThan(-50);
  });

  test("is noticed when it only goes silent", async () => {
    const { rig, ann, log, line } = await dropped();
    for (const pipe of [line.toServer, line.toClient]) pipe.stall(600_000);
    rig.until(() => ann.status === "reconnecting", 330);
    rig.until(() => ann.status === "playing", 60);
    expect(log).toEqual([]);
  });

  test("comes back to its character after a long outage, and gives up after two minutes", async () => {
    const { rig, ann, log, line } = await dropped();
    const cut = (line) => {
      line.unreachable = true;
      for (const pipe of [line.toServer, line.toClient]) pipe.cut();
    };
    const { id } = ann;
    cut(line);
    rig.step(900);
    line.unreachable = false;
    rig.until(() => ann.status === "playing", 200);
    expect([ann.id, log]).toEqual([id, ["leave ann", "join ann"]]);
    cut(rig.line(ann));
    expect(rig.until(() => ann.status === "closed", 4000)).toBeGreaterThan(3600);
  });
});

describe("a new character", () => {
  const game = { choices: { tool: t.oneOf(["axe", "pick"]), hat: t.boolean() } };
  const rules = {
    newCharacter: (_, { name, refuse }) => name === "Admin" && refuse("That name is kept."),
    on: { join: (_, { player, choices }) => choices && player.set("label", { text: JSON.stringify(choices) }) },
  };

  test("with a tool that was not offered is refused, with the reason", async () => {
    const rig = await arena({ game, rules });
    await expect(rig.join("eve", { choices: { tool: "diamond sword" } })).rejects.toThrow(/choices\.tool.*axe.*pick/);
    await expect(rig.join("eve", { choices: { gold: 5 } })).rejects.toThrow(/gold/);
    expect(rig.world.players()).toEqual([]);
  });

  test("is asked for until the server agrees, and only once", async () => {
    const rig = await arena({ game, rules });
    const ann = rig.connect("", { choices: false });
    const asks = heard(ann, "create");
    for (const name of ["Admin", "x".repeat(25), "Ann"]) {
      rig.until(() => ann.status === "creating");
      ann.create(name, { tool: "pick" });
    }
    rig.until(() => ann.status === "playing");
    expect(asks.map(({ reason }) => reason)).toEqual([
      undefined,
      "That name is kept.",
      "A name can have at most 24 characters.",
    ]);
    ann.close();
    const again = await rig.join("Admin", { token: ann.token, choices: { tool: "axe" } });
    expect([again.player.name, again.player.get("label").text]).toEqual(["Ann", '{"tool":"pick","hat":false}']);
  });
});
