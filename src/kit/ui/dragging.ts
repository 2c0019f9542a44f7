import { element } from "../../browser/index.ts";

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 8;

/** Lets a window's slots be dragged by mouse or finger. `lift` gives what to do when a slot is let go, if it can be dragged. */
export function allowDragging(
  root: HTMLElement,
  lift: (slot: HTMLElement) => ((onto: Element | null) => void) | undefined,
): void {
  root.addEventListener("pointerdown", (start) => {
    const slot = (start.target as Element).closest<HTMLElement>(".slot");
    const drop = slot && start.button === 0 && start.isPrimary && lift(slot);
    if (!drop) return;
    const ghost = element("div", "slot dragged", ...Array.from(slot.querySelectorAll(".item-icon"), copyOf));
    const listening = new AbortController();
    const listen = (name: "pointermove" | "pointerup" | "pointercancel", run: (event: PointerEvent) => void): void =>
      addEventListener(name, (event) => event.pointerId === start.pointerId && run(event), {
        signal: listening.signal,
      });

    function end(): void {
      listening.abort();
      ghost.remove();
      slot?.classList.remove("lifted");
    }

    listen("pointermove", ({ x, y }) => {
      if (!root.isConnected) return end();
      if (!ghost.isConnected && Math.hypot(x - start.x, y - start.y) < CLICK_PIXELS) return;
      // This also sends the click that ends a drag to the window, and not to a slot.
      root.setPointerCapture(start.pointerId);
      root.append(ghost);
      slot.classList.add("lifted");
      ghost.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    });
    listen("pointerup", ({ x, y }) => {
      if (ghost.isConnected) drop(document.elementFromPoint(x, y));
      end();
    });
    listen("pointercancel", end);
  });
}

/** A canvas is cloned without its picture. */
function copyOf(icon: Element): Node {
  const copy = icon.cloneNode(true) as Element;
  const canvas = icon.querySelector("canvas");
  if (canvas) copy.querySelector("canvas")?.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy;
}
