import type { WebGLRenderer } from "three";
import { TICK_MS } from "../../math/lattice.ts";
import { distance, type ReadonlyVec3 } from "../../math/vector.ts";
import type { ClientContext } from "../context.ts";
import { element } from "../element.ts";
import type { Wire } from "../wire.ts";
import { Graph } from "./graph.ts";
import { LastPick } from "./last-pick.ts";
import { Lines } from "./lines.ts";
import { Minds } from "./minds.ts";
import { COLORS, drawBody, drawColliders, drawIndexCells } from "./shapes.ts";
import { STYLE } from "./style.ts";

export interface Debugged {
  readonly context: ClientContext;
  readonly renderer: WebGLRenderer;
  readonly wire: Wire;
  readonly isDevelopment: boolean;
}

const REFRESH_MS = 250;
const MAX_LAG_MS = 1000;

function showPoint(point: ReadonlyVec3): string {
  return point.map((part) => part.toFixed(3)).join(" ");
}

function checkbox(checked: boolean): HTMLInputElement {
  return Object.assign(element("input", ""), { type: "checkbox", checked });
}

function lagSlider(wire: Wire): HTMLElement {
  const slider = Object.assign(element("input", ""), { type: "range", min: 0, max: MAX_LAG_MS, step: 10, value: 0 });
  const shown = element("span", "", "0 ms");
  slider.addEventListener("input", () => {
    wire.lagMs = slider.valueAsNumber;
    shown.textContent = `${slider.value} ms`;
  });
  return element("label", "", "Added latency", slider, shown);
}

/** A panel of figures and graphs, and lines in the picture. */
export class DebugOverlay {
  private readonly debugged: Debugged;
  private readonly element: HTMLElement;
  private readonly facts = element("dl", "");
  private readonly switches = {
    Figures: checkbox(true),
    Colliders: checkbox(true),
    "Index cells": checkbox(false),
    "Last pick": checkbox(true),
    Prediction: checkbox(true),
    "Paths and brains": checkbox(false),
  };
  private readonly graphs = {
    frame: new Graph(["frame", "script"], "ms", 34),
    traffic: new Graph(["in", "out"], "kB/s", 4),
    delay: new Graph(["input confirmed in"], "ms", 200),
  };
  /** What any player may draw stays behind walls, so that the overlay is no help in a fight. */
  private readonly solid = new Lines("debug lines", false);
  private readonly through = new Lines("debug lines through walls", true);
  private readonly pick: LastPick;
  private readonly minds: Minds;
  private last = { atMs: 0, bytesIn: 0, bytesOut: 0 };
  private frameMs = 0;

  constructor(debugged: Debugged) {
    const { context, wire, isDevelopment } = debugged;
    const switches = Object.entries(this.switches).map(([label, box]) => element("label", "", box, label));
    this.debugged = debugged;
    this.pick = new LastPick(context.client);
    this.minds = new Minds(context.client);
    this.element = element(
      "aside",
      "debug",
      this.facts,
      ...Object.values(this.graphs).map((graph) => graph.element),
      element("div", "debug-switches", ...switches),
      isDevelopment ? lagSlider(wire) : "",
    );
    this.element.ariaLabel = "Debug overlay";
    document.head.append(element("style", "", STYLE));
    context.onFrame((elapsedSeconds) => {
      this.frameMs = 1000 * elapsedSeconds;
      if (this.element.isConnected) this.draw();
    });
  }

  show(isShown: boolean): void {
    const { scene, hud } = this.debugged.context;
    if (isShown) {
      document.body.append(this.element);
      hud.element.before(this.minds.element);
      scene.add(this.solid.object, this.through.object);
      this.last = this.totals();
    } else {
      for (const part of [this.element, this.minds.element]) part.remove();
      scene.remove(this.solid.object, this.through.object);
    }
  }

  /** Called after each picture, with how long the page's own work on it took. */
  measure(workMs: number): void {
    const { graphs, last } = this;
    if (!this.element.isConnected) return;
    graphs.frame.add(this.frameMs, workMs);
    const now = this.totals();
    const elapsedMs = now.atMs - last.atMs;
    if (elapsedMs < REFRESH_MS) return;
    this.last = now;
    graphs.traffic.add((now.bytesIn - last.bytesIn) / elapsedMs, (now.bytesOut - last.bytesOut) / elapsedMs);
    graphs.delay.add(this.debugged.context.client.unconfirmedTicks * TICK_MS);
    for (const graph of Object.values(graphs)) graph.draw();
    this.writeFacts();
  }

  private totals(): DebugOverlay["last"] {
    const { context, wire } = this.debugged;
    return { atMs: performance.now(), bytesIn: context.client.stats.bytesReceived, bytesOut: wire.bytesSent };
  }

  private writeFacts(): void {
    const { context, renderer } = this.debugged;
    const { player, confirmedPosition, stats, world } = context.client;
    const { calls, triangles } = renderer.info.render;
    const [pick, verdict] = this.pick.describe();
    const facts = {
      predicted: showPoint(player.position),
      confirmed: showPoint(confirmedPosition),
      apart: `${distance(player.position, confirmedPosition).toFixed(3)}${player.hull ? `, on hull ${player.hull.id}` : ""}`,
      corrected: `${stats.corrections} times, last by ${stats.lastCorrectionBlocks.toFixed(3)}`,
      pick,
      verdict,
      world: `tick ${world.tick}, ${world.entities().length} entities`,
      drawn: `${calls} calls, ${triangles} triangles`,
    };
    this.facts.replaceChildren(
      ...Object.entries(facts).flatMap(([name, value]) => [
        element("dt", "", name),
        element("dd", `debug-${name}`, value),
      ]),
    );
  }

  private draw(): void {
    const { solid, through, switches } = this;
    const { client, camera } = this.debugged.context;
    for (const lines of [solid, through]) lines.begin(camera.position.toArray());
    this.element.classList.toggle("brief", !switches.Figures.checked);
    if (switches.Colliders.checked) drawColliders(solid, client);
    if (switches["Index cells"].checked) drawIndexCells(solid, client);
    if (switches["Last pick"].checked) this.pick.draw(through);
    if (switches.Prediction.checked) {
      drawBody(through, client, client.player, client.confirmedPosition, COLORS.confirmed);
      drawBody(through, client, client.player, client.pose().position, COLORS.predicted);
    }
    if (switches["Paths and brains"].checked) this.minds.draw(through, camera);
    else this.minds.clear();
    for (const lines of [solid, through]) lines.end();
  }
}
