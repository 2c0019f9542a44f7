import { HOTBAR_SLOTS } from "./hotbar.ts";

/** It shares the engine's cascade layer, so any rule of a game's own wins over it. */
export const STYLE = `@layer keelstone.parts {
  .item-icon { display: inline-block; flex: none; width: 28px; aspect-ratio: 1; vertical-align: middle; }
  .item-icon > * { display: block; width: 100%; }
  .item-icon img { image-rendering: pixelated; }
  .slot .item-icon { position: absolute; inset: 14%; width: 72%; pointer-events: none; }
  .item-icon:not([data-shape="picture"]) { background: linear-gradient(135deg, #fff4, #0003), var(--color); }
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
    display: flex; justify-content: space-between; gap: 16px; padding: 2px 10px; border: 1px solid var(--ks-line);
    border-radius: var(--ks-radius); font-size: 13px; font-weight: 700; white-space: pre;
    background: linear-gradient(#fff2, #0000), linear-gradient(90deg, var(--ks-danger) var(--share), var(--ks-glass) 0);
  }
  .health bdi::first-letter, .effects p::first-letter, .kit-window p::first-letter { text-transform: uppercase; }
  .own-health { width: min(220px, 100%); }
  .target-health { min-width: 180px; }
  .effects { display: flex; flex-wrap: wrap; gap: 4px; font-size: 13px; }
  .key-hints { display: flex; gap: 10px; font-size: 13px; white-space: nowrap; }
  @media (width < 700px) { .key-hints { flex-direction: column; gap: 3px; } }
  .crosshair.hand {
    width: 26px; height: 28px; background: none; filter: drop-shadow(0 0 1px #000) drop-shadow(0 1px 1px #000);
  }
  .crosshair.hand::before {
    content: ""; position: absolute; inset: 0; background: #ffe9b0;
    clip-path: polygon(36% 100%, 2% 58%, 10% 48%, 26% 62%, 26% 10%, 39% 10%, 41% 46%, 45% 0, 58% 0, 59% 46%, 64% 7%, 77% 8%, 76% 50%, 84% 22%, 96% 25%, 90% 76%, 80% 100%);
  }
  .hurt { position: absolute; inset: 0; opacity: 0; background: radial-gradient(transparent 45%, #c01810b0); }
  .hit-number span { display: block; color: #ffd75c; font-size: 20px; font-weight: 800; text-shadow: 0 1px 3px #000; }
  .death { display: grid; place-content: center; gap: 8px; padding: 24px; background: #4a0c08a0; text-align: center; }
  .death h1 { font-size: 40px; }
  /* It shows round the edges of the menu too. */
  .screen .death { visibility: visible; }
  .speaker { color: #a9dcff; font-weight: 600; }
  .near .speaker { color: var(--ks-good); }
  .invitation {
    display: grid; grid-template-columns: 1fr 1fr; gap: 6px; max-width: min(260px, 48vw); padding: 10px;
    border-radius: var(--ks-radius); background: var(--ks-panel); font-size: 14px; pointer-events: auto;
  }
  .invitation p { grid-column: span 2; overflow-wrap: anywhere; }
  .invitation button { padding-inline: 8px; white-space: nowrap; }
  .invitation kbd { margin-right: 6px; }
  :is(.death, .invitation):empty, .piloting :is(.use-hint, .target-health), .hud:has(.death h1) :is(.crosshair, .use-hint, .target-health, .hotbar),
  [data-device="touch"] :is(.key-hints, .invitation kbd), [data-device="gamepad"] .key-hints :is(.chat, .escape),
  .hud:has(+ .windows .kit-window) .target-health { display: none; }

  .kit-window {
    --columns: 10; --shelf: calc(var(--columns) * (var(--ks-slot) + 4px) - 4px); display: flex; flex-direction: column; gap: 12px;
    padding-block: 12px 14px; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none;
  }
  .kit-window header { display: flex; align-items: center; gap: 12px; }
  .kit-window h1 { font-size: 20px; }
  .kit-window h2 { margin-bottom: 6px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .kit-window p { overflow-wrap: anywhere; }
  .kit-window small { display: block; }
  .kit-window input { width: 68px; padding: 4px 6px; }
  .kit-window .close { width: 38px; height: 34px; margin-right: -8px; padding: 0; border: 0; background: none; font-size: 24px; line-height: 1; }
  .refused { flex: 1; contain: inline-size; color: var(--ks-warning); font-size: 13px; text-align: center; }
  .refused p { animation: keelstone-fade 0.4s 3s forwards; }
  .sides { display: flex; gap: 24px; min-height: 0; margin: -4px; }
  .sides section { display: flex; flex-direction: column; gap: 12px; min-width: 0; padding: 4px; overflow: auto; scrollbar-width: thin; }
  .own, .chest-window .other { width: calc(var(--shelf) + 8px); }
  .other { width: 300px; }
  .bag-window .other { contain: size; }
  @media (height >= 560px) { .bag-window .other { min-height: 300px; } }
  .other:has(> :only-child:empty) { display: none; }
  .slots { display: grid; grid-template-columns: repeat(auto-fill, minmax(calc(var(--ks-slot) - 8px), var(--ks-slot))); gap: 4px; }
  :is(.own, .chest-window) .slots { grid-template-columns: repeat(var(--columns), 1fr); }
  .slots .slot { min-width: 0; background: var(--ks-well); }
  .slots .slot:has(.item-icon) { touch-action: none; }
  .slots .slot small { overflow: hidden; font-size: 10px; }
  .slots.bag .slot:nth-child(-n + ${HOTBAR_SLOTS}) { background: var(--ks-control); }
  .slot.lifted > * { opacity: 0.3; }
  .slot.dragged { position: fixed; top: 0; left: 0; width: 64px; border: 0; background: none; pointer-events: none; }
  .actions { display: flex; align-items: center; gap: 6px; }
  .actions .primary { flex: 1; }
  .selection { flex: none; flex-wrap: wrap; min-height: 50px; padding-top: 10px; border-top: 1px solid var(--ks-line); contain: inline-size; }
  .selection p { flex: 1 1 120px; }
  .kit-window .help { color: var(--ks-muted); font-size: 13px; }
  .rows { display: grid; align-content: start; gap: 4px; margin: 0; padding: 0; list-style: none; }
  .rows li { display: flex; align-items: center; gap: 8px; min-height: 38px; padding: 3px 4px 3px 8px; border-radius: var(--ks-radius); background: #ffffff0d; }
  .rows p { flex: 1; font-size: 14px; }
  .rows button { padding: 5px 10px; font-size: 14px; }
  .lacking > :not(button) { opacity: 0.55; }
  .offer { height: 132px; padding: 4px; overflow: auto; border-radius: var(--ks-radius); background: var(--ks-well); scrollbar-width: thin; }
  .offer .help { background: none; }
  .price {
    position: absolute; top: -3px; left: -2px; padding: 0 4px; border-radius: 6px; background: var(--ks-accent);
    color: var(--ks-on-accent); font-size: 10px; font-weight: 700;
  }
  .wares .slot:has(.item-icon) { touch-action: auto; }
  .deal { margin-top: 8px; }
  .verdict { margin-top: 10px; }
  .verdict + .help { margin-bottom: 8px; }
  .agreed { color: var(--ks-good); }
  @media (width < 900px), (height < 560px) { .kit-window { --ks-slot: 42px; } .sides { gap: 12px; } }
  @media (height < 450px) {
    .kit-window { --ks-slot: 40px; gap: 4px; padding-block: 4px 6px; }
    .chest-window { --ks-slot: 35px; }
    .sides section { gap: 6px; }
    .kit-window h2 { margin-bottom: 3px; }
    .selection { min-height: 44px; padding-top: 4px; }
    .offer { height: 86px; }
  }
  @media (width < 700px) and (orientation: portrait) {
    .kit-window { --columns: 8; width: 100%; gap: 6px; }
    .sides { flex-direction: column; overflow: auto; }
    .sides section, .chest-window .other { flex: none; width: auto; overflow: visible; }
    .bag-window .other { contain: none; }
    .selection { min-height: 64px; }
    .offer { height: 88px; }
  }
}`;
