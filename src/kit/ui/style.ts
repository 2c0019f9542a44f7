import { HOTBAR_SLOTS } from "./hotbar.ts";

/** It shares the engine's cascade layer, so any rule of a game's own wins over it. */
export const STYLE = `@layer keelstone {
  :root {
    --kit-panel: #151a24f2; --kit-well: #262e3e; --kit-control: #343d50; --kit-accent: #3d7d2f; --kit-muted: #aab4c6;
    --kit-health: #c8453a; --kit-slot: clamp(22px, 4.1vw, 46px);
  }

  .item-icon { display: inline-block; flex: none; width: 28px; aspect-ratio: 1; vertical-align: middle; }
  .item-icon canvas { display: block; width: 100%; }
  .slot .item-icon { position: absolute; inset: 14%; width: 72%; }
  .slot .item-icon canvas { position: static; width: 100%; }
  .item-icon:not([data-shape="block"]) { background: linear-gradient(135deg, #fff4, #0003), var(--color); }
  [data-shape="thing"] { clip-path: polygon(30% 16%, 62% 12%, 86% 32%, 90% 62%, 70% 86%, 32% 88%, 10% 66%, 12% 36%); }
  [data-shape="melee"] {
    clip-path: polygon(2% 2%, 22% 6%, 68% 54%, 80% 42%, 88% 50%, 76% 66%, 98% 88%, 88% 98%, 66% 76%, 50% 88%, 42% 80%, 54% 68%, 6% 22%);
  }
  [data-shape="hitscan"] {
    clip-path: polygon(0 28%, 78% 28%, 82% 20%, 88% 28%, 100% 82%, 76% 86%, 68% 58%, 48% 58%, 44% 46%, 0 46%);
  }
  [data-shape="projectile"] {
    clip-path: polygon(evenodd, 4% 96%, 4% 52%, 18% 18%, 52% 4%, 96% 4%, 4% 96%, 14% 80%, 80% 14%, 54% 16%, 28% 28%, 16% 54%, 14% 80%);
  }
  [data-shape="ammo"] {
    clip-path: polygon(4% 4%, 38% 12%, 28% 22%, 72% 66%, 86% 66%, 98% 80%, 84% 84%, 80% 98%, 66% 86%, 66% 72%, 22% 28%, 12% 38%);
  }
  [data-shape="worn"] {
    clip-path: polygon(2% 22%, 32% 8%, 42% 20%, 58% 20%, 68% 8%, 98% 22%, 90% 46%, 76% 42%, 76% 92%, 24% 92%, 24% 42%, 10% 46%);
  }
  [data-shape="food"] { clip-path: inset(26% 4% 20% round 50% 50% 22% 22%); }
  [data-shape="potion"] {
    clip-path: polygon(34% 4%, 66% 4%, 66% 14%, 60% 14%, 60% 38%, 86% 74%, 78% 96%, 22% 96%, 14% 74%, 40% 38%, 40% 14%, 34% 14%);
  }
  .swatch { flex: none; width: 16px; height: 16px; border-radius: 50%; }
  .start { display: grid; gap: 4px; justify-items: center; }
  .start .item-icon { width: 24px; }

  .health {
    display: flex; justify-content: space-between; gap: 16px; padding: 1px 8px; border-radius: 6px; font-size: 13px;
    background: linear-gradient(90deg, var(--kit-health) var(--share), #10141cb0 0); font-weight: 600; white-space: pre;
  }
  .health bdi::first-letter, .effects p::first-letter, .kit-window :is(h2, p)::first-letter { text-transform: uppercase; }
  .own-health { position: absolute; top: 12px; left: 12px; width: min(220px, 28vw); }
  .target-health { position: absolute; top: 44px; left: 50%; translate: -50%; min-width: 180px; }
  .effects { position: absolute; top: 38px; left: 12px; display: grid; justify-items: start; gap: 2px; }
  .effects p, .use-hint, .key-hints { margin: 0; padding: 2px 8px; border-radius: 4px; background: #10141cb0; }
  .effects p, .key-hints { font-size: 13px; white-space: pre; }
  .key-hints { position: absolute; top: 12px; right: 12px; }
  .use-hint { position: absolute; top: calc(50% + 64px); left: 50%; translate: -50%; }
  .crosshair.hand {
    width: 26px; height: 28px; background: none; filter: drop-shadow(0 0 1px #000) drop-shadow(0 1px 1px #000);
  }
  .crosshair.hand::before {
    content: ""; position: absolute; inset: 0; background: #ffe9b0;
    clip-path: polygon(36% 100%, 2% 58%, 10% 48%, 26% 62%, 26% 10%, 39% 10%, 41% 46%, 45% 0, 58% 0, 59% 46%, 64% 7%, 77% 8%, 76% 50%, 84% 22%, 96% 25%, 90% 76%, 80% 100%);
  }
  .held { position: absolute; right: 10%; bottom: 8%; transform-origin: 100% 100%; filter: drop-shadow(0 2px 3px #0008); }
  .held .item-icon { width: 24vmin; }
  .hurt { position: absolute; inset: 0; opacity: 0; background: radial-gradient(transparent 45%, #c01810b0); }
  .hit-number span { display: block; color: #ffd75c; font-size: 20px; font-weight: 800; text-shadow: 0 1px 3px #000; }
  .death { position: absolute; inset: 0; display: grid; place-content: center; background: #4a0c08a0; text-align: center; }
  .death h1 { margin: 0; font-size: 40px; }
  .speaker { color: #a9dcff; font-weight: 600; }
  .near .speaker { color: #b9eba8; }
  .invitation {
    position: absolute; top: 52px; right: 12px; display: grid; grid-template-columns: 1fr 1fr; gap: 6px; max-width: 260px;
    padding: 10px 12px; border-radius: 12px; background: var(--kit-panel); pointer-events: auto;
  }
  .invitation p { grid-column: span 2; margin: 0; overflow-wrap: anywhere; }
  :is(.use-hint, .death, .invitation):empty, .piloting :is(.held, .use-hint, .target-health),
  .hud:has(.death h1) :is(.crosshair, .use-hint, .target-health),
  .hud:has(+ .windows .kit-window) :is(.crosshair, .use-hint, .refusal, .target-health, .held) { display: none; }

  .kit-window {
    position: relative; display: flex; gap: 24px; box-sizing: border-box; max-width: 100vw; max-height: 100vh;
    padding: 16px 20px 28px; overflow: auto; border-radius: 12px; background: var(--kit-panel); color-scheme: dark;
    user-select: none;
  }
  .kit-window section { display: grid; flex: none; align-content: start; gap: 12px; }
  .kit-window .own, .chest-window .other { width: calc(10 * var(--kit-slot) + 36px); }
  :is(.bag-window, .loot-window, .trade-window) .other { width: clamp(180px, 30vw, 300px); }
  .kit-window .other:has(> :only-child:empty) { display: none; }
  .kit-window h2 { margin: 0 24px 6px 0; overflow: hidden; font-size: 15px; text-overflow: ellipsis; white-space: nowrap; }
  .kit-window p { margin: 0; overflow-wrap: anywhere; }
  .kit-window small { display: block; color: var(--kit-muted); font-size: 12px; }
  .kit-window .help { color: var(--kit-muted); font-size: 13px; }
  :where(.kit-window, .invitation) :where(button, input) {
    padding: 6px 10px; border: 0; border-radius: 6px; background: var(--kit-control); color: inherit; font: inherit;
  }
  :where(.kit-window, .invitation) button { cursor: pointer; }
  .kit-window input { width: 52px; }
  .kit-window button:hover { filter: brightness(1.25); }
  .kit-window :focus-visible { outline: 2px solid #7cc36b; }
  .kit-window .primary { flex: 1; background: var(--kit-accent); font-weight: 600; }
  .kit-window button[aria-disabled="true"] { opacity: 0.45; cursor: default; filter: none; }
  .kit-window .close { position: absolute; top: 8px; right: 8px; padding: 0 8px; background: none; font-size: 22px; }
  .slots { display: flex; flex-wrap: wrap; gap: 4px; }
  .kit-window .slot { width: var(--kit-slot); padding: 0; background: var(--kit-well); }
  .kit-window .bag .slot:nth-child(-n + ${HOTBAR_SLOTS}) { margin-bottom: 4px; background: var(--kit-control); }
  .kit-window .slot.selected { outline: 2px solid #fff; }
  .kit-window .actions { display: flex; align-items: center; gap: 6px; min-height: 40px; }
  .kit-window .selection { flex-wrap: wrap; }
  .selection p, .rows p { flex: 1; }
  .rows { display: grid; align-content: start; gap: 4px; margin: 0; padding: 0; overflow: auto; list-style: none; }
  .rows li { display: flex; align-items: center; gap: 8px; padding: 3px 8px; border-radius: 6px; background: var(--kit-well); }
  .recipes { max-height: 340px; }
  .lacking > :not(button) { opacity: 0.55; }
  .offer { height: 124px; padding: 4px; border-radius: 8px; background: #0c1018; }
  .offer li { min-height: 33px; }
  .offer .help { background: none; }
  .kit-window .verdict { margin-top: 12px; }
  .verdict + .help { margin-bottom: 8px; }
  .agreed { color: #9be085; }
  .refused { position: absolute; inset: auto 0 4px; color: #ffd9a0; text-align: center; }
  .refused p { animation: keelstone-fade 0.4s 3s forwards; }
}`;
