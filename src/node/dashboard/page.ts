export const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'self'; img-src data:; form-action 'none'">
<title>Keelstone dashboard</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="dashboard/style.css">
<script type="module" src="dashboard/main.js"></script>
<header>
  <h1>Keelstone</h1>
  <p id="state" role="status">Connecting</p>
  <div id="tools" hidden>
    <button id="recording">Save recording</button>
    <button id="trace" title="Opens in Perfetto">Export trace</button>
  </div>
</header>
<p id="notice" role="alert"></p>
<form id="sign-in" hidden>
  <label>Admin key <input id="key" type="password" autocomplete="off" required></label>
  <button>Open</button>
  <p>It is new on each start. The server prints it, and keeps it in admin.key in the world's folder.</p>
</form>
<main hidden>
  <dl id="tiles"></dl>
  <section class="wide">
    <div class="head"><h2>The last 300 ticks</h2><p id="percentiles"></p></div>
    <div id="strip" title="Choose a tick"></div>
  </section>
  <section class="wide">
    <div class="head">
      <h2 id="tick-title"></h2>
      <p id="tick-waits"></p>
      <div>
        <button id="slowest" aria-pressed="true">Slowest</button>
        <button id="latest" aria-pressed="false">Latest</button>
      </div>
    </div>
    <div id="timeline"></div>
    <ul id="legend"></ul>
  </section>
  <section class="tall"><h2>Where the time goes</h2><table id="activities"></table></section>
  <section><h2>Threads</h2><table id="threads"></table></section>
  <section><h2>What ticks waited for</h2><table id="waits"></table></section>
  <section><h2>Bytes by kind</h2><table id="traffic"></table></section>
  <section>
    <h2>Errors</h2><table id="errors"></table>
    <h2>Refused connections</h2><table id="connections"></table>
    <h2>Refused actions</h2><table id="actions"></table>
  </section>
</main>
</html>
`;

export const STYLE = `
:root {
  color-scheme: dark; --back: #11151b; --card: #1a2029; --line: #2e3846; --text: #e6ebf2; --dim: #9aa7b8;
  --good: #5cc98d; --warn: #f0b849; --bad: #f4736b; --bar: #5b9fe8;
}
* { box-sizing: border-box; margin: 0; }
[hidden], #notice:empty { display: none !important; }
body {
  max-width: 1400px; margin: auto; padding: 16px; background: var(--back); color: var(--text);
  font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
h1 { font-size: 20px; }
h2 { font-size: 14px; }
header, .head { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 14px; margin-bottom: 12px; }
header > :last-child, .head > :last-child { margin-left: auto; }
.head p, form p, dt, dd small, th, .none { color: var(--dim); font-weight: normal; }
#state::before { content: "● "; }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
button, input {
  padding: 7px 12px; border: 1px solid var(--line); border-radius: 6px; background: #232c38; color: inherit; font: inherit;
}
button { cursor: pointer; }
button:hover, button[aria-pressed="true"] { border-color: var(--bar); }
button[aria-pressed="true"] { background: #23405f; }
button:disabled { opacity: 0.5; }
section, form, #notice, #tiles > div { min-width: 0; padding: 12px 14px; border-radius: 8px; background: var(--card); }
#notice { margin-bottom: 12px; overflow-wrap: anywhere; }
form p { margin-top: 10px; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 360px), 1fr)); gap: 12px; }
main.stale { opacity: 0.45; }
.wide, #tiles { grid-column: 1 / -1; }
.tall { grid-row: span 2; }
#tiles { display: flex; flex-wrap: wrap; gap: 12px; }
#tiles > div { flex: 1 0 140px; }
dd { font-size: 24px; font-weight: 600; }
dd small { display: block; font-size: 12px; }

#strip { position: relative; height: 96px; cursor: pointer; border-bottom: 1px solid var(--line); }
#strip i { position: absolute; bottom: 0; min-height: 1px; background: var(--bar); }
#strip i.over { background: var(--bad); }
#strip i.shown { z-index: 1; min-width: 2px; background: var(--text); }
#strip span { position: absolute; inset-inline: 0; z-index: 2; height: 0; border-top: 1px dashed var(--dim); }
#strip b { position: absolute; top: -9px; padding: 0 4px; background: var(--card); color: var(--dim); font-size: 11px; font-weight: normal; }

.lane { display: grid; grid-template-columns: 68px 1fr; align-items: center; margin-top: 4px; color: var(--dim); font-size: 12px; }
.track { position: relative; height: 26px; overflow: hidden; border-radius: 3px; background: var(--back); }
.track > * { position: absolute; top: 0; height: 100%; }
.track > div {
  min-width: 1px; overflow: hidden; box-shadow: inset -1px 0 #0006; color: #0c1016; line-height: 26px;
  text-indent: 4px; text-overflow: ellipsis; white-space: nowrap; container-type: inline-size;
}
@container (width < 44px) { .track > div > span { display: none; } }
.track > .budget { border-left: 1px dashed var(--bad); }
.axis .track { height: 18px; background: none; border-radius: 0; }
.axis .track > span { padding-left: 4px; border-left: 1px solid var(--line); white-space: nowrap; }
#legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 10px; padding: 0; list-style: none; font-size: 12px; }
#legend i { display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; }

table + h2 { margin-top: 14px; }
table { width: 100%; margin-top: 6px; border-collapse: collapse; }
th, td { padding: 3px 0 3px 12px; text-align: right; white-space: nowrap; }
th { font-size: 12px; }
tr > :first-child { width: 100%; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
td i { display: block; height: 3px; min-width: 3px; border-radius: 2px; }
`;
