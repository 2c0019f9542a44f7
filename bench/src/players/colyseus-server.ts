import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { liveBytes } from "../harness/memory.ts";
import { FieldRoom } from "./colyseus-room.ts";
import { answer, setting } from "./processes.ts";
import { TickMeter } from "./tick-meter.ts";
import type { ServerAnswers, Setting } from "./trial.ts";

// Our server sets this for itself. Without it the peer collects its whole heap twice a second, and holds only 25 players.
setFlagsFromString("--heap-growing-percent=1000");

const { seed } = setting<Setting>();
const meter = new TickMeter();
const http = createServer();
const transport = new WebSocketTransport({ server: http, perMessageDeflate: false });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("field", FieldRoom, { seed, onTick: () => meter.tick() });
await server.listen(0, "127.0.0.1");
await matchMaker.createRoom("field", {});
const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
answer<ServerAnswers>({ url: () => url, sample: () => meter.take(), liveBytes });
