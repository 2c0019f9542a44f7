import { element } from "../element.ts";

const [WIDTH, HEIGHT] = [120, 24];
const COLORS = ["#4dc3ff", "#f2b94b"];

/** The last samples of one or two series, as bars. The second is drawn over the first. */
export class Graph {
  readonly element: HTMLElement;
  private readonly canvas = Object.assign(element("canvas", ""), { width: WIDTH, height: HEIGHT });
  private readonly figures: HTMLElement[];
  private readonly scale = element("small", "");
  private readonly samples: (readonly number[])[] = [];
  private readonly unit: string;
  private readonly leastScale: number;

  constructor(names: readonly string[], unit: string, leastScale: number) {
    this.unit = unit;
    this.leastScale = leastScale;
    this.figures = names.map(() => element("output", ""));
    const legend = names.map((name, index) => element("span", `series-${index}`, `${name} `, this.figures[index]));
    this.element = element("figure", "", element("figcaption", "", ...legend, this.scale), this.canvas);
  }

  add(...values: number[]): void {
    if (this.samples.push(values) > WIDTH) this.samples.shift();
  }

  /** The figures are the means of the newest samples. */
  draw(): void {
    const { samples, unit } = this;
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    const top = Math.max(this.leastScale, ...samples.flat());
    context.clearRect(0, 0, WIDTH, HEIGHT);
    this.scale.textContent = `0–${Math.ceil(top)} ${unit}`;
    for (const [series, figure] of this.figures.entries()) {
      context.fillStyle = COLORS[series];
      for (const [at, values] of samples.entries())
        context.fillRect(WIDTH - samples.length + at, HEIGHT, 1, (-HEIGHT * values[series]) / top);
      const recent = samples.slice(-8);
      figure.textContent = (recent.reduce((sum, values) => sum + values[series], 0) / (recent.length || 1)).toFixed(1);
    }
  }
}
