export const BUDGET_MS = 1000 / 30;

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Strings among the children stay text. */
export function make(
  tag: string,
  { className = "", title = "", ...style }: Partial<CSSStyleDeclaration> & { className?: string; title?: string },
  ...children: (Node | string)[]
): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className }, title && { title });
  Object.assign(element.style, style);
  element.append(...children);
  return element;
}

export function percent(share: number): string {
  return `${100 * share}%`;
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(ms < 10 ? 2 : 1)} ms`;
}

const HUES: Record<string, number | undefined> = {
  ...{ arrivals: 95, hulls: 185, input: 150, physics: 275, events: 310, ground: 75 },
  ...{ history: 245, replication: 210, checkpoint: 335, generate: 95, read: 185, write: 335, collecting: 5 },
};

/** A game's own systems are in shades of amber. */
export function colourOf(name: string): string {
  const mixed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0);
  if (name === "sockets") return "hsl(215 14% 58%)";
  if (name.startsWith("systems.")) return `hsl(${22 + (mixed % 30)} 85% ${56 + (mixed % 17)}%)`;
  return `hsl(${HUES[name] ?? 100 + (mixed % 220)} 60% 66%)`;
}
