export const STYLE = `@layer keelstone.parts {
  .debug, .debug-labels { position: fixed; font: 11px/1.35 ui-monospace, monospace; }
  .debug {
    top: 60px; right: 8px; display: grid; gap: 6px; width: min(300px, 100vw - 16px); max-height: calc(100dvh - 68px);
    padding: 8px 10px; overflow: auto; border-radius: var(--ks-radius); background: #0e141de0; scrollbar-width: thin;
  }
  .debug dl { display: grid; grid-template-columns: auto 1fr; gap: 0 8px; overflow-wrap: anywhere; }
  .debug.brief :is(dl, figure) { display: none; }
  .debug dt { color: var(--ks-muted); }
  .debug figure { margin: 0; }
  .debug figcaption { display: flex; gap: 10px; white-space: nowrap; }
  .debug figcaption small { margin-left: auto; font-size: 10px; }
  .debug canvas { display: block; width: 100%; height: 24px; background: #ffffff10; image-rendering: pixelated; }
  .debug .series-0 { color: #4dc3ff; }
  .debug .series-1 { color: #f2b94b; }
  .debug-switches { display: flex; flex-wrap: wrap; gap: 2px 10px; }
  .debug label { display: flex; align-items: center; gap: 4px; min-height: 20px; white-space: nowrap; }
  .debug input { margin: 0; }
  .debug [type="range"] { flex: 1; min-width: 0; }
  .debug-labels p { position: absolute; max-height: 1lh; padding: 0 6px; overflow: hidden; white-space: pre; }
  .debug-labels .aimed { z-index: 1; max-height: none; padding-block: 3px; background: var(--ks-well); }
  .debug-labels { inset: 0; pointer-events: none; }
  .debug-labels p::first-line { color: var(--ks-accent); }
  /* Where it would cover a phone's controls, touches pass through it. */
  @media (width < 900px), (height < 560px) {
    .debug { pointer-events: none; background: #0e141dd8; }
    .debug label { pointer-events: auto; }
    body:has(.overlay:not([hidden]), .windows > *) .debug { display: none; }
  }
  @media (height < 450px) {
    .debug { top: 8px; right: 50%; grid-template-columns: 1fr 1fr; gap: 2px 12px; width: 520px; margin-top: 48px; translate: 50%; }
    .debug dl { grid-row: span 3; }
    .debug canvas { height: 14px; }
  }
}`;
