'use strict';
// Mutation records and their observers.

const { Event } = require('../../web/event-target.js');
const { INTERNAL, checkCallback, checkInternal, tagAll } = require('../../web/idl/index.js');
const { fire } = require('../events.js');
const { callGuarded } = require('../lifecycle.js');
const { listOf, listOfOne } = require('./collections.js');
const { recorder, stateOf } = require('./tree.js');

const { queueMicrotask } = binding('web.runtime.Process');

/**
 * @typedef {{childList: boolean, attributes: boolean, characterData: boolean, subtree: boolean,
 *   attributeOldValue: boolean, characterDataOldValue: boolean, attributeFilter: string[] | undefined}} Options
 * @typedef {{observer: Watcher, options: Options, node: NodeState, next: Registration | null,
 *   source: Registration | null, earlier: Registration | null}} Registration
 *   One with a source is transient: it follows a removed subtree until the next delivery. `next` is the node's next,
 *   and `earlier` the observer's previous transient one. Links cost an edit far less than arrays do.
 * @typedef {import('./tree.js').NodeState} NodeState @typedef {import('./tree.js').Nodes} Nodes
 * @typedef {{type: string, target: NodeState, later: Mutation | null, added?: Nodes, removed?: Nodes,
 *   previous?: NodeState | null, next?: NodeState | null, name?: string | null, namespace?: string | null,
 *   oldValue?: string | null}} Mutation
 * @typedef {object} Watcher an observer's private state
 * @property {MutationObserver} owner
 * @property {Function} callback
 * @property {number} age
 * @property {Mutation | null} first
 * @property {Mutation | null} last
 * @property {Registration[]} registrations
 * @property {Registration | null} transients
 * @property {boolean} isPending
 * @property {number} lastMutation an observer gets one record of a mutation, however many of its registrations see it
 */

/** @type {Watcher[]} */
let pending = [];
/** Slots whose nodes have changed. They are told in the observers' microtask, after them. @type {Set<NodeState>} */
const changedSlots = new Set();
let isQueued = false;
let observersMade = 0;
let mutationsMade = 0;

/** @param {Nodes | undefined} nodes */
function toList(nodes) {
  if (nodes === null || nodes === undefined) return listOf([]);
  return Array.isArray(nodes) ? listOf(nodes.map((node) => node.owner)) : listOfOne(nodes.owner);
}

class MutationRecord {
  #mutation;
  /** @type {any} */
  #added;
  /** @type {any} */
  #removed;

  /** @param {symbol} key @param {Mutation} mutation */
  constructor(key, mutation) {
    checkInternal(key);
    this.#mutation = mutation;
  }

  get type() {
    return this.#mutation.type;
  }
  get target() {
    return this.#mutation.target.owner;
  }
  get previousSibling() {
    return this.#mutation.previous?.owner ?? null;
  }
  get nextSibling() {
    return this.#mutation.next?.owner ?? null;
  }
  get attributeName() {
    return this.#mutation.name ?? null;
  }
  get attributeNamespace() {
    return this.#mutation.namespace ?? null;
  }
  get oldValue() {
    return this.#mutation.oldValue ?? null;
  }
  get addedNodes() {
    return (this.#added ??= toList(this.#mutation.added));
  }
  get removedNodes() {
    return (this.#removed ??= toList(this.#mutation.removed));
  }
}

/** @param {any} init @returns {Options} */
function toOptions(init) {
  const { childList, subtree, attributeOldValue, characterDataOldValue, attributeFilter } = init ?? {};
  const attributes = !!(init?.attributes ?? (attributeOldValue !== undefined || attributeFilter !== undefined));
  const characterData = !!(init?.characterData ?? characterDataOldValue !== undefined);
  if (!childList && !attributes && !characterData) {
    throw new TypeError('At least one of childList, attributes and characterData must be true.');
  }
  if ((!attributes && (attributeOldValue || attributeFilter)) || (!characterData && characterDataOldValue)) {
    throw new TypeError('An old value or a filter was asked for, but its kind of mutation was turned off.');
  }
  return {
    childList: !!childList,
    attributes,
    characterData,
    subtree: !!subtree,
    attributeOldValue: !!attributeOldValue,
    characterDataOldValue: !!characterDataOldValue,
    attributeFilter: attributeFilter && [...attributeFilter].map(String),
  };
}

/** @param {NodeState} node @param {Watcher} observer */
function lastingRegistration(node, observer) {
  let each = node.observers;
  while (each !== null && (each.observer !== observer || each.source !== null)) each = each.next;
  return each;
}

/** @param {Registration} registration */
function register(registration) {
  let last = registration.node.observers;
  if (last === null) return void (registration.node.observers = registration);
  while (last.next !== null) last = last.next;
  last.next = registration;
}

/** It may already be gone. @param {Registration} registration */
function unregister(registration) {
  const { node, next } = registration;
  if (node.observers === registration) node.observers = next;
  else
    for (let each = node.observers; each !== null; each = each.next) if (each.next === registration) each.next = next;
}

class MutationObserver {
  /** @type {Watcher} */
  #watcher;

  /** @param {Function} callback */
  constructor(callback) {
    checkCallback(callback, 'MutationObserver');
    this.#watcher = {
      owner: this,
      callback,
      age: observersMade++,
      first: null,
      last: null,
      registrations: [],
      transients: null,
      isPending: false,
      lastMutation: -1,
    };
  }

  /** @param {unknown} target @param {any} [init] */
  observe(target, init = undefined) {
    const observer = this.#watcher;
    const node = stateOf(target);
    const options = toOptions(init);
    const known = lastingRegistration(node, observer);
    if (known) {
      for (let each = observer.transients; each !== null; each = each.earlier)
        if (each.source === known) unregister(each);
      known.options = options;
    } else {
      const registration = { observer, options, node, next: null, source: null, earlier: null };
      observer.registrations.push(registration);
      register(registration);
    }
  }

  disconnect() {
    const observer = this.#watcher;
    observer.registrations.splice(0).forEach(unregister);
    dropTransients(observer);
    observer.first = observer.last = null;
  }

  takeRecords() {
    return takeRecords(this.#watcher);
  }
}
tagAll({ MutationObserver, MutationRecord });

/** @param {Watcher} observer */
function takeRecords(observer) {
  const records = [];
  for (let mutation = observer.first; mutation !== null;) {
    const { later } = mutation;
    // A record that a script keeps must not keep the rest.
    mutation.later = null;
    records.push(new MutationRecord(INTERNAL, mutation));
    mutation = later;
  }
  observer.first = observer.last = null;
  return records;
}

/** @param {Watcher} observer */
function makePending(observer) {
  observer.isPending = true;
  pending.push(observer);
  queueNotice();
}

/** @param {NodeState} slot */
function signalSlot(slot) {
  changedSlots.add(slot);
  queueNotice();
}

function queueNotice() {
  if (!isQueued) queueMicrotask(notifyMutationObservers);
  isQueued = true;
}

/** A trace knows this microtask by its name. */
function notifyMutationObservers() {
  isQueued = false;
  const slots = [...changedSlots];
  changedSlots.clear();
  const observers = pending.sort((one, other) => one.age - other.age);
  pending = [];
  for (const observer of observers) observer.isPending = false;
  for (const observer of observers) {
    dropTransients(observer);
    const records = takeRecords(observer);
    if (records.length > 0) callGuarded(observer.callback, observer.owner, records, observer.owner);
  }
  for (const slot of slots) fire(slot.owner, new Event('slotchange', { bubbles: true }));
}

/** @param {Watcher} observer */
function dropTransients(observer) {
  for (let each = observer.transients; each !== null; each = each.earlier) unregister(each);
  observer.transients = null;
}

/** @param {Watcher} observer @param {Mutation} mutation */
function keep(observer, mutation) {
  observer.lastMutation = mutationsMade;
  if (observer.last === null) observer.first = mutation;
  else observer.last.later = mutation;
  observer.last = mutation;
  if (!observer.isPending) makePending(observer);
}

/**
 * A change to an attribute, or with no name, to character data.
 *
 * @param {NodeState} target
 * @param {string | null} oldValue
 * @param {string | null} name
 * @param {string | null} namespace
 */
function recordValue(target, oldValue, name, namespace) {
  mutationsMade++;
  for (let node = /** @type {NodeState | null} */ (target); node !== null; node = node.parent) {
    for (let each = node.observers; each !== null; each = each.next) {
      const { observer, options } = each;
      if (node !== target && !options.subtree) continue;
      if (name === null ? !options.characterData : !options.attributes) continue;
      if (name !== null && options.attributeFilter && (namespace || !options.attributeFilter.includes(name))) continue;
      if (observer.lastMutation !== mutationsMade) {
        const type = name === null ? 'characterData' : 'attributes';
        keep(observer, { type, target, later: null, name, namespace, oldValue: null });
      }
      const wantsOld = name === null ? options.characterDataOldValue : options.attributeOldValue;
      if (wantsOld) /** @type {Mutation} */ (observer.last).oldValue = oldValue;
    }
  }
}

/**
 * @param {NodeState} target
 * @param {Nodes} added
 * @param {Nodes} removed
 * @param {NodeState | null} previous
 * @param {NodeState | null} next
 */
function recordChildren(target, added, removed, previous, next) {
  mutationsMade++;
  for (let node = /** @type {NodeState | null} */ (target); node !== null; node = node.parent) {
    for (let each = node.observers; each !== null; each = each.next) {
      const { observer, options } = each;
      if (options.subtree && removed !== null) follow(removed, each);
      if (options.childList && (node === target || options.subtree) && observer.lastMutation !== mutationsMade) {
        keep(observer, { type: 'childList', target, later: null, added, removed, previous, next });
      }
    }
  }
}

/** @param {NodeState | NodeState[]} node @param {Registration} registration @returns {void} */
function follow(node, registration) {
  if (Array.isArray(node)) {
    for (let index = 0; index < node.length; index++) follow(node[index], registration);
    return;
  }
  const { observer, options } = registration;
  const source = registration.source ?? registration;
  for (let each = node.observers; each !== null; each = each.next) if (each.source === source) return;
  register((observer.transients = { observer, options, node, next: null, source, earlier: observer.transients }));
  if (!observer.isPending) makePending(observer);
}

recorder.children = recordChildren;
recorder.value = recordValue;

module.exports = { MutationObserver, MutationRecord, signalSlot };
