export const VIEW_STYLE = `@layer keelstone {
  .view > canvas { display: block; }
  .tag { display: flex; flex-direction: column; align-items: center; gap: 0.55em; width: max-content; }
  .name-tag {
    max-width: 16em; padding: 0.1em 0.55em; border-radius: 0.4em; background: var(--ks-glass); color: var(--ks-text);
    font-size: 1em; white-space: pre; overflow: hidden; text-overflow: ellipsis;
  }
  .speech-bubble {
    position: relative; max-width: 15em; padding: 0.35em 0.7em; border-radius: 0.8em; background: #fffdf6; color: #1d2230;
    font-size: 1em; line-height: 1.25; text-align: center; text-shadow: none; overflow-wrap: anywhere; box-shadow: 0 1px 5px #0006;
  }
  .speech-bubble::after {
    content: ""; position: absolute; top: calc(100% - 1px); left: calc(50% - 0.45em);
    border: 0.45em solid transparent; border-top-color: #fffdf6; border-bottom: 0;
  }
  .asset-faults { position: absolute; top: 48px; left: 50%; translate: -50%; max-width: 90vw; pointer-events: none; }
  .asset-faults p { margin: 4px 0; padding: 4px 10px; border-radius: 4px; background: #5c1210e0; color: #fff; font-size: 13px; }
}`;
