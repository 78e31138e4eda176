// The panels of text: what is happening, the stack, the queues, why now, and the console.
import { byId, duration, element, figure, leadingTo, toned } from './dom.js';
import { CANCEL, FINISH, NONE, PRINT, QUEUE, START, WAIT, callbacks, data, events, printEvents } from './run.js';
import { chainOf, endedBy, eventOf, lastUpTo, nestAt, noteOf, queueOf, runningAt } from './run.js';
import { stepOf, timeOf, toneOf } from './run.js';

const MAX_QUEUED = 50;
const MAX_LINKS = 40;
const MAX_PRINTS = 300;
// eslint-disable-next-line no-control-regex -- It matches a terminal's colours.
const COLOUR = /\u001b\[[0-9;]*m/g;

const QUEUE_TONES = { ticks: 'pink', microtasks: 'violet', tasks: 'blue' };
/** A browser has ticks only if a Java program uses them. */
export const hasTicks = !data.browser || data.notes.some((note) => note.kind === 'tick');

/** @param {number} callback */
const chip = (callback, tag = 'span') => toned(toneOf(callback), element(tag, 'chip', noteOf(callback).label));

/** @param {number} event */
const printAt = (event) => data.prints[lastUpTo(printEvents, event)].text.replace(COLOUR, '');

/** @param {number} callback @param {number} start */
function timing(callback, start) {
  const [queued, began, done] = [callbacks.queued, callbacks.workStart, callbacks.workEnd].map((all) => all[callback]);
  const ran = `${endedBy[callback] === FINISH ? 'was still running after' : 'runs for'} ${duration(timeOf(endedBy[callback]) - start)}`;
  if (began !== NONE) {
    return `The job waited ${duration(began - queued)} for a thread and took ${duration(done - began)}. Its callback ${ran}.`;
  }
  return queued === NONE ? `It ${ran}.` : `It was queued ${duration(start - queued)} ago, and ${ran}.`;
}

/** @param {number} event @param {import('./run.js').Site | undefined} frame @returns {(Node | string)[]} */
function actionAt(event, frame) {
  const subject = events.callback[event];
  const doer =
    frame && (events.stack[event] !== NONE || callbacks.stack[subject] !== NONE) ? `Line ${frame.line}` : 'It';
  switch (events.types[event]) {
    case START:
      return [timing(subject, timeOf(event))];
    case QUEUE:
      return [`${doer} adds `, chip(subject), ` to the ${queueOf(subject)}.`];
    case CANCEL:
      return [`${doer} cancels `, chip(subject), '.'];
    case PRINT:
      return [`${doer} prints `, element('code', '', printAt(event).trimEnd().slice(0, 200))];
    case WAIT:
      return [`Nothing is ready to run for ${duration(events.until[event] - timeOf(event))}.`];
    default:
      return [data.ending];
  }
}

/** @param {number} event @param {import('./run.js').Site[]} frames */
export function showNarration(event, frames) {
  const running = runningAt[event];
  const idle = event === FINISH ? 'End of the trace' : events.types[event] === WAIT ? 'The loop waits' : 'The loop';
  byId('title').replaceChildren(...(running === NONE ? [idle] : [chip(running), noteOf(running).title]));
  byId('action').replaceChildren(...actionAt(event, frames[0]));
}

/** @param {number} event @param {import('./run.js').Site[]} frames */
export function showStack(event, frames) {
  const rows = [
    ...frames.map(({ name, line }) =>
      element('li', 'frame', element('b', '', name), element('span', 'muted', `:${line}`)),
    ),
    ...nestAt(event).map((callback) => chip(callback, 'li')),
  ];
  byId('stack').replaceChildren(...(rows.length > 0 ? rows : [element('li', 'empty', 'empty')]));
}

/** @param {number} event @param {Record<import('./run.js').Queue, number[]>} waiting */
export function showQueues(event, waiting) {
  const names = /** @type {import('./run.js').Queue[]} */ (Object.keys(waiting));
  const columns = names
    .filter((name) => hasTicks || name !== 'ticks')
    .map((name) => {
      const queue = waiting[name];
      const rows = queue.slice(0, MAX_QUEUED).map((callback) => {
        const button = leadingTo(eventOf(callback), chip(callback, 'button'));
        button.title = noteOf(callback).title;
        button.classList.toggle('new', events.types[event] === QUEUE && events.callback[event] === callback);
        return element('li', '', button);
      });
      if (queue.length === 0) rows.push(element('li', 'empty', 'empty'));
      if (queue.length > MAX_QUEUED) rows.push(element('li', 'empty', `${figure(queue.length - MAX_QUEUED)} more`));
      const heading = element('h2', 'label', name);
      const head = element('header', '', heading, element('span', 'number', figure(queue.length)));
      const column = element('div', 'queue', head, element('ol', 'scroll', ...rows));
      return Object.assign(toned(QUEUE_TONES[name], column), { id: name });
    });
  byId('queues').replaceChildren(...columns);
}

/** @param {number} callback */
function link(callback) {
  const { label, title } = noteOf(callback);
  const step = element('span', 'muted number', `step ${figure(stepOf(callback))}`);
  const button = element('button', '', element('b', '', label), element('span', 'what', title), step);
  button.title = title;
  return toned(toneOf(callback), element('li', '', leadingTo(eventOf(callback), button)));
}

/** @param {number} event */
export function showWhy(event) {
  const running = runningAt[event];
  const note = running === NONE ? undefined : noteOf(running);
  const idle =
    events.types[event] === WAIT ? 'The loop sleeps until I/O arrives or something is due.' : 'No callback is running.';
  byId('why').textContent = note?.why ?? idle;
  Object.assign(byId('race'), { hidden: !note?.race, textContent: note?.race ?? '' });
  const chain = chainOf(running);
  const links = chain.slice(0, MAX_LINKS).map(link);
  if (chain.length > MAX_LINKS) links.push(element('li', 'empty', `${figure(chain.length - MAX_LINKS)} earlier`));
  else if (callbacks.cause[chain[chain.length - 1]] > 0) links.push(element('li', 'empty', 'a step that was dropped'));
  byId('chain').replaceChildren(...links);
  byId('chain-label').hidden = links.length === 0;
}

/** @param {number} event */
export function showConsole(event) {
  const count = lastUpTo(printEvents, event) + 1;
  const first = Math.max(0, count - MAX_PRINTS);
  const rows = printEvents.slice(first, count).map((printed, index) => {
    const row = element('button', data.prints[first + index].fd === 2 ? 'error' : '', printAt(printed));
    row.classList.toggle('new', printed === event);
    return leadingTo(printed, row);
  });
  if (count === 0) rows.push(element('p', 'empty', 'nothing printed yet'));
  if (first > 0) rows.unshift(element('p', 'empty', `${figure(first)} earlier`));
  const panel = byId('console');
  panel.replaceChildren(...rows);
  panel.scrollTop = panel.scrollHeight;
}
