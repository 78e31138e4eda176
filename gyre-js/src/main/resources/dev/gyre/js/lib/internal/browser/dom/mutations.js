'use strict';
// Mutation records and their observers.

const { checkCallback, tagAll } = require('../idl.js');
const { callGuarded } = require('../lifecycle.js');
const { listOf } = require('./collections.js');

const { queueMicrotask } = binding('node.Process');

/**
 * @typedef {{childList: boolean, attributes: boolean, characterData: boolean, subtree: boolean,
 *   attributeOldValue: boolean, characterDataOldValue: boolean, attributeFilter: string[] | undefined}} Options
 * @typedef {{observer: MutationObserver, options: Options, source: Registration | null}} Registration
 *   One with a source is transient: it follows a removed subtree until the next delivery.
 * @typedef {import('./node.js').Node} Node
 */

/** @type {readonly Node[]} */
const NO_NODES = [];
/** @type {MutationObserver[]} */
let pending = [];
let observersMade = 0;
let mutationsMade = 0;

class MutationRecord {
  /** @param {string} type @param {Node} target */
  constructor(type, target) {
    this.type = type;
    this.target = target;
    /** @type {Node | null} */
    this.previousSibling = null;
    /** @type {Node | null} */
    this.nextSibling = null;
    /** @type {string | null} */
    this.attributeName = null;
    /** @type {string | null} */
    this.attributeNamespace = null;
    /** @type {string | null} */
    this.oldValue = null;
    this.$added = NO_NODES;
    this.$removed = NO_NODES;
  }

  get addedNodes() {
    return (this.$added = listOf(this.$added));
  }
  get removedNodes() {
    return (this.$removed = listOf(this.$removed));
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

/** @param {Node[]} nodes @param {(registration: Registration) => boolean} isUnwanted */
function unregister(nodes, isUnwanted) {
  for (let index = 0; index < nodes.length; index++) {
    const all = nodes[index].$observers;
    const rest = all === null || (all.length === 1 && isUnwanted(all[0])) ? null : without(all, isUnwanted);
    nodes[index].$observers = rest;
  }
}

/** @param {Registration[]} all @param {(registration: Registration) => boolean} isUnwanted */
const without = (all, isUnwanted) => all.filter((each) => !isUnwanted(each));

class MutationObserver {
  /** @param {Function} callback */
  constructor(callback) {
    checkCallback(callback, 'MutationObserver');
    this.$callback = callback;
    this.$age = observersMade++;
    /** @type {MutationRecord[]} */
    this.$records = [];
    /** @type {Set<Node>} */
    this.$nodes = new Set();
    /** @type {Node[]} */
    this.$transientNodes = [];
    this.$isPending = false;
    /** An observer gets one record of a mutation, however many of its registrations see it. */
    this.$lastMutation = -1;
  }

  /** @param {Node} node @param {any} [init] */
  observe(node, init = undefined) {
    if (node?.$observers === undefined) throw new TypeError('observe: the target is not a Node.');
    const options = toOptions(init);
    const known = node.$observers?.find((each) => each.observer === this && !each.source);
    if (known) {
      unregister(this.$transientNodes, (each) => each.source === known);
      known.options = options;
    } else {
      (node.$observers ??= []).push({ observer: this, options, source: null });
      this.$nodes.add(node);
    }
  }

  disconnect() {
    unregister([...this.$nodes, ...this.$transientNodes.splice(0)], (each) => each.observer === this);
    this.$nodes.clear();
    this.$records = [];
  }

  takeRecords() {
    const records = this.$records;
    this.$records = [];
    return records;
  }
}
tagAll({ MutationObserver, MutationRecord });

/** @param {MutationObserver} observer */
function makePending(observer) {
  if (observer.$isPending) return;
  observer.$isPending = true;
  if (pending.push(observer) === 1) queueMicrotask(notify);
}

function notify() {
  const observers = pending.sort((one, other) => one.$age - other.$age);
  pending = [];
  for (const observer of observers) observer.$isPending = false;
  for (const observer of observers) {
    dropTransients(observer);
    const records = observer.takeRecords();
    if (records.length > 0) callGuarded(observer.$callback, observer, records, observer);
  }
}

/** @param {MutationObserver} observer */
function dropTransients(observer) {
  const nodes = observer.$transientNodes;
  if (nodes.length === 0) return;
  observer.$transientNodes = [];
  unregister(nodes, (each) => each.observer === observer && each.source !== null);
}

/**
 * The observer's record of this mutation.
 *
 * @param {MutationObserver} observer
 * @param {string} type
 * @param {Node} target
 */
function recordFor(observer, type, target) {
  if (observer.$lastMutation === mutationsMade) return observer.$records[observer.$records.length - 1];
  observer.$lastMutation = mutationsMade;
  const record = new MutationRecord(type, target);
  observer.$records.push(record);
  makePending(observer);
  return record;
}

/**
 * A change to an attribute, or with no name, to character data.
 *
 * @param {Node} target
 * @param {string | null} oldValue
 * @param {string | null} name
 * @param {string | null} namespace
 */
function recordValue(target, oldValue, name, namespace) {
  mutationsMade++;
  for (let node = /** @type {Node | null} */ (target); node !== null; node = node.$parent) {
    const registrations = node.$observers;
    for (let index = 0; registrations !== null && index < registrations.length; index++) {
      const { observer, options } = registrations[index];
      if (node !== target && !options.subtree) continue;
      if (name === null ? !options.characterData : !options.attributes) continue;
      if (name !== null && options.attributeFilter && (namespace || !options.attributeFilter.includes(name))) continue;
      const record = recordFor(observer, name === null ? 'characterData' : 'attributes', target);
      record.attributeName = name;
      record.attributeNamespace = namespace;
      if (name === null ? options.characterDataOldValue : options.attributeOldValue) record.oldValue = oldValue;
    }
  }
}

/**
 * @param {Node} target
 * @param {readonly Node[]} added
 * @param {readonly Node[]} removed
 * @param {Node | null} previous
 * @param {Node | null} next
 */
function recordChildren(target, added, removed, previous, next) {
  mutationsMade++;
  for (let node = /** @type {Node | null} */ (target); node !== null; node = node.$parent) {
    const registrations = node.$observers;
    for (let index = 0; registrations !== null && index < registrations.length; index++) {
      const registration = registrations[index];
      const { observer, options } = registration;
      if (options.subtree) for (let at = 0; at < removed.length; at++) follow(removed[at], registration);
      if (!options.childList || (node !== target && !options.subtree)) continue;
      const record = recordFor(observer, 'childList', target);
      record.$added = added;
      record.$removed = removed;
      record.previousSibling = previous;
      record.nextSibling = next;
    }
  }
}

/** @param {Node} node @param {Registration} registration */
function follow(node, registration) {
  const { observer, options } = registration;
  const source = registration.source ?? registration;
  const all = node.$observers;
  for (let index = 0; all !== null && index < all.length; index++) if (all[index].source === source) return;
  if (all === null) node.$observers = [{ observer, options, source }];
  else all.push({ observer, options, source });
  observer.$transientNodes.push(node);
  makePending(observer);
}

module.exports = { MutationObserver, MutationRecord, NO_NODES, recordChildren, recordValue };
