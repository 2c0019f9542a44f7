import type { Endpoint, Link } from "../protocol/link.ts";

/** What every link of a page goes through. It counts what is sent, and can hold messages back to imitate distance. */
export class Wire {
  /** Added to each round trip. */
  lagMs = 0;
  bytesSent = 0;

  /** `open` gets the link as it is through the wire. Pass the result what arrives on the real one. */
  carry<End extends Endpoint>(link: Link, open: (link: Link) => End): Endpoint & { end: End } {
    const [up, down] = [this.lane(), this.lane()];
    const send = (bytes: Uint8Array): void => {
      const kept = bytes.slice();
      this.bytesSent += bytes.length;
      up(() => link.send(kept));
    };
    const end = open({ send, close: () => up(() => link.close()) });
    return { end, receive: (bytes) => down(() => end.receive(bytes)), closed: () => down(() => end.closed()) };
  }

  /** Messages keep their order when the lag changes: each timer delivers the oldest. */
  private lane(): (deliver: () => void) => void {
    const waiting: (() => void)[] = [];
    return (deliver) => {
      if (this.lagMs === 0 && waiting.length === 0) return deliver();
      waiting.push(deliver);
      setTimeout(() => waiting.shift()?.(), this.lagMs / 2);
    };
  }
}
