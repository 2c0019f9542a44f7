import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";

/** Connections that the system holds until they are accepted. After a restart, all players come back at once. */
const BACKLOG = 4096;

const CAUSES: Record<string, string> = {
  EADDRINUSE: "that port is in use. Choose another with --port.",
  EACCES: "this user may not open that port. Choose one above 1023 with --port.",
  EADDRNOTAVAIL: "this machine does not have that address.",
  ENOTFOUND: "there is no such host.",
};

/** Starts listening, and returns the address of the page as this machine reaches it. */
export async function listen(http: Server, port: number, host: string): Promise<string> {
  await once(http.listen(port, host, BACKLOG), "listening").catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`cannot listen on ${host} port ${port}: ${CAUSES[cause.code ?? ""] ?? cause.message}`, { cause });
  });
  const { address, port: chosen } = http.address() as AddressInfo;
  const own = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : address;
  return `http://${isIPv6(own) ? `[${own}]` : own}:${chosen}/`;
}
