'use strict';
// The performance timeline: marks, measures, long tasks and slow events, and those who observe them.

const { INTERNAL, checkCallback, checkInternal, exception, tagAll } = require('./idl.js');
const { callGuarded } = require('./lifecycle.js');

const loop = binding('browser.Loop');

const timeOrigin = Date.now() - loop.now();
/** How many entries of each type are kept for a late observer. @type {Record<string, number>} */
const KEPT = { event: 150, 'first-input': 1, longtask: 200, mark: Infinity, measure: Infinity };
const TYPES = Object.freeze(Object.keys(KEPT));
const EVENT_THRESHOLD = { usual: 104, least: 16 };

/** @type {Record<string, PerformanceEntry[]>} */
const kept = Object.fromEntries(TYPES.map((type) => [type, []]));
/** @type {Set<PerformanceObserver>} */
const observers = new Set();
let isDeliveryQueued = false;

class PerformanceEntry {
  /** @param {symbol} key @param {Record<string, any>} fields */
  constructor(key, fields) {
    checkInternal(key);
    this.$fields = fields;
  }

  get name() {
    return this.$fields.name;
  }
  get entryType() {
    return this.$fields.entryType;
  }
  get startTime() {
    return this.$fields.startTime;
  }
  get duration() {
    return this.$fields.duration;
  }
  toJSON() {
    return { ...this.$fields };
  }
}

/** @param {unknown} detail */
const copyOf = (detail) => (detail == null ? null : require('./messaging.js').structuredClone(detail));

/** @param {unknown} value */
function toTime(value) {
  const time = Number(value);
  if (time >= 0 && time < Infinity) return time;
  throw new TypeError(`${value} is not a valid timestamp.`);
}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {any} [options] */
  constructor(name, options = undefined) {
    const startTime = toTime(options?.startTime ?? loop.now());
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: copyOf(options?.detail) });
  }

  get detail() {
    return this.$fields.detail;
  }
}

class PerformanceMeasure extends PerformanceEntry {
  get detail() {
    return this.$fields.detail;
  }
}

class PerformanceLongTaskTiming extends PerformanceEntry {}

class PerformanceEventTiming extends PerformanceEntry {
  get processingStart() {
    return this.$fields.processingStart;
  }
  get processingEnd() {
    return this.$fields.processingEnd;
  }
  get cancelable() {
    return this.$fields.cancelable;
  }
  get interactionId() {
    return this.$fields.interactionId;
  }
  get target() {
    return this.$fields.target.isConnected ? this.$fields.target : null;
  }
}

/** @template {PerformanceEntry} T @param {T} entry */
function record(entry) {
  const type = entry.entryType;
  const isNotable = type !== 'event' || entry.duration >= EVENT_THRESHOLD.usual;
  if (isNotable && kept[type].length < KEPT[type]) kept[type].push(entry);
  for (const observer of observers) observer.$offer(entry);
  return entry;
}

function deliver() {
  isDeliveryQueued = false;
  for (const observer of [...observers]) {
    const entries = observer.takeRecords();
    if (entries.length === 0) continue;
    callGuarded(observer.$callback, observer, new PerformanceObserverEntryList(INTERNAL, entries), observer, {});
    loop.checkpoint();
  }
}

/** @param {PerformanceEntry[]} entries @param {unknown} [name] @param {unknown} [type] */
const select = (entries, name, type) =>
  entries
    .filter((entry) => name === undefined || entry.name === `${name}`)
    .filter((entry) => type === undefined || entry.entryType === `${type}`)
    .sort((one, other) => one.startTime - other.startTime);

class PerformanceObserverEntryList {
  #entries;

  /** @param {symbol} key @param {PerformanceEntry[]} entries */
  constructor(key, entries) {
    checkInternal(key);
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }
  getEntriesByType(/** @type {string} */ type) {
    return select(this.#entries, undefined, `${type}`);
  }
  getEntriesByName(/** @type {string} */ name, type = undefined) {
    return select(this.#entries, `${name}`, type);
  }
}

class PerformanceObserver {
  static supportedEntryTypes = TYPES;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {PerformanceEntry[]} */
  #pending = [];
  #eventThreshold = EVENT_THRESHOLD.usual;

  /** @param {Function} callback */
  constructor(callback) {
    checkCallback(callback, 'PerformanceObserver');
    this.$callback = callback;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean, durationThreshold?: number}} options */
  observe({ entryTypes, type, buffered, durationThreshold } = {}) {
    if ((entryTypes === undefined) === (type === undefined)) throw new TypeError('Give one of entryTypes and type.');
    this.#types = type === undefined ? new Set(entryTypes) : this.#types.add(type);
    if (durationThreshold !== undefined) this.#eventThreshold = Math.max(EVENT_THRESHOLD.least, durationThreshold);
    observers.add(this);
    if (buffered && type && TYPES.includes(type)) for (const entry of kept[type]) this.$offer(entry);
  }

  /** @param {PerformanceEntry} entry */
  $offer(entry) {
    if (!this.#types.has(entry.entryType)) return;
    if (entry.entryType === 'event' && entry.duration < this.#eventThreshold) return;
    this.#pending.push(entry);
    if (!isDeliveryQueued) loop.queueTask(deliver);
    isDeliveryQueued = true;
  }

  disconnect() {
    observers.delete(this);
    this.#types.clear();
    this.#pending = [];
  }

  takeRecords() {
    return this.#pending.splice(0);
  }
}

/** @param {unknown} mark a name or a time @returns {number} */
function timeOf(mark) {
  if (typeof mark === 'number') return toTime(mark);
  const found = kept.mark.findLast((entry) => entry.name === `${mark}`);
  if (!found) throw exception(`The mark '${mark}' does not exist.`, 'SyntaxError');
  return found.startTime;
}

/** @param {string} type @param {unknown} name */
function clear(type, name) {
  kept[type] = name === undefined ? [] : kept[type].filter((entry) => entry.name !== `${name}`);
}

/** Long tasks and events reach only observers. */
const timeline = () => [...kept.mark, ...kept.measure, ...kept['first-input']];

class Performance {
  /** @param {symbol} key */
  constructor(key) {
    checkInternal(key);
  }

  get timeOrigin() {
    return timeOrigin;
  }
  /** @returns {number} */
  now() {
    return loop.now();
  }
  toJSON() {
    return { timeOrigin };
  }
  mark(/** @type {string} */ name, options = undefined) {
    return record(new PerformanceMark(name, options));
  }
  clearMarks(name = undefined) {
    clear('mark', name);
  }
  clearMeasures(name = undefined) {
    clear('measure', name);
  }
  getEntries() {
    return select(timeline());
  }
  getEntriesByType(/** @type {string} */ type) {
    return select(timeline(), undefined, `${type}`);
  }
  getEntriesByName(/** @type {string} */ name, type = undefined) {
    return select(timeline(), `${name}`, type);
  }

  /** @param {string} name @param {any} [from] a mark, or options @param {string} [to] */
  measure(name, from = undefined, to = undefined) {
    const { start, end = to, duration, detail } = typeof from === 'object' ? (from ?? {}) : { start: from };
    if (![start, end, duration].includes(undefined)) throw new TypeError('Give only two of start, end and duration.');
    const isFromStart = end === undefined && start !== undefined && duration !== undefined;
    const endTime = isFromStart ? timeOf(start) + duration : end === undefined ? loop.now() : timeOf(end);
    const startTime = start !== undefined ? timeOf(start) : duration === undefined ? 0 : endTime - duration;
    const fields = { name: `${name}`, entryType: 'measure', startTime, duration: endTime - startTime };
    return record(new PerformanceMeasure(INTERNAL, { ...fields, detail: copyOf(detail) }));
  }
}

/** @param {number} startTime @param {number} duration */
function recordLongTask(startTime, duration) {
  record(new PerformanceLongTaskTiming(INTERNAL, { name: 'self', entryType: 'longtask', startTime, duration }));
}

/** @param {Record<string, any>} fields */
function recordEvent(fields) {
  if (fields.interactionId && kept['first-input'].length === 0) {
    record(new PerformanceEventTiming(INTERNAL, { ...fields, entryType: 'first-input' }));
  }
  record(new PerformanceEventTiming(INTERNAL, { ...fields, entryType: 'event' }));
}

const classes = {
  Performance,
  PerformanceEntry,
  PerformanceEventTiming,
  PerformanceLongTaskTiming,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
};
tagAll(classes);

module.exports = { ...classes, performance: new Performance(INTERNAL), recordEvent, recordLongTask };
