import type { Endpoint, Link } from "./link.ts";

/** The part of a `MessagePort` that a link needs. Browsers' and Node's both have it. */
export interface Port {
  postMessage(message: Uint8Array | null): void;
  addEventListener(type: "message", listener: (event: unknown) => void): void;
  start(): void;
  close(): void;
}

/** Runs a server's connection or a client over a port. Ports do not report closing everywhere, so null says it. */
export function overPort<End extends Endpoint>(port: Port, open: (link: Link) => End): End {
  const end = open({
    send: (bytes) => port.postMessage(bytes),
    close() {
      port.postMessage(null);
      port.close();
    },
  });
  port.addEventListener("message", (event) => {
    const { data } = event as { data: unknown };
    if (data instanceof Uint8Array) end.receive(data);
    else {
      port.close();
      end.closed();
    }
  });
  port.start();
  return end;
}
