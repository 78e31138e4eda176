// Asks the process how it stands every second, and shows the answer.
import { drawCharts } from './charts.js';
import { byId, element, formatted } from './format.js';

/** @typedef {{kind: string, file: string, line: number, message: string, fix: string}} Finding */

const { maxPoints } = JSON.parse(byId('data').textContent);
const PERIOD = 1000;
const PATIENCE = 5000;
const BLOCKED_AFTER = 250;

/** @type {[label: string, figure: string, unit: import('./format.js').Unit, worrying?: number][]} */
const TILES = [
  ['Worst loop delay', 'delayMax', 'ms', 100],
  ['Loop busy', 'utilization', 'percent', 90],
  ['Requests', 'served', 'rate'],
  ['Request p99', 'requestP99', 'ms'],
  ['Pool wait p99', 'poolWaitP99', 'ms', 100],
  ['Heap', 'heapUsed', 'mib'],
];

/** @type {import('./charts.js').Point[]} */
let points = [];
/** @type {number | undefined} */
let started;
/** @type {string | undefined} */
let shownFindings = '';

/** @param {string} text @param {string} tone */
function showStatus(text, tone) {
  Object.assign(byId('status'), { textContent: text, className: `badge ${tone}` });
}

function showTiles() {
  const tiles = TILES.map(([label, figure, unit, worrying = Infinity]) => {
    const value = points.at(-1)?.figures[figure];
    const output = element('output', (value ?? 0) >= worrying ? 'number bad' : 'number', formatted(value, unit));
    output.ariaLive = 'off';
    return element('div', 'card', element('h2', 'label', label), output);
  });
  byId('tiles').replaceChildren(...tiles);
}

/** @param {Finding[] | undefined} findings absent if no doctor is attached */
function showFindings(findings) {
  // Rebuilding them would drop a selection that the reader is copying.
  if (JSON.stringify(findings) === shownFindings) return;
  shownFindings = JSON.stringify(findings);
  byId('no-findings').hidden = Boolean(findings?.length);
  byId('no-findings').textContent = findings ? 'None so far.' : 'Not looked for: run with --dashboard to have them.';
  const items = (findings ?? []).map(({ kind, file, line, message, fix }) =>
    element(
      'li',
      '',
      element('span', 'badge bad', kind),
      element('code', '', line ? `${file}:${line}` : file),
      element('p', '', message),
      element('p', 'muted', fix),
    ),
  );
  byId('findings').replaceChildren(...items);
}

/** @param {string} id @param {Record<string, number> | undefined} figures @param {import('./format.js').Unit} unit */
function showTable(id, figures, unit) {
  const rows = Object.entries(figures ?? {}).map(([name, value]) =>
    element('tr', value === 0 ? 'muted' : '', element('td', '', name), element('td', 'number', formatted(value, unit))),
  );
  byId(id).replaceChildren(...(rows.length > 0 ? rows : [element('tr', 'muted', element('td', '', 'None'))]));
}

/** @param {any} state */
function show(state) {
  const isAnotherProcess = started !== undefined && started !== state.started;
  started = state.started;
  points = isAnotherProcess ? [] : points.concat(state.points).slice(-maxPoints);
  byId('title').textContent = state.title;
  byId('loops').textContent = state.loops > 1 ? `${state.loops} loops` : '';
  if (state.blockedFor >= BLOCKED_AFTER) showStatus(`Blocked for ${formatted(state.blockedFor, 'ms')}`, 'bad');
  else showStatus('Live', 'good');
  showTiles();
  showFindings(state.findings);
  drawCharts(points, state.phases?.frame !== undefined);
  showTable('phases', state.phases, 'ms');
  showTable('queues', state.queues, 'count');
  showTable('handles', state.handles, 'count');
}

async function refresh() {
  const state = await fetch(`state?after=${points.at(-1)?.number ?? 0}`, { signal: AbortSignal.timeout(PATIENCE) })
    .then((reply) => reply.json())
    .catch(() => undefined);
  setTimeout(refresh, PERIOD);
  document.body.classList.toggle('stale', !state);
  if (state) show(state);
  else showStatus('No answer: the program may have ended', 'warn');
}

refresh();
