// The source panel.
import { byId, element, fileName, toned } from './dom.js';
import { data, noteOf, toneOf } from './run.js';

/** A long file is shown a window at a time. */
const WINDOW_LINES = 600;
const MAX_LINE_CHARS = 500;

const KEYWORDS =
  'async|await|break|case|catch|class|const|continue|default|do|else|export|extends|false|final|finally|for|from|' +
  'function|if|import|instanceof|let|new|null|of|package|private|public|return|static|switch|this|throw|throws|' +
  'true|try|typeof|undefined|var|void|while|yield';

/** Near enough for JavaScript and Java. Each group is named for its class in trace.css. */
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/|<!--[^]*?-->)/.source,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`)/.source,
    `(?<keyword>(?<![.\\w$])(?:${KEYWORDS})\\b)`,
    /(?<digits>\b\d[\w.]*)|(?<call>[\w$]+(?=\())|[\w$]+|\s+|[^]/.source,
  ].join('|'),
  'g',
);

const linesOf = new Map(data.sources.map(({ file, text }) => [file, text.replace(/^\uFEFF/, '').split(/\r\n?|\n/)]));

let shown = { file: '', first: 0, rows: /** @type {HTMLElement[]} */ ([]) };

/** @param {string[]} lines */
function highlighted(lines) {
  const text = lines.map((line) => (line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS)}…` : line));
  const codes = [element('code', '')];
  for (const { 0: token, groups = {} } of text.join('\n').matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split('\n').forEach((part, index) => {
      if (index > 0) codes.push(element('code', ''));
      codes[codes.length - 1].append(kind ? element('span', kind, part) : part);
    });
  }
  return codes;
}

/** @param {string} file @param {number} line */
function openAround(file, line) {
  const lines = linesOf.get(file) ?? [];
  const first = Math.max(1, Math.min(line - WINDOW_LINES / 2, lines.length - WINDOW_LINES + 1));
  if (file === shown.file && (first === shown.first || shown.rows[line - shown.first])) return;
  const part = lines.slice(first - 1, first - 1 + WINDOW_LINES);
  if (part.at(-1) === '') part.pop();
  const rows = part.length === 0 ? [] : highlighted(part).map((code) => element('div', 'line', code));
  rows.forEach((row, index) => (row.dataset.line = String(first + index)));
  const block = element('div', 'lines', ...rows);
  block.style.setProperty('--digits', String(String(lines.length).length));
  byId('source').replaceChildren(rows.length > 0 ? block : element('p', 'empty', 'The trace has no source for this.'));
  Object.assign(byId('file'), { textContent: fileName(file), title: file });
  shown = { file, first, rows };
}

/** @param {import('./run.js').Site | undefined} site */
const rowOf = (site) => (site?.file === shown.file ? shown.rows[site.line - shown.first] : undefined);

/** @param {HTMLElement} row */
function reveal(row) {
  const panel = byId('source');
  const top = row.offsetTop - panel.scrollTop;
  if (top < 0 || top + 2 * row.offsetHeight > panel.clientHeight) panel.scrollTop += top - panel.clientHeight / 3;
}

/**
 * Lights the first frame's line, shades its callers, and puts a dot on each line whose callback is waiting.
 * @param {import('./run.js').Site[]} frames @param {number[]} waiting
 */
export function showSource(frames, waiting) {
  if (frames.length > 0) openAround(frames[0].file, frames[0].line);
  else if (!byId('source').hasChildNodes()) openAround(data.sources[0]?.file ?? data.name, 1);
  for (const row of shown.rows) {
    row.className = 'line';
    row.querySelector('.dot')?.remove();
  }
  frames.forEach((frame, depth) => rowOf(frame)?.classList.add(depth === 0 ? 'lit' : 'caller'));
  for (const callback of waiting) {
    const { site, label } = noteOf(callback);
    const row = rowOf(data.sites[site ?? -1]);
    if (row && row.children.length === 1) {
      row.append(Object.assign(toned(toneOf(callback), element('span', 'dot')), { title: `${label} is waiting` }));
    }
  }
  const lit = rowOf(frames[0]);
  if (lit) reveal(lit);
}
