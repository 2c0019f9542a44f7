/** It is in a cascade layer, so any rule of a game's own wins over it. */
export const STYLE = `@layer keelstone {
  body { margin: 0; overflow: hidden; background: #cfe3f2; color: #fff; font: 15px/1.4 system-ui, sans-serif; }
  .view, .tags, .hud, .windows, .overlay { position: fixed; inset: 0; }
  .tags, .hud { pointer-events: none; user-select: none; }
  .tags { isolation: isolate; }
  .windows { display: grid; place-items: center; pointer-events: none; }
  .windows > * { pointer-events: auto; }
  .link-state { position: absolute; top: 12px; left: 50%; translate: -50%; color: #ffd9a0; }
  .link-state:empty { display: none; }
  .link-state, .name-tag, .notices p, .refusal p, .command-line, .helm-hint {
    margin: 0; padding: 2px 8px; border-radius: 4px; background: #10141cb0;
  }
  .name-tag { font-size: 13px; white-space: pre; overflow: hidden; }

  .crosshair {
    position: absolute; inset: 0; width: 18px; height: 18px; margin: auto; filter: drop-shadow(0 0 1px #000);
    background: linear-gradient(#fff 0 0) center / 2px 100% no-repeat,
      linear-gradient(#fff 0 0) center / 100% 2px no-repeat;
  }
  .refusal { position: absolute; top: calc(50% + 32px); width: 100%; display: grid; justify-items: center; }
  .refusal p { color: #ffd9a0; animation: keelstone-fade 0.4s 1.6s forwards; }
  .refusal p::first-letter, dt::first-letter, .hotbar-label::first-letter, h1::first-letter {
    text-transform: uppercase;
  }
  .helm-hint { position: absolute; bottom: 30%; left: 50%; translate: -50%; white-space: pre; }
  .piloting .helm-hint { bottom: 24px; }
  .helm-hint:empty, .piloting .crosshair, .piloting .hotbar { display: none; }
  .messages { position: absolute; left: 12px; bottom: 104px; width: min(640px, 100% - 24px); }
  .notices { display: grid; justify-items: start; gap: 2px; }
  .notices p { white-space: pre-wrap; overflow-wrap: anywhere; animation: keelstone-fade 1s 10s forwards; }
  .messages:focus-within p { opacity: 1 !important; }
  .command-line {
    box-sizing: border-box; width: 100%; margin-top: 4px; padding: 6px 8px; border: 0; outline: 1px solid #fff8;
    color: inherit; font: inherit;
  }
  @keyframes keelstone-fade { to { opacity: 0; } }

  .hotbar { position: absolute; bottom: 12px; width: 100%; text-align: center; }
  .hotbar-label { min-height: 1.4em; margin-bottom: 6px; font-weight: 600; text-shadow: 0 1px 3px #000; }
  .hotbar-slots { display: flex; justify-content: center; gap: 4px; }
  .slot { position: relative; width: min(52px, 8.5vw); aspect-ratio: 1; border-radius: 6px; background: #10141ca0; }
  .slot.selected { outline: 2px solid #fff; background: #39445ac0; }
  .slot canvas { position: absolute; inset: 14%; width: 72%; }
  .slot > span { position: absolute; top: 1px; left: 4px; font-size: 11px; opacity: 0.8; }
  .slot > .count { inset: auto 4px 0 auto; font-size: 12px; font-weight: 700; opacity: 1; text-shadow: 0 1px 2px #000; }

  .overlay { display: grid; place-items: center; overflow: auto; background: #10141c50; }
  .overlay[hidden] { display: none; }
  .panel { max-width: 380px; padding: 20px 32px; border-radius: 12px; background: #151a24ee; text-align: center; }
  .panel h1 { margin: 0 0 12px; font-size: 24px; }
  .panel dl { display: grid; grid-template-columns: auto auto; gap: 5px 40px; margin: 0 0 18px; }
  .panel dt { text-align: left; color: #c6cedd; }
  .panel dd { margin: 0; text-align: right; }
  .panel kbd { margin-left: 4px; padding: 2px 7px; border-radius: 4px; background: #343d50; font: 13px system-ui; }
  .panel button {
    width: 100%; padding: 10px; border: 0; border-radius: 6px; outline-offset: 2px; background: #3d7d2f;
    color: inherit; font: inherit; font-weight: 600; cursor: pointer;
  }
  .panel .hint { margin: 8px 0 0; color: #ffd9a0; }
  .panel p { overflow-wrap: anywhere; }
  .creation { display: grid; gap: 12px; width: min(380px, 100vw - 80px); text-align: left; color-scheme: dark; }
  .creation h1 { margin: 0; text-align: center; }
  .creation .hint { margin: 0; text-align: center; }
  .creation .hint:empty { display: none; }
  .creation fieldset { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; padding: 0; border: 0; }
  .creation legend, .field span { display: block; margin-bottom: 4px; padding: 0; color: #c6cedd; }
  .creation legend, .field span, .option { text-transform: capitalize; }
  .field input:not([type="checkbox"]) {
    box-sizing: border-box; width: 100%; padding: 8px; border: 0; border-radius: 6px; background: #343d50; font: inherit;
  }
  .option {
    position: relative; display: flex; flex: 1; align-items: center; justify-content: center; gap: 6px; padding: 6px 8px;
    border: 2px solid transparent; border-radius: 6px; background: #262e3e;
  }
  .option input { position: absolute; inset: 0; z-index: 1; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
  .option:has(:checked) { border-color: #fff; background: #39445a; }
  .option:has(:focus-visible) { outline: 2px solid #7cc36b; }
  .world-tools { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; margin-top: 8px; }
  .world-tools button { padding: 7px 10px; background: #343d50; font-weight: 400; }
  .banner { position: fixed; inset: 0 0 auto; margin: 0; padding: 8px 16px; background: #9c2b1e; text-align: center; }
  .overlay:has(+ .banner:not(:empty)) { padding-top: 44px; }
  .banner:empty { display: none; }

  .replay-bar, .replay-notes { position: fixed; margin: 0; padding: 8px 12px; background: #151a24e6; }
  .replay-bar { inset: auto 0 0; display: grid; gap: 6px; color-scheme: dark; }
  .replay-bar input { margin: 0; accent-color: #7cc36b; }
  .replay-bar small { color: #c6cedd; }
  .replay-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; font-variant-numeric: tabular-nums; }
  .replay-row :is(button, select) {
    min-width: 72px; padding: 5px 12px; border: 0; border-radius: 6px; background: #343d50; color: inherit; font: inherit;
  }
  .replay-row select { margin-right: 6px; }
  .replay-tick { margin: 0 8px; }
  .replay-verdict { flex: 1 0 auto; color: #c6cedd; }
  .replay-notes {
    inset: 0 0 auto; max-height: 30%; overflow: auto; color: #ffd9a0; white-space: pre-wrap; overflow-wrap: anywhere;
  }
  .replay-notes:empty { display: none; }
}`;
