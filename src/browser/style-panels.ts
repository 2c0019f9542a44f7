export const PANEL_STYLE = `
  .overlay, .windows { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: center; padding: 8px; }
  .overlay, .windows:not(:empty) { background: #0a0f1680; }
  .windows:empty { display: none; }
  .overlay:not([data-state="inviting"]) { background: var(--ks-backdrop); }
  .hud:has(~ .overlay:not([hidden]), ~ .windows:not(:empty)) :is(.screen, .centre, .top-right) { visibility: hidden; }
  @media (width < 900px), (height < 560px) {
    .hud:has(~ .overlay:not([hidden]), ~ .windows:not(:empty)) { visibility: hidden; }
    .link-state { visibility: visible; }
  }
  .panel, .window {
    max-width: 100%; max-height: 100%; padding: 20px 24px; overflow: auto; border: 1px solid var(--ks-line);
    border-radius: calc(2 * var(--ks-radius)); background: var(--ks-panel); box-shadow: var(--ks-shadow);
  }
  .panel { display: flex; flex-direction: column; }
  .panel p { overflow-wrap: anywhere; }
  .pause, .settings { display: flex; flex-direction: column; gap: 14px; width: 600px; max-width: 100%; min-height: 0; }
  .panel-body { min-height: 0; margin: -4px -8px; padding: 4px 8px; overflow: auto; scrollbar-width: thin; }
  .panel :is(header, footer) { display: flex; align-items: center; gap: 8px; }
  .panel :is(footer, .ending, .creation) > button { min-height: 42px; padding-inline: 20px; }
  .pause .primary, .settings h1, .settings .hint { flex: 1; }
  .hint { color: var(--ks-warning); font-size: 13px; }
  :is(.pause, .creation, .tools) .hint:empty, .tools:empty { position: absolute; }
  .control-list { columns: 240px; column-gap: 32px; }
  .control-list div {
    display: flex; align-items: center; justify-content: space-between; gap: 12px; padding: 5px 0;
    border-bottom: 1px solid var(--ks-line); break-inside: avoid;
  }
  .control-list dd { flex: none; }
  .control-list dt::first-letter, .bindings p::first-letter { text-transform: uppercase; }
  .world-tools { display: grid; grid-template-columns: repeat(auto-fit, minmax(128px, 1fr)); gap: 6px; font-size: 13px; }
  .world-tools button { padding-inline: 4px; }
  .panel > .tools, .tools .hint { margin-top: 10px; }

  .settings { width: 540px; height: 600px; }
  .settings .panel-body { flex: 1; }
  .settings section + section { margin-top: 14px; }
  .tabs { display: flex; padding: 3px; border-radius: calc(var(--ks-radius) + 3px); background: var(--ks-well); }
  .tab[aria-pressed="false"] { border-color: transparent; background: none; color: var(--ks-muted); }
  .setting { display: flex; align-items: center; gap: 10px; min-height: 40px; border-bottom: 1px solid var(--ks-line); }
  .setting > :first-child { flex: 1; }
  .setting [type="range"] { width: 40%; height: 32px; margin: 0; }
  .setting-value { width: 48px; color: var(--ks-muted); font-variant-numeric: tabular-nums; text-align: right; }
  .setting [role="switch"] {
    width: 42px; height: 24px; margin: 0; border-radius: 12px; appearance: none; cursor: pointer;
    background: radial-gradient(circle, var(--ks-text) 8px, #0000 9px) left / 24px no-repeat var(--ks-control);
  }
  .setting [role="switch"]:checked { background-color: var(--ks-accent); background-position: right; }
  .bindings { display: grid; grid-template-columns: 1.5fr 1fr 1fr; align-items: center; gap: 4px 6px; font-size: 14px; }
  .bindings h2:not(:first-child) { text-align: center; }
  .binding { padding: 6px 2px; font-size: 13px; }
  .binding.awaiting { background: var(--ks-accent); color: var(--ks-on-accent); }

  [data-state="loading"] .panel { border: 0; background: none; box-shadow: none; }
  .loading, .ending, .creation { display: grid; gap: 14px; width: 400px; max-width: 100%; }
  .loading, .ending, .creation :is(h1, .hint) { text-align: center; }
  .loading h1 { font-size: 36px; }
  .loading p { color: var(--ks-muted); }
  .loading progress { width: 100%; height: 8px; overflow: hidden; border: 0; border-radius: 4px; background: var(--ks-well); appearance: none; }
  .loading ::-webkit-progress-bar { background: none; }
  .loading ::-webkit-progress-value { background: var(--ks-accent); }
  .loading ::-moz-progress-bar { background: var(--ks-accent); }
  .loading progress:indeterminate {
    background: linear-gradient(90deg, #0000, var(--ks-accent), #0000) 0 / 30% no-repeat var(--ks-well);
    animation: keelstone-sweep 1s alternate infinite;
  }
  .loading :indeterminate::-moz-progress-bar { background: none; }
  @keyframes keelstone-sweep { to { background-position: 100%; } }

  .creation fieldset { display: flex; flex-wrap: wrap; gap: 6px; min-width: 0; margin: 0; padding: 0; border: 0; }
  .creation legend, .field span { display: block; margin-bottom: 4px; padding: 0; color: var(--ks-muted); font-size: 13px; }
  .creation legend, .field span, .option { text-transform: capitalize; }
  .field input:not([type="checkbox"]) { width: 100%; }
  .option {
    position: relative; display: flex; flex: 1; align-items: center; justify-content: center; gap: 6px; padding: 8px 6px;
    border: 1px solid var(--ks-line); border-radius: var(--ks-radius); background: var(--ks-control); font-size: 14px;
  }
  .option input { position: absolute; inset: 0; z-index: 1; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
  .option:has(:checked) { border-color: var(--ks-accent); box-shadow: 0 0 0 1px var(--ks-accent); }
  .option:has(:focus-visible), [data-device="gamepad"] .option:has(:focus) { outline: 2px solid var(--ks-text); outline-offset: 2px; }
  .banner { position: fixed; inset: 0 0 auto; padding: 8px 16px; background: var(--ks-danger); text-align: center; }
  .overlay:has(+ .banner:not(:empty)) { padding-top: 44px; }
  .banner:empty { display: none; }
  @media (width < 480px), (height < 450px) {
    .panel, .window { padding: 12px 14px; }
    .pause, .settings, .creation { gap: 8px; }
    h1 { font-size: 20px; }
  }

  .replay-bar, .replay-notes { position: fixed; padding: 8px 12px; background: var(--ks-panel); }
  .replay-bar { inset: auto 0 0; display: grid; gap: 6px; }
  .replay-bar input { margin: 0; }
  .replay-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; font-variant-numeric: tabular-nums; }
  .replay-row :is(button, select) { min-width: 72px; padding-block: 4px; }
  .replay-row select { margin-right: 6px; }
  .replay-tick { margin: 0 8px; }
  .replay-verdict { flex: 1 0 auto; color: var(--ks-muted); }
  .replay-notes {
    inset: 0 0 auto; max-height: 30%; overflow: auto; color: var(--ks-warning); white-space: pre-wrap; overflow-wrap: anywhere;
  }
  .replay-notes:empty { display: none; }`;
