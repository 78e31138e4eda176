// Runs the editor's code as it changes, and holds which lesson and which trace are shown.
import { byId, element } from '../../trace/dom.js';
import { clearOrders, showOrders, showSides } from './orders.js';
import { askToPredict, showAnswer, whyNoQuestion } from './predict.js';
import { USUAL_ORDER, ask, runtimeName } from './server.js';

/** @typedef {import('./server.js').Run} Run */

const PAUSE_IN_TYPING_MILLIS = 40;

/** @type {{title: string, text: string, snippet: import('./server.js').Snippet}[]} */
const lessons = JSON.parse(String(byId('data').textContent));
const editor = /** @type {HTMLTextAreaElement} */ (byId('code'));
const picker = /** @type {HTMLSelectElement} */ (byId('lesson'));
const traceFrame = /** @type {HTMLIFrameElement} */ (byId('trace'));
const [moduleBox, predictBox] = ['module', 'predicts'].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

let inBrowser = false;
/** Node's and Chromium's, in the usual order. @type {Run[]} */
let runs = [];
/** Counts edits, so that an answer to older code is dropped. */
let edition = 0;
/** @type {number | undefined} */
let pending;

const snippetFor = (browser = inBrowser) => ({ code: editor.value, isModule: moduleBox.checked, inBrowser: browser });

/** Waits for the server, and gives nothing if the code has changed since. @template T @param {Promise<T>} request */
async function ifCurrent(request) {
  const asked = edition;
  try {
    const answer = await request;
    byId('trouble').hidden = true;
    return asked === edition ? answer : undefined;
  } catch (error) {
    Object.assign(byId('trouble'), { hidden: false, textContent: /** @type {Error} */ (error).message });
    return undefined;
  }
}

/** @param {Run | undefined} run @param {number} [step] */
function showTrace(run, step) {
  byId('trace-node').ariaPressed = String(!inBrowser);
  byId('trace-browser').ariaPressed = String(inBrowser);
  // Setting `src` would add an entry to the tab's history for each key.
  if (run) traceFrame.contentWindow?.location.replace(`trace?${run.trace}${step ? `#step=${step}` : ''}`);
}

/** @param {boolean} browser @param {number} [step] */
function showProfile(browser, step) {
  if (browser !== inBrowser) clearOrders();
  inBrowser = browser;
  showTrace(runs[Number(browser)], step);
  if (step) byId('tracing').scrollIntoView({ block: 'nearest' });
}

/** A question hides the results, which would give its answer away. @param {boolean} asks */
function showQuestion(asks) {
  byId('results').hidden = byId('tracing').hidden = asks;
  byId('guessing').hidden = !asks;
}

async function runCode() {
  // The one on show goes first, and alone, so that its trace comes sooner.
  const shown = inBrowser;
  const first = await ifCurrent(ask('run', snippetFor(shown), USUAL_ORDER));
  if (!first) return;
  runs[Number(shown)] = first;
  const excuse = predictBox.checked ? whyNoQuestion(first) : '';
  const asks = predictBox.checked && !excuse;
  Object.assign(byId('no-question'), { hidden: !excuse, textContent: excuse });
  showQuestion(asks);
  if (asks) askToPredict(runtimeName(snippetFor(shown)), first.transcript.entries);
  byId('guessing').ariaBusy = 'false';
  showTrace(runs[Number(inBrowser)]);
  const second = await ifCurrent(ask('run', snippetFor(!shown), USUAL_ORDER));
  if (!second) return;
  runs[Number(!shown)] = second;
  if (inBrowser !== shown) showTrace(second);
  showSides(runs[0], runs[1], showProfile);
  byId('results').ariaBusy = 'false';
  byId('explore').toggleAttribute('disabled', false);
}

function changed() {
  edition++;
  runs = [];
  const lines = editor.value.split('\n');
  byId('numbers').textContent = lines.map((unused, index) => index + 1).join('\n');
  byId('results').ariaBusy = byId('guessing').ariaBusy = 'true';
  byId('explore').toggleAttribute('disabled', true);
  clearOrders();
  clearTimeout(pending);
  pending = setTimeout(runCode, PAUSE_IN_TYPING_MILLIS);
}

const draftKey = () => `code of ${lessons[picker.selectedIndex].title}`;

function edited() {
  sessionStorage.setItem(draftKey(), JSON.stringify(snippetFor()));
  changed();
}

/** The learner's own version of a lesson lasts as long as the tab. @param {number} index */
function openLesson(index) {
  picker.selectedIndex = Math.max(0, Math.min(lessons.length - 1, index));
  const { title, text, snippet } = lessons[picker.selectedIndex];
  history.replaceState(null, '', `#${picker.selectedIndex + 1}`);
  byId('title').textContent = title;
  byId('text').replaceChildren(...text.split('`').map((part, at) => (at % 2 ? element('code', '', part) : part)));
  const draft = JSON.parse(sessionStorage.getItem(draftKey()) ?? 'null') ?? snippet;
  editor.value = draft.code;
  moduleBox.checked = draft.isModule;
  inBrowser = draft.inBrowser;
  showQuestion(predictBox.checked);
  changed();
}

async function explore() {
  const snippet = snippetFor();
  byId('explored').textContent = 'Trying other orders…';
  const found = await ifCurrent(ask('orders', snippet, USUAL_ORDER));
  if (!found) return;
  showOrders(runtimeName(snippet), found, async (schedule) => {
    showTrace(await ifCurrent(ask('run', snippet, schedule)));
    byId('tracing').scrollIntoView({ block: 'nearest' });
  });
}

picker.append(...lessons.map(({ title }, index) => element('option', '', `${index + 1}. ${title}`)));
picker.onchange = () => openLesson(picker.selectedIndex);
byId('previous').onclick = () => openLesson(picker.selectedIndex - 1);
byId('next').onclick = () => openLesson(picker.selectedIndex + 1);
byId('reset').onclick = () => {
  sessionStorage.removeItem(draftKey());
  openLesson(picker.selectedIndex);
};
editor.oninput = moduleBox.onchange = edited;
editor.onscroll = () => (byId('numbers').scrollTop = editor.scrollTop);
predictBox.onchange = () => openLesson(picker.selectedIndex);
byId('check').onclick = () => {
  showAnswer();
  byId('results').hidden = byId('tracing').hidden = false;
};
byId('explore').onclick = explore;
byId('trace-node').onclick = () => showProfile(false);
byId('trace-browser').onclick = () => showProfile(true);
openLesson((Number(location.hash.slice(1)) || 1) - 1);
