// Shows what Node and Chromium printed, where they part, and the other orders that a program may take.
import { byId, element } from '../../trace/dom.js';
import { textOf } from './server.js';

/** @typedef {import('./server.js').Run} Run @typedef {import('./server.js').Entry} Entry */

const MOST_SHOWN = 200;

/** @param {string} className @param {() => void} action @param {...(Node | string)} children */
function choice(className, action, ...children) {
  return element('li', '', Object.assign(element('button', className, ...children), { onclick: action }));
}

/** @param {string} id @param {Run} run @param {number} differing @param {(step: number) => void} goTo */
function showSide(id, { transcript, stopped }, differing, goTo) {
  const rows = transcript.entries.slice(0, MOST_SHOWN).map((entry, index) => {
    const text = element('span', entry.isError ? 'printed error' : 'printed', textOf(entry));
    const by = element('span', 'by', entry.callback);
    const row = choice(index === differing ? 'differs' : '', () => goTo(entry.step), text, by);
    return Object.assign(row, { title: entry.why });
  });
  byId(id).replaceChildren(...rows);
  const hidden = transcript.entries.length - rows.length;
  const more = hidden > 0 ? `${hidden} more lines are in the trace. ` : '';
  byId(`${id}-end`).textContent = more + (stopped ?? (rows.length === 0 ? 'It printed nothing.' : ''));
  byId(`${id}-end`).classList.toggle('stopped', stopped !== null);
}

/** @param {string} name @param {Entry | undefined} entry */
function describeSide(name, entry) {
  if (!entry) return `${name} prints nothing more.`;
  const [first] = textOf(entry).split('\n').filter(Boolean);
  return entry.isError
    ? `${name} reports an error in step ${entry.step}.`
    : `${name} prints “${first ?? ''}” in step ${entry.step}. ${entry.why}`;
}

/** The line that names an error, which each runtime prints among other words. @param {Entry | undefined} entry */
const errorOf = (entry) => (entry?.isError ? /\b\w*Error: .*/.exec(entry.text)?.[0] : undefined);

/** @param {Entry | undefined} one @param {Entry | undefined} other */
const areAlike = (one, other) => (errorOf(one) ?? one?.text) === (errorOf(other) ?? other?.text);

/** The global or the module whose lack an error tells of. @param {string} error */
const lackedIn = (error) =>
  (/(\S+) is not defined/.exec(error) ?? /Failed to \w+ the module "?([^\s"]+)/.exec(error))?.[1];

/**
 * Says why the code suits only one runtime, if so. That is no difference of order.
 * @param {Entry[]} left @param {Entry[]} right
 */
function misfit(left, right) {
  const [inNode, inChromium] = [left, right].map((entries) => entries.map(errorOf).find(Boolean) ?? '');
  if (inNode && inChromium) return undefined;
  const lacked = lackedIn(inNode || inChromium);
  const [failing, working] = inNode ? ['Node', 'Chromium'] : ['Chromium', 'Node'];
  if (lacked) return `${failing} has no ${lacked}, so this code is for ${working} only.`;
  return inChromium.startsWith('SyntaxError: await')
    ? 'Only a module can await outside a function. Node guesses that this is one. For Chromium, tick “ES module”.'
    : undefined;
}

/** @param {Entry[]} left @param {Entry[]} right @param {number} at where they first differ, or -1 */
function compare(left, right, at) {
  if (at >= 0) {
    return `They part at the marked line. ${describeSide('Node', left[at])} ${describeSide('Chromium', right[at])}`;
  }
  return left.some(errorOf) ? 'Node and Chromium report the same error.' : 'Node and Chromium print the same.';
}

/** @param {Run} node @param {Run} browser @param {(inBrowser: boolean, step: number) => void} goTo */
export function showSides(node, browser, goTo) {
  const [left, right] = [node.transcript.entries, browser.transcript.entries];
  const longer = left.length > right.length ? left : right;
  const unsuited = misfit(left, right);
  const at = unsuited ? -1 : longer.findIndex((unused, index) => !areAlike(left[index], right[index]));
  showSide('node', node, at, (step) => goTo(false, step));
  showSide('browser', browser, at, (step) => goTo(true, step));
  byId('difference').textContent = unsuited ?? compare(left, right, at);
}

/**
 * @param {string} name of the runtime
 * @param {{runs: number, orders: {schedule: string, output: string, runs: number}[], stopped: string | null}} found
 * @param {(schedule: string) => void} replay
 */
export function showOrders(name, { runs, orders, stopped }, replay) {
  const summary =
    orders.length === 1
      ? `${name} printed the same in ${runs === 1 ? 'its only order' : `all ${runs} runs`}.`
      : `${name} printed ${orders.length} different things in ${runs} runs. Choose one to see its trace.`;
  byId('explored').textContent = stopped ? `The search ended early. ${stopped}` : summary;
  const rows = orders.map(({ schedule, output }, index) => {
    const label = element('span', 'by', index === 0 ? 'the usual order' : 'also legal');
    return choice('', () => replay(schedule), element('span', 'printed', output.trimEnd()), label);
  });
  byId('orders').replaceChildren(...(orders.length > 1 ? rows : []));
}

export function clearOrders() {
  byId('explored').textContent = '';
  byId('orders').replaceChildren();
}
