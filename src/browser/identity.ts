import type { ClientOptions } from "../client/client.ts";

/** Worlds under different paths of one site share its storage. */
export function storageKey(name: string): string {
  return `keelstone:${name}:${new URL(".", location.href).pathname}`;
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
  const token = own ?? localStorage.getItem(storageKey("token")) ?? undefined;
  return { name: chosenName(), token, takeOver: own !== null, adminKey: takeAdminKey() };
}

/** The browser keeps its first character until the server says that its token is void. */
export function keepIdentity(token: string, voidToken: string | undefined): void {
  const first = localStorage.getItem(storageKey("token"));
  sessionStorage.setItem(storageKey("token"), token);
  if (first === null || first === voidToken) localStorage.setItem(storageKey("token"), token);
}
