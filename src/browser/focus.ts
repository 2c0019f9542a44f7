export type Direction = readonly [right: number, down: number];

export const DIRECTIONS: Record<string, Direction | undefined> = {
  Left: [-1, 0],
  Right: [1, 0],
  Up: [0, -1],
  Down: [0, 1],
};

/** A control in line with the focus wins over one that is this many times nearer but off to the side. */
const SIDEWAYS_COST = 8;

function controlsIn(root: Element): HTMLElement[] {
  const all = root.querySelectorAll<HTMLElement>("button, input, select, textarea, a[href]");
  return [...all].filter((control) => !control.matches(":disabled") && control.getClientRects().length > 0);
}

/** Puts the focus on the first control of a panel, unless it is on one already. Returns whether it moved. */
export function enterFocus(root: Element): boolean {
  if (root.contains(document.activeElement)) return false;
  controlsIn(root)[0]?.focus();
  return true;
}

/** Moves the focus to the nearest control that way on the screen, so that it suits any layout. */
export function moveFocus(root: Element, [right, down]: Direction): void {
  if (enterFocus(root)) return;
  const from = (document.activeElement as Element).getBoundingClientRect();
  const scored = controlsIn(root).map((control) => {
    const to = control.getBoundingClientRect();
    const gapX = Math.max(to.left - from.right, from.left - to.right);
    const gapY = Math.max(to.top - from.bottom, from.top - to.bottom);
    const [x, y] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
    const [ahead, aside] = right === 0 ? [gapY, gapX] : [gapX, gapY];
    const isThatWay = right * x + down * y > 0 && ahead > -2;
    return {
      control,
      cost: isThatWay ? ahead + SIDEWAYS_COST * Math.max(0, aside) + Math.hypot(x, y) / 100 : Infinity,
    };
  });
  const [best] = scored.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  best?.control.focus();
}

/** Steps a slider or a number that has the focus. Returns whether one has. */
export function stepFocused(steps: number): boolean {
  const control = document.activeElement;
  if (!(control instanceof HTMLInputElement) || !["range", "number"].includes(control.type)) return false;
  const before = control.value;
  if (control.step === "any") control.valueAsNumber += steps;
  else control.stepUp(steps);
  if (control.value === before) return control.type === "range";
  for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  return true;
}
