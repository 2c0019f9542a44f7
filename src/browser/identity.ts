import type { ClientOptions } from "../client/client.ts";

/** The browser's own character. `replaces` is the token that its tab presented and was not given. */
interface FirstToken {
  token: string;
  replaces?: string | undefined;
}

/** Worlds under different paths of one site share its storage. */
function storageKey(name: string): string {
  return `keelstone:${name}:${new URL(".", location.href).pathname}`;
}

function readFirst(): FirstToken | undefined {
  return JSON.parse(localStorage.getItem(storageKey("first")) ?? "null") ?? undefined;
}

function writeFirst(first: FirstToken): void {
  localStorage.setItem(storageKey("first"), JSON.stringify(first));
}

export function chosenName(): string | undefined {
  return new URLSearchParams(location.search).get("name") ?? undefined;
}

/** The key leaves the address at once, so that a link copied from it does not make its reader an admin. */
function takeAdminKey(): string | undefined {
  const key = new URLSearchParams(location.hash.slice(1)).get("admin");
  if (key !== null) {
    sessionStorage.setItem(storageKey("admin"), key);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return sessionStorage.getItem(storageKey("admin")) ?? undefined;
}

/** A tab insists on the character that it had. A new tab asks for the browser's, if nobody is playing it. */
export function recallIdentity(): ClientOptions {
  const own = sessionStorage.getItem(storageKey("token"));
  return { name: chosenName(), token: own ?? readFirst()?.token, takeOver: own !== null, adminKey: takeAdminKey() };
}

/**
 * A server answers a token that is void and one that is in use in the same way, with a new character. So a tab that
 * is refused the browser's token replaces it, and a tab that is playing with it puts it back.
 */
export function keepIdentity(presented: string | undefined, token: string, isPlaying: () => boolean): void {
  const first = readFirst()?.token;
  sessionStorage.setItem(storageKey("token"), token);
  if (first === undefined || (first === presented && first !== token)) writeFirst({ token, replaces: first });
  addEventListener("storage", ({ key }) => {
    if (key === storageKey("first") && readFirst()?.replaces === token && isPlaying()) writeFirst({ token });
  });
}
