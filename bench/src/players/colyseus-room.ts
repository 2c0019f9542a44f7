import { type Client, Room } from "@colyseus/core";
import { Encoder, type SchemaType, StateView, schema, t } from "@colyseus/schema";
import { Random, TICKS_PER_SECOND } from "keelstone";
import { ENTITY_COUNT, FIELD_BLOCKS, VIEW_BLOCKS } from "../wire/trace.ts";
import { Wanderer } from "../wire/wanderer.ts";
import { WALKER } from "../workloads/walker.ts";

const CELL_BLOCKS = 32;
const SIDE_CELLS = Math.ceil(FIELD_BLOCKS / CELL_BLOCKS);
/** As our server does, it chooses a player's cells again after this far, with this to spare, and lets them linger. */
const SLACK_BLOCKS = 2;
const LINGER_BLOCKS = 3;
const JUMP_SPEED = 8.4;

const Body = schema({ x: t.float32(), y: t.float32(), z: t.float32(), yaw: t.float32() }, "Body");
const State = schema({ bodies: t.map(Body).view() }, "State");
const Input = schema({ yaw: t.float32(), pace: t.float32(), jumps: t.boolean() }, "Input");

export type FieldState = SchemaType<typeof State>;
export type FieldInput = SchemaType<typeof Input>;

interface Cell {
  readonly x: number;
  readonly z: number;
  readonly movers: Set<Mover>;
  readonly views: Set<StateView>;
}

interface Mover {
  readonly key: string;
  readonly body: SchemaType<typeof Body>;
  cell: Cell;
  rise: number;
}

interface Player {
  readonly mover: Mover;
  readonly view: StateView;
  from: [x: number, z: number];
}

/** Room for the largest patch, so that the encoder never has to start again. */
Encoder.BUFFER_SIZE = 4 * 1024 * 1024;

/**
 * The same field with no collision, pushing, terrain, saving or recording. Each player has a `StateView` of the cells
 * that ours would send, and it is touched only when a body or the player changes cell.
 */
export class FieldRoom extends Room<{ state: FieldState; input: FieldInput }> {
  override state = new State();
  override inputs = this.defineInput(Input);
  override autoDispose = false;
  private random!: Random;
  private readonly players = new Map<string, Player>();
  private readonly walkers: { mover: Mover; wanderer: Wanderer }[] = [];
  private readonly cells: Cell[] = Array.from({ length: SIDE_CELLS * SIDE_CELLS }, (_, index) => ({
    x: CELL_BLOCKS * (index % SIDE_CELLS),
    z: CELL_BLOCKS * Math.floor(index / SIDE_CELLS),
    movers: new Set(),
    views: new Set(),
  }));

  override onCreate({ seed, onTick }: { seed: number; onTick(): void }): void {
    this.random = new Random(seed);
    for (let index = 0; index < ENTITY_COUNT; index++)
      this.walkers.push({ mover: this.spawn(index.toString(36)), wanderer: new Wanderer("hard", this.random) });
    this.setFixedTimestep(() => {
      onTick();
      this.step();
      this.broadcastPatch();
    }, TICKS_PER_SECOND);
    this.patchRate = null;
  }

  override onJoin(client: Client): void {
    const replaced = this.walkers.pop()?.mover;
    if (replaced) {
      replaced.cell.movers.delete(replaced);
      this.state.bodies.delete(replaced.key);
    }
    client.view = new StateView();
    const player: Player = { mover: this.spawn(client.sessionId), view: client.view, from: [Infinity, Infinity] };
    this.players.set(client.sessionId, player);
    this.follow(player);
  }

  private step(): void {
    for (const { mover, wanderer } of this.walkers) {
      wanderer.decide([mover.body.x, mover.body.y, mover.body.z]);
      this.move(mover, wanderer);
    }
    for (const [id, player] of this.players) {
      for (const input of this.inputs.get(id)) this.move(player.mover, input);
      this.follow(player);
    }
  }

  private spawn(key: string): Mover {
    const [x, z] = [0, 1].map(() => this.random.between(0, FIELD_BLOCKS));
    const mover = { key, body: new Body({ x, y: 0, z, yaw: 0 }), cell: this.cellAt(x, z), rise: 0 };
    this.state.bodies.set(key, mover.body);
    mover.cell.movers.add(mover);
    for (const view of mover.cell.views) view.add(mover.body);
    return mover;
  }

  private cellAt(x: number, z: number): Cell {
    return this.cells[Math.max(x >> 5, 0) + SIDE_CELLS * Math.max(z >> 5, 0)];
  }

  private move(mover: Mover, { yaw, pace, jumps }: { yaw: number; pace: number; jumps: boolean }): void {
    const { body, cell: old } = mover;
    const step = (pace * WALKER.speed) / TICKS_PER_SECOND;
    mover.rise = body.y > 0 ? mover.rise - WALKER.gravity / TICKS_PER_SECOND : jumps ? JUMP_SPEED : 0;
    body.x -= Math.sin(yaw) * step;
    body.y = Math.max(0, body.y + mover.rise / TICKS_PER_SECOND);
    body.z -= Math.cos(yaw) * step;
    body.yaw = yaw;
    const cell = this.cellAt(body.x, body.z);
    if (cell === old) return;
    mover.cell = cell;
    old.movers.delete(mover);
    cell.movers.add(mover);
    for (const view of old.views) if (!cell.views.has(view)) view.remove(body);
    for (const view of cell.views) if (!old.views.has(view)) view.add(body);
  }

  private follow(player: Player): void {
    const { view, from } = player;
    const { x, z } = player.mover.body;
    if (Math.hypot(x - from[0], z - from[1]) < SLACK_BLOCKS) return;
    player.from = [x, z];
    const gap = (at: number, low: number): number => Math.max(low - at, 0, at - low - CELL_BLOCKS);
    for (const cell of this.cells) {
      const isHeld = cell.views.has(view);
      const reach = VIEW_BLOCKS + SLACK_BLOCKS + (isHeld ? LINGER_BLOCKS : 0);
      if (isHeld === gap(x, cell.x) ** 2 + gap(z, cell.z) ** 2 <= reach ** 2) continue;
      cell.views[isHeld ? "delete" : "add"](view);
      for (const { body } of cell.movers) view[isHeld ? "remove" : "add"](body);
    }
  }
}
