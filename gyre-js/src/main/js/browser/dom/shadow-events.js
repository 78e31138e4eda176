'use strict';
// An event's way through shadow trees. Each listener sees the target, and the path, that its own tree may know of.

const { callListeners, findStateOfTarget, globalState } = require('../../web/event-target.js');
const { current } = require('../events.js');
const { slotOf } = require('./slots.js');
const { NodeState, encloses, page, retarget, rootOf } = require('./tree.js');

/**
 * @typedef {import('../../web/event-target.js').EventState} EventState
 * @typedef {import('./tree.js').NodeState} State
 * @typedef {{at: any, target: any, related: State | null, isInShadow: boolean, closedRoots: State[]}} Stop
 *   All of it is found before the first listener, which may move the nodes.
 */

/** The closed shadow roots around a node, the nearest first. @param {any} node */
function closedRootsAround(node) {
  const roots = [];
  for (let root = node.scope; root?.host; root = root.host.scope) if (root.data.mode === 'closed') roots.push(root);
  return roots;
}

/** @param {State} node @param {EventState} state @param {State} firstRoot @returns {any} */
function nextAfter(node, state, firstRoot) {
  if (node.parent !== null) return slotOf(node) ?? node.parent;
  if (node.scope?.host) return state.composed || node !== firstRoot ? node.host : null;
  return node.owner === page.document && state.type !== 'load' ? globalState : null;
}

/** @param {any} start @param {EventState} state @param {State | null} origin the related target */
function stopsFrom(start, state, origin) {
  /** @type {Stop[]} */
  const stops = [];
  const firstRoot = start instanceof NodeState ? rootOf(start) : start;
  for (let at = start, target = start; at !== null;) {
    const node = at instanceof NodeState ? at : null;
    const related = origin && retarget(origin, node);
    if (at === start || (node !== null && !encloses(rootOf(target), node))) {
      // The pointer or the focus has moved within this node, which has nothing to hear of.
      if (at === related && (at !== start || at !== origin)) break;
      target = at;
    }
    stops.push({ at, target, related, isInShadow: !!node?.scope?.host, closedRoots: closedRootsAround(at) });
    at = node && nextAfter(node, state, firstRoot);
  }
  return stops;
}

class Route {
  /** @param {Stop[]} stops @param {EventState} state */
  constructor(stops, state) {
    this.stops = stops;
    this.state = state;
    this.path = stops.map(({ at }) => at);
  }

  /** @param {any} event @param {(() => void) | undefined} afterEach */
  travel(event, afterEach) {
    const { stops, state } = this;
    const last = stops.at(-1);
    const endsHidden = !last || !!last.target.scope?.host || !!last.related?.scope?.host;
    for (const stop of stops.toReversed()) this.visit(stop, event, true, afterEach);
    for (const stop of stops) if (state.bubbles || stop.at === stop.target) this.visit(stop, event, false, afterEach);
    state.shownPath = null;
    state.target = endsHidden ? null : last.target.owner;
    if (state.fields?.relatedTarget && (endsHidden || last.related))
      state.fields.relatedTarget = endsHidden ? null : last.related?.owner;
  }

  /** @param {Stop} stop @param {any} event @param {boolean} capture @param {(() => void) | undefined} afterEach */
  visit({ at, target, related, isInShadow, closedRoots }, event, capture, afterEach) {
    const { state } = this;
    const first = at.firstListener(state.type);
    if (first === null || state.isStopped) return;
    state.target = target.owner;
    if (related && state.fields) state.fields.relatedTarget = related.owner;
    const isShown = (/** @type {Stop} */ stop) =>
      stop.closedRoots.length === 0 || closedRoots.includes(stop.closedRoots[0]);
    state.shownPath = this.stops.filter(isShown).map((stop) => stop.at);
    const outer = current.event;
    if (isInShadow) current.event = undefined;
    callListeners(at, first, event, state, capture, afterEach);
    current.event = outer;
  }
}

/** Undefined if no shadow tree has a part in it. @param {object} target @param {EventState} state */
function routeOf(target, state) {
  const related = findStateOfTarget(state.fields?.relatedTarget);
  // Chromium hides a related target only from the nodes of its own document.
  const origin = related instanceof NodeState && related.document === Reflect.get(target, 'document') ? related : null;
  let isPlain = !origin?.scope?.host;
  for (let at = target instanceof NodeState ? target : null; at !== null && isPlain; at = at.parent) {
    isPlain = !at.scope?.host && !at.parent?.shadow;
  }
  return isPlain ? undefined : new Route(stopsFrom(target, state, origin), state);
}

module.exports = { routeOf };
