import { Swarm } from "keelstone/testing";
import { TICK_MS } from "./arena.ts";

/** Bots on a rig's server, each a tick away from it. */
export function swarmOn(rig, game, options) {
  const inFlight = [];
  let nowMs = 0;
  const linkTo = (end) => ({
    send: (bytes) => inFlight.push(() => end().receive(bytes)),
    close: () => inFlight.push(() => end().closed()),
  });
  const dial = (attach) => {
    const serverEnd = rig.server.connect(linkTo(() => botEnd));
    const botEnd = attach(linkTo(() => serverEnd));
  };
  const swarm = new Swarm(game, { dial, now: () => nowMs }, options);
  const step = (ticks) => {
    for (let left = ticks; left > 0; left--) {
      nowMs += TICK_MS;
      swarm.advance();
      for (const deliver of inFlight.splice(0)) deliver();
      rig.step();
    }
  };
  return { swarm, step };
}
