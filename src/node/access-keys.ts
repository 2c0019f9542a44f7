import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { explain } from "./files.ts";

export const ADMIN_KEY_FILE = "admin.key";
const METRICS_KEY_FILE = "metrics.key";
const KEY = /^[!-~]{16,256}$/;

export interface AccessKeys {
  /** New on each start. It opens everything. */
  readonly admin: string;
  /** It lasts across restarts, and opens only the metrics. */
  readonly metrics: string;
}

function newKey(): string {
  return randomBytes(18).toString("base64url");
}

/** Keeps the keys in a world's folder, where only their owner can read them. */
export async function openKeys(folder: string): Promise<AccessKeys> {
  const admin = newKey();
  await writeFile(join(folder, ADMIN_KEY_FILE), `${admin}\n`, { mode: 0o600 });
  const path = join(folder, METRICS_KEY_FILE);
  await writeFile(path, `${newKey()}\n`, { mode: 0o600, flag: "wx" }).catch((error) => {
    if (error.code !== "EEXIST") throw error;
  });
  const text = await readFile(path, "utf8").catch((cause) => {
    throw new Error(`${METRICS_KEY_FILE}: ${explain(cause)}`, { cause });
  });
  const metrics = text.trim();
  if (KEY.test(metrics)) return { admin, metrics };
  throw new Error(`${METRICS_KEY_FILE} must be 16 to 256 ASCII characters with no spaces. Delete it to get a new key.`);
}

/** Where a request comes from says nothing, because a proxy on this machine makes every one local. */
export function presents({ headers }: IncomingMessage, key: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const [, given = ""] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
  return timingSafeEqual(digest(given), digest(key));
}
