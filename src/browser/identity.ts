import type { ClientOptions } from "../client/client.ts";

/** Worlds under different paths of one site share its storage. */
export function storageKey(name: string): string {
  return `keelstone:${name}:${new URL(".", location.href).pathname}`;
}

export function chosenName(): string | undefined {
  return new URLSearchParams(location.search).get("name") ?? undefined;
}

/** They leave the address at once, so that a link copied from it does not give them to its reader. */
function takeSecrets(): (string | undefined)[] {
  const given = new URLSearchParams(location.hash.slice(1));
  return ["admin", "credential"].map((name) => {
    const secret = given.get(name);
    if (secret !== null) {
      sessionStorage.setItem(storageKey(name), secret);
      history.replaceState(null, "", location.pathname + location.search);
    }
    return sessionStorage.getItem(storageKey(name)) ?? undefined;
  });
}

/** A tab insists on the character that it had. A new tab asks for the browser's, if nobody is playing it. */
export function recallIdentity(): ClientOptions & { credential: string | undefined } {
  const [adminKey, credential] = takeSecrets();
  const own = sessionStorage.getItem(storageKey("token"));
  const token = own ?? localStorage.getItem(storageKey("token")) ?? undefined;
  return { name: chosenName(), token, takeOver: own !== null, adminKey, credential };
}

/** The browser keeps its first character until the server says that its token is void. */
export function keepIdentity(token: string, voidToken: string | undefined): void {
  const first = localStorage.getItem(storageKey("token"));
  sessionStorage.setItem(storageKey("token"), token);
  if (first === null || first === voidToken) localStorage.setItem(storageKey("token"), token);
}
