// The loop's phases, as a ring.
import { byId, toned } from './dom.js';
import { NONE, WAIT, data, events, noteOf, queueOf, runningAt, toneOf } from './run.js';

const PHASES = data.browser ? ['task', 'frame', 'idle', 'poll'] : ['timers', 'pending', 'poll', 'check', 'close'];
const [INNER, OUTER, LABELS] = [38, 51, 62];
/** Of a whole turn: the room between two segments, and the length of an arrow's head. */
const [SEGMENT_GAP, SEGMENT_HEAD] = [0.012, 0.022];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} turn clockwise from the top @param {number} radius */
const point = (turn, radius) => [radius * Math.sin(2 * Math.PI * turn), -radius * Math.cos(2 * Math.PI * turn)];

/** @param {string} phase @param {number} index */
function segment(phase, index) {
  const middle = index / PHASES.length;
  const from = middle - 0.5 / PHASES.length;
  const to = from + 1 / PHASES.length - SEGMENT_GAP;
  const centre = (INNER + OUTER) / 2;
  const outline =
    `M${point(from, OUTER)} A${OUTER} ${OUTER} 0 0 1 ${point(to, OUTER)} L${point(to + SEGMENT_HEAD, centre)} ` +
    `L${point(to, INNER)} A${INNER} ${INNER} 0 0 0 ${point(from, INNER)} L${point(from + SEGMENT_HEAD, centre)}z`;
  const [x, y] = point(middle, LABELS);
  const anchor = Math.abs(x) < 1 ? 'middle' : x > 0 ? 'start' : 'end';
  const label = shape('text', { x: x - Math.sign(Math.round(x)) * 5, y, 'text-anchor': anchor }, phase);
  return shape('g', {}, shape('path', { d: outline }), label);
}

const segments = PHASES.map(segment);
const ringCentre = shape('text', { class: 'centre' });
byId('phases').append(...segments, ringCentre);

/** @param {number} event */
export function showPhase(event) {
  const running = runningAt[event];
  const isWaiting = events.types[event] === WAIT;
  const phase = running === NONE ? (isWaiting ? 'poll' : undefined) : noteOf(running).phase;
  segments.forEach((group, index) => group.classList.toggle('on', PHASES[index] === phase));
  if (running === NONE) ringCentre.textContent = isWaiting ? 'waiting' : '';
  else ringCentre.textContent = noteOf(running).kind === 'main' ? 'start' : queueOf(running).slice(0, -1);
  toned(running === NONE ? 'grey' : toneOf(running), ringCentre);
  byId('phases').setAttribute('aria-label', phase ? `The ${phase} phase` : 'Outside the phases');
}
