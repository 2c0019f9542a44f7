import { randomBytes } from "node:crypto";
import { defineGame, type Entity, flat, type Game, Random, TICKS_PER_SECOND, type Vec3 } from "keelstone";
import { Server, terrainGenerator } from "keelstone/server";
import { WALKER } from "../workloads/walker.ts";
import { ENTITY_COUNT, FIELD_BLOCKS, type TraceName, VIEW_BLOCKS, VIEWER_COUNT } from "./trace.ts";
import { Viewer } from "./viewer.ts";
import { play, steer, TOP_PACE, Wanderer } from "./wanderer.ts";

const TERRAIN_VIEW_BLOCKS = 32;
const MARGIN_BLOCKS = 16;
const TICK_MS = 1000 / TICKS_PER_SECOND;
const QUIET_TICKS = 10;
const MAX_JOIN_TICKS = 1000;

/** Nothing pushes, because the traces say how everything moves. */
function defineField(): Game {
  const size = [WALKER.width, WALKER.height] as const;
  return defineGame({
    blocks: { stone: { color: "#888888" } },
    terrain: flat({ block: "stone" }),
    entities: {
      player: { size, movement: { pushes: false, speed: TOP_PACE * WALKER.speed } },
      walker: { size, movement: { pushes: false } },
    },
    view: { terrain: TERRAIN_VIEW_BLOCKS, entities: VIEW_BLOCKS },
  }) as unknown as Game;
}

/** A server and its clients on flat ground, with every entity moving as a trace says. Players move by real inputs. */
export class Session {
  readonly server: Server;
  readonly viewers: readonly Viewer[];
  /** On the server, in the order that the trace numbers them. */
  readonly entities: readonly Entity[];
  private readonly wanderers: readonly Wanderer[];

  static async open(trace: TraceName, seed: number): Promise<Session> {
    const game = defineField();
    const generate = terrainGenerator(game);
    const server = await Server.open(game, {
      seed,
      secret: randomBytes(32),
      jobs: { generate: (request, done) => done(generate(request)) },
      onError(error) {
        throw error;
      },
    });
    return new Session(game, server, trace, new Random(seed));
  }

  private constructor(game: Game, server: Server, trace: TraceName, random: Random) {
    const anywhere = (): Vec3 => [random.between(0, FIELD_BLOCKS), 0, random.between(0, FIELD_BLOCKS)];
    this.server = server;
    const { world } = this.server;
    const far = FIELD_BLOCKS + MARGIN_BLOCKS;
    world.keepLoaded("field", [-MARGIN_BLOCKS, -1, -MARGIN_BLOCKS], [far, 0, far]);
    this.viewers = Array.from({ length: VIEWER_COUNT }, () => new Viewer(game, this.server, anywhere()));
    this.awaitTerrain();
    const walkers = Array.from({ length: ENTITY_COUNT - VIEWER_COUNT }, () =>
      world.spawn("walker", { at: anywhere() }),
    );
    this.entities = [...world.players(), ...walkers];
    this.wanderers = this.entities.map(() => new Wanderer(trace, random));
  }

  /** Everything in a tick that comes before `server.replicate`. */
  simulate(): void {
    for (const [number, entity] of this.entities.entries()) {
      const wanderer = this.wanderers[number];
      wanderer.decide(entity.position);
      if (number < VIEWER_COUNT) play(this.viewers[number].client, wanderer);
      else steer(entity, wanderer);
    }
    this.sendInputs();
    this.server.simulate();
  }

  /** Everything in a tick that comes after it. */
  deliver(): void {
    this.server.checkpoint();
    for (const viewer of this.viewers) viewer.deliverToClient();
  }

  private sendInputs(): void {
    for (const viewer of this.viewers) {
      viewer.client.advance(TICK_MS);
      viewer.deliverToServer();
    }
  }

  /** Steps until everyone is playing and no chunk has arrived for a while. */
  private awaitTerrain(): void {
    const { server, viewers } = this;
    let busyTick = 0;
    const noteBusy = (): void => {
      busyTick = server.world.tick;
    };
    const stops = viewers.map(({ client }) => client.on("blocks", noteBusy));
    while (server.world.tick < busyTick + QUIET_TICKS) {
      if (server.world.tick === MAX_JOIN_TICKS) throw new Error(`The clients did not load in ${MAX_JOIN_TICKS} ticks.`);
      this.sendInputs();
      server.simulate();
      server.replicate();
      this.deliver();
      if (viewers.some(({ client }) => client.status !== "playing")) noteBusy();
    }
    for (const stop of stops) stop();
  }
}
