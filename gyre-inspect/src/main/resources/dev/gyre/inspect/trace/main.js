// Holds the place in the trace, and moves it by button, key and clock.
import { byId, element, figure } from './dom.js';
import { showConsole, showNarration, showQueues, showStack, showWhy } from './panels.js';
import { showPhase } from './phases.js';
import { FINISH, NONE, data, framesAt, lastUpTo, leftBy, moments, runningAt, stepOf, steps, waitingAt } from './run.js';
import { showSource } from './source.js';
import { drawTimeline, showTimeline, startTimeline, zoomIn, zoomOut } from './timeline.js';

const PLAY_MILLIS = 700;

const slider = /** @type {HTMLInputElement} */ (byId('slider'));
const startEvents = steps.map((callback) => leftBy[callback]);
const lastStep = data.droppedSteps + steps.length;
const lastMoment = moments.length - 1;

let moment = 0;
/** @type {number | undefined} */
let player;

/** The step that is running, or else the last that ran. @param {number} event */
const stepAt = (event) =>
  runningAt[event] === NONE ? data.droppedSteps + lastUpTo(startEvents, event) + 1 : stepOf(runningAt[event]);

/** @param {number} wanted */
function show(wanted) {
  moment = Math.max(0, Math.min(lastMoment, wanted));
  const event = moments[moment];
  const frames = framesAt(event);
  const waiting = waitingAt(event);
  showNarration(event, frames);
  showSource(frames, Object.values(waiting).flat());
  showPhase(event);
  showStack(event, frames);
  showQueues(event, waiting);
  showWhy(event);
  showConsole(event);
  showTimeline(event);
  byId('position').textContent = `Step ${figure(stepAt(event))} of ${figure(lastStep)}`;
  slider.value = String(moment);
  for (const id of ['first', 'back']) byId(id).toggleAttribute('disabled', moment === 0);
  for (const id of ['forward', 'last']) byId(id).toggleAttribute('disabled', moment === lastMoment);
}

function pause() {
  clearInterval(player);
  player = undefined;
  byId('play').textContent = 'Play';
}

function playOrPause() {
  if (player !== undefined) return pause();
  byId('play').textContent = 'Pause';
  const advance = () => {
    show(moment === lastMoment ? 0 : moment + 1);
    if (moment === lastMoment) pause();
  };
  player = setInterval(advance, PLAY_MILLIS);
  advance();
}

/** @param {number} wanted */
function moveTo(wanted) {
  pause();
  show(wanted);
}

/** @param {number} event */
const goToEvent = (event) => moveTo(lastUpTo(moments, event));

const moves = {
  first: () => moveTo(0),
  back: () => moveTo(moment - 1),
  forward: () => moveTo(moment + 1),
  last: () => moveTo(lastMoment),
  play: playOrPause,
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  Home: moves.first,
  ArrowLeft: moves.back,
  ArrowRight: moves.forward,
  End: moves.last,
  ArrowUp: () => goToEvent(startEvents[lastUpTo(startEvents, moments[moment] - 1)] ?? 0),
  ArrowDown: () => goToEvent(startEvents[lastUpTo(startEvents, moments[moment]) + 1] ?? FINISH),
  ' ': playOrPause,
  '+': zoomIn,
  '=': zoomIn,
  '-': zoomOut,
};

/** @param {KeyboardEvent} key */
function pressed(key) {
  const action = key.ctrlKey || key.metaKey || key.altKey ? undefined : KEYS[key.key];
  if (!action || (key.key === ' ' && key.target instanceof HTMLButtonElement)) return;
  key.preventDefault();
  action();
}

/** @param {MouseEvent} click */
function clicked(click) {
  const button = click.target instanceof Element ? click.target.closest('button') : null;
  // After a click with a pointer, Space is for playing and not for that button.
  if (click.detail > 0) button?.blur();
  if (button?.dataset.event && getSelection()?.isCollapsed) goToEvent(Number(button.dataset.event));
}

function followTheme() {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  dark.onchange = drawTimeline;
  byId('theme').onclick = () => {
    dataset.theme = (dataset.theme ? dataset.theme === 'dark' : dark.matches) ? 'light' : 'dark';
    drawTimeline();
  };
}

byId('name').textContent = data.name;
byId('setting').append(...data.setting.map((words) => element('span', 'badge', words)));
Object.assign(byId('gaps'), { hidden: data.gaps.length === 0, textContent: data.gaps.join(' ') });
for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
slider.max = String(lastMoment);
slider.oninput = () => moveTo(slider.valueAsNumber);
addEventListener('keydown', pressed);
addEventListener('click', clicked);
followTheme();
startTimeline(goToEvent);
show(0);
