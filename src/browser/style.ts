import { HUD_STYLE } from "./style-hud.ts";
import { PANEL_STYLE } from "./style-panels.ts";

const BASE = `
  :root {
    --ks-font: ui-rounded, "Segoe UI", system-ui, sans-serif; --ks-text: #f4efe4; --ks-muted: #a9b4c4;
    --ks-accent: #f2b94b; --ks-on-accent: #241a05; --ks-good: #8fdc7f; --ks-warning: #ffd08a; --ks-danger: #d9483b;
    --ks-panel: #18212e; --ks-well: #0e141d; --ks-control: #2c394b; --ks-line: #ffffff1c; --ks-glass: #0e141db8;
    --ks-radius: 8px; --ks-shadow: 0 18px 50px #0008; --ks-backdrop: radial-gradient(at 50% 30%, #27405c, #0c121b);
    --ks-slot: 48px; --ks-edge: 12px; color-scheme: dark;
  }
  *, ::before, ::after { box-sizing: border-box; }
  body {
    margin: 0; overflow: hidden; overscroll-behavior: none; background: var(--ks-well); color: var(--ks-text);
    font: 15px/1.35 var(--ks-font); -webkit-tap-highlight-color: transparent; -webkit-text-size-adjust: 100%;
  }
  .view, .tags, .hud, .windows, .overlay { position: fixed; inset: 0; }
  .tags { isolation: isolate; pointer-events: none; user-select: none; }
  h1, h2, p, dl, dd { margin: 0; }
  h1 { font-size: 24px; line-height: 1.2; }
  h2 { color: var(--ks-muted); font-size: 12px; letter-spacing: 0.07em; text-transform: uppercase; }
  h1::first-letter { text-transform: uppercase; }
  small { color: var(--ks-muted); font-size: 12px; }
  button, input, select { color: inherit; font: inherit; touch-action: manipulation; }
  button, select, input:not([type="range"], [type="checkbox"], [type="radio"]) {
    padding: 7px 12px; border: 1px solid var(--ks-line); border-radius: var(--ks-radius); background: var(--ks-control);
  }
  input:not([type="range"], [type="checkbox"], [type="radio"]) { background: var(--ks-well); font-size: 16px; }
  input, progress { accent-color: var(--ks-accent); }
  button { cursor: pointer; }
  @media (hover: hover) { button:hover { filter: brightness(1.1); } }
  .primary { border-color: #ffffff40; background: var(--ks-accent); color: var(--ks-on-accent); font-weight: 700; }
  button[aria-disabled="true"] {
    border-color: var(--ks-line); background: none; color: var(--ks-muted); font-weight: 400; cursor: default; filter: none;
  }
  :focus-visible, [data-device="gamepad"] :focus { outline: 2px solid var(--ks-text); outline-offset: 1px; }
  [data-device="touch"] button:focus-visible { outline: 0; }
  kbd {
    display: inline-block; min-width: 1.7em; margin: 0 1px; padding: 0 5px; border: 1px solid #ffffff38;
    border-bottom-width: 2px; border-radius: 5px; background: var(--ks-control); color: var(--ks-text);
    font: 600 12px/1.5 var(--ks-font); text-align: center; text-shadow: none; white-space: nowrap;
  }
  .icon {
    width: 24px; height: 24px; fill: none; stroke: currentcolor; stroke-width: 2; stroke-linecap: round;
    stroke-linejoin: round;
  }
  kbd .icon { width: 16px; height: 16px; vertical-align: -4px; }
  .chip { padding: 3px 10px; border-radius: var(--ks-radius); background: var(--ks-glass); }
  .slot {
    position: relative; aspect-ratio: 1; padding: 0; border: 1px solid var(--ks-line); border-radius: var(--ks-radius);
    background: var(--ks-glass);
  }
  .slot.selected { border-color: var(--ks-accent); box-shadow: 0 0 0 2px var(--ks-accent); }
  .slot > :is(canvas, img) { position: absolute; inset: 14%; width: 72%; }
  .slot-key { position: absolute; top: 1px; left: 4px; color: var(--ks-muted); font-size: 10px; }
  :root:not([data-device="keyboard"]) .slot-key { display: none; }
  .count {
    position: absolute; right: 3px; bottom: 0; font-size: 11px; font-weight: 700; text-shadow: 0 0 2px #000, 0 1px 2px #000;
  }
  @keyframes keelstone-fade { to { opacity: 0; } }
  @keyframes keelstone-spin { to { rotate: 1turn; } }`;

/** It is all in one cascade layer, so any rule of a game's own wins over it, however little that rule's selector says. */
export const STYLE = `@layer keelstone {
  @layer base { ${BASE} }
  @layer parts { ${HUD_STYLE} ${PANEL_STYLE} }
  [hidden] { display: none; }
}`;
