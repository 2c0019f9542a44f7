export const HUD_STYLE = `
  .hud { pointer-events: none; user-select: none; -webkit-user-select: none; }
  .hud-area {
    --left: max(var(--ks-edge), env(safe-area-inset-left)); --right: max(var(--ks-edge), env(safe-area-inset-right));
    --top: max(var(--ks-edge), env(safe-area-inset-top)); --bottom: max(var(--ks-edge), env(safe-area-inset-bottom));
    position: absolute; display: flex; flex-direction: column; align-items: center;
  }
  :where(.hud-area:not(.screen, .bottom) > :not(:empty)) { margin-bottom: 6px; }
  :is(.chip, .objective):empty { padding: 0; border: 0; }
  .screen, .screen > * { position: absolute; inset: 0; }
  .top-left { top: var(--top); left: var(--left); align-items: start; width: min(280px, 44vw); }
  .top { top: var(--top); right: 0; left: 0; }
  .top-right { top: var(--top); right: var(--right); align-items: end; }
  .centre { top: calc(50% + 30px); right: var(--right); left: var(--left); text-align: center; }
  .bottom-left { bottom: calc(var(--bottom) + 88px); left: var(--left); align-items: start; width: min(560px, 100% - 24px); }
  .bottom { right: 4px; bottom: var(--bottom); left: 4px; }

  .crosshair {
    width: 16px; height: 16px; margin: auto; filter: drop-shadow(0 0 1px #000);
    background: linear-gradient(#fff 0 0) center / 2px 100% no-repeat, linear-gradient(#fff 0 0) center / 100% 2px no-repeat;
  }
  .link-state { display: flex; align-items: center; gap: 8px; padding: 7px 14px; color: var(--ks-warning); }
  .link-state:not(:empty)::before {
    content: ""; width: 14px; height: 14px; border: 2px solid; border-right-color: transparent; border-radius: 50%;
    animation: keelstone-spin 1s linear infinite;
  }
  .refusal p { color: var(--ks-warning); animation: keelstone-fade 0.4s 1.6s forwards; }
  .refusal p::first-letter, .hotbar-label::first-letter { text-transform: uppercase; }
  .helm-hint { display: flex; flex-wrap: wrap; justify-content: center; gap: 4px; }
  .piloting .helm-hint { order: 1; margin: 0; font-size: 13px; }
  .piloting .centre { top: auto; bottom: var(--bottom); }
  .piloting :is(.crosshair, .hotbar, .touch-button:is([data-input="break"], [data-input="place"])) { display: none; }
  .notices { display: flex; flex-direction: column; align-items: start; justify-content: end; gap: 2px; max-height: 45dvh; overflow: hidden; }
  .notices p { white-space: pre-wrap; overflow-wrap: anywhere; animation: keelstone-fade 1s 10s forwards; }
  .hud:has(.command-line:focus) .notices p { animation-fill-mode: none; }
  .hud:has(~ .overlay:not([hidden]), ~ .windows:not(:empty)) .notices p { animation-play-state: paused; }
  .command-line { width: 100%; pointer-events: auto; }

  .objective {
    order: 1; padding: 7px 12px 8px; border-left: 3px solid var(--ks-accent); border-radius: var(--ks-radius);
    background: var(--ks-glass); overflow-wrap: anywhere;
  }
  .objective strong { color: var(--ks-accent); }
  .objective p { margin-top: 2px; font-size: 13px; line-height: 1.5; }
  .marker {
    inset: 0 auto auto 0; display: grid; justify-items: center; gap: 4px; translate: calc(var(--x) - 50%) calc(var(--y) - 100%);
    font-size: 12px; font-weight: 700; white-space: nowrap; filter: drop-shadow(0 1px 2px #000);
  }
  .marker-pin { width: 18px; height: 18px; background: var(--ks-accent); clip-path: polygon(50% 0, 90% 50%, 50% 100%, 10% 50%); }
  .away .marker-pin { rotate: var(--angle); clip-path: polygon(100% 50%, 0 100%, 25% 50%, 0 0); }

  .hotbar { width: 100%; text-align: center; }
  .hotbar-label { min-height: 22px; margin-bottom: 6px; font-weight: 700; text-shadow: 0 0 3px #000, 0 1px 2px #000; }
  .hotbar-label small { margin-left: 8px; color: inherit; font-weight: 400; }
  .hotbar-slots { display: flex; justify-content: center; gap: min(4px, 0.6vw); }
  .hotbar .slot { flex: 0 1 var(--ks-slot); min-width: 0; pointer-events: auto; touch-action: none; }
  .slot.more { display: grid; place-items: center; font-size: 20px; line-height: 1; }

  .touch { pointer-events: auto; touch-action: none; }
  :root:not([data-device="touch"]) :is(.touch, .top-buttons) { display: none; }
  .stick, .stick-knob, .touch-button { border: 2px solid #ffffff50; border-radius: 50%; background: #0e141d70; }
  .stick {
    position: absolute; top: calc(100% - var(--bottom) - var(--lift) - 62px); left: calc(var(--left) + 70px); display: grid;
    place-items: center; width: 112px; height: 112px; translate: -50% -50%; background: #0e141d38;
  }
  .stick.active { top: var(--y); left: var(--x); }
  .stick.sprinting { border-color: var(--ks-accent); }
  .stick-knob { width: 50px; height: 50px; translate: var(--lean); background: #ffffff60; }
  .touch { --lift: 10px; }
  .thumb-buttons {
    position: absolute; right: var(--right); bottom: calc(var(--bottom) + var(--lift)); display: flex;
    flex-flow: row-reverse wrap-reverse; gap: 8px; width: 172px; padding-bottom: 190px;
  }
  .touch-button {
    display: grid; place-items: center; width: 50px; height: 50px; padding: 0; overflow: hidden; font-size: 11px; line-height: 1;
    pointer-events: auto;
  }
  .thumb-buttons .touch-button { touch-action: none; }
  .touch-button:is(.active, :active) { background: var(--ks-accent); color: var(--ks-on-accent); }
  .touch-button[data-input="jump"] { position: absolute; right: 0; bottom: 0; width: 68px; height: 68px; }
  .touch-button[data-input="crouch"] { position: absolute; right: 80px; bottom: 0; }
  .touch-button[data-input="break"] { position: absolute; right: 66px; bottom: 60px; width: 68px; height: 68px; }
  .touch-button[data-input="place"] { position: absolute; right: 0; bottom: 80px; width: 56px; height: 56px; }
  .touch-button[data-input="use"] { position: absolute; right: 44px; bottom: 136px; }
  .top-buttons { display: flex; flex-wrap: wrap; justify-content: end; gap: 4px; max-width: 48vw; }
  .top-buttons .touch-button { width: 40px; height: 40px; }

  /* A phone's keyboard covers the lower half, and its thumbs the corners. */
  [data-device="touch"] .bottom-left { top: 34%; bottom: auto; flex-direction: column-reverse; width: min(300px, 60vw); font-size: 13px; }
  [data-device="touch"] .notices { height: 21dvh; mask: linear-gradient(#0000, #000 16px); }
  [data-device="touch"] .bottom-left:focus-within { top: var(--top); width: calc(100% - var(--left) - var(--right)); }
  [data-device="touch"] .hud:has(.command-line:focus) :is(.top-left, .top, .top-right) { visibility: hidden; }
  [data-device="touch"] .hotbar { --ks-slot: 42px; }
  @media (width < 780px) { .touch { --lift: 76px; } }
  @media (width < 700px) {
    .top { top: min(120px, 26%); }
    .top-left { font-size: 13px; }
    .objective p { font-size: 12px; }
  }
  @media (width < 700px) and (orientation: portrait) {
    .top { top: auto; bottom: calc(50% + 40px); }
    [data-device="touch"] .bottom-left { top: 22%; width: 80vw; }
    [data-device="touch"] .notices { height: 17dvh; }
  }
  @media (height < 450px) { .top-left { font-size: 13px; } .objective p { font-size: 12px; } }`;
