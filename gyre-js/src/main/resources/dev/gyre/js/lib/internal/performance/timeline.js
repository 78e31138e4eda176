'use strict';
// Marks, measures and timed calls, and those who observe them.

const { setImmediate } = require('../../node/timers.js');
const { coded, illegalConstructor, invalidArgValue, missingArgs } = require('../errors.js');
const { validateArray, validateFunction, validateNumber, validateObject } = require('../validate.js');
const { wanted } = require('./entries.js');
const { isMilestone, milestones } = require('./milestones.js');
const { exposeInterface, fields, inspectAs } = require('../web/idl.js');

const { uptimeMillis: now } = binding('node.Process');
const INTERNAL = Symbol('internal');
const ENTRY_TYPES = Object.freeze(['dns', 'function', 'gc', 'http', 'mark', 'measure', 'net', 'resource']);

/** @param {unknown} detail */
const copyOf = (detail) =>
  Object(detail) === detail ? require('../web/messaging/clone.js').structuredClone(detail) : (detail ?? null);

/** @param {any} time @param {string} name @returns {number} */
function timestamp(time, name) {
  validateNumber(time, name);
  if (time < 0) throw coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

class PerformanceEntry {
  #data;

  /**
   * @param {symbol} key
   * @param {{name: string, entryType: string, startTime: number, duration: number, detail: unknown}} data
   */
  constructor(key, data) {
    if (key !== INTERNAL) throw illegalConstructor();
    this.#data = data;
  }

  get name() {
    return this.#data.name;
  }
  get entryType() {
    return this.#data.entryType;
  }
  get startTime() {
    return this.#data.startTime;
  }
  get duration() {
    return this.#data.duration;
  }
  get detail() {
    return this.#data.detail;
  }
  toJSON() {
    return { ...this.#data };
  }
}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {any} [options] */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    if (isMilestone(`${name}`)) throw invalidArgValue('name', name);
    if (options != null) validateObject(options, 'options');
    const startTime = timestamp(options?.startTime ?? now(), 'startTime');
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: copyOf(options?.detail) });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceNodeEntry extends PerformanceEntry {}

class PerformanceNodeTiming extends PerformanceEntry {
  /** @override */
  get duration() {
    return now();
  }
  /** @override */
  toJSON() {
    return { name: 'node', entryType: 'node', startTime: 0, duration: now(), detail: undefined, ...milestones };
  }
}

const nodeTiming = Object.defineProperties(
  new PerformanceNodeTiming(INTERNAL, {
    name: 'node',
    entryType: 'node',
    startTime: 0,
    duration: 0,
    detail: undefined,
  }),
  Object.getOwnPropertyDescriptors(milestones),
);

/** @type {Record<string, PerformanceEntry[]>} */
const kept = { mark: [], measure: [], resource: [] };
/** The latest mark of each name. @type {Map<string, number>} */
const markTimes = new Map();
/** With the types that each wants. @type {Map<(entry: PerformanceEntry) => void, Set<unknown>>} */
const observers = new Map();

/** @param {PerformanceEntry} entry */
function announce(entry) {
  for (const offer of observers.keys()) offer(entry);
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  kept[entry.entryType]?.push(entry);
  announce(entry);
  return entry;
}

/** @param {ConstructorParameters<typeof PerformanceEntry>[1]} data @param {object} [extras] */
function recordBuiltin(data, extras) {
  announce(Object.assign(new PerformanceNodeEntry(INTERNAL, data), extras));
}

/** @param {number} startTime @param {number} duration @param {number} kind @param {number} flags */
function recordCollection(startTime, duration, kind, flags) {
  recordBuiltin({ name: 'gc', entryType: 'gc', startTime, duration, detail: { kind, flags } }, { kind, flags });
}

function observersChanged() {
  const wantedCollections = wanted.gc;
  for (const type of /** @type {(keyof typeof wanted)[]} */ (Object.keys(wanted))) {
    wanted[type] = [...observers.values()].some((types) => types.has(type));
  }
  if (wanted.gc !== wantedCollections) binding('node.Collections').listen(wanted.gc ? recordCollection : undefined);
}

/** @param {PerformanceEntry[]} entries @param {unknown} [name] @param {unknown} [type] */
const select = (entries, name, type) =>
  entries
    .filter(
      (entry) =>
        (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === `${type}`),
    )
    .sort((a, b) => a.startTime - b.startTime);

class PerformanceObserverEntryList {
  #entries;

  /** @param {symbol} key @param {PerformanceEntry[]} entries */
  constructor(key, entries) {
    if (key !== INTERNAL) throw illegalConstructor();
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
  static supportedEntryTypes = ENTRY_TYPES;
  #callback;
  #types = new Set();
  /** @type {PerformanceEntry[]} */
  #pending = [];

  #offer = (/** @type {PerformanceEntry} */ entry) => {
    if (!this.#types.has(entry.entryType) || this.#pending.push(entry) > 1) return;
    setImmediate(() => {
      if (this.#pending.length > 0)
        this.#callback(new PerformanceObserverEntryList(INTERNAL, this.takeRecords()), this);
    });
  };

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes != null && type != null)
      throw invalidArgValue('options.entryTypes', entryTypes, 'can not be set together with options.type');
    if (entryTypes !== undefined) validateArray(entryTypes, 'options.entryTypes');
    this.#types = entryTypes ? new Set(entryTypes) : this.#types.add(type);
    observers.set(this.#offer, this.#types);
    observersChanged();
    if (buffered && type !== undefined && Object.hasOwn(kept, type)) kept[type].forEach(this.#offer);
  }

  disconnect() {
    observers.delete(this.#offer);
    observersChanged();
    this.#types.clear();
    this.#pending = [];
  }

  takeRecords() {
    return this.#pending.splice(0);
  }
}

/** @param {unknown} mark a name or a time */
function timeOf(mark) {
  if (typeof mark === 'number') return timestamp(mark, 'mark');
  const time = isMilestone(`${mark}`) ? milestones[`${mark}`] : markTimes.get(`${mark}`);
  if (time !== undefined) return time;
  throw new (require('../web/dom-exception.js').DOMException)(
    `The "${mark}" performance mark has not been set`,
    'SyntaxError',
  );
}

/** @param {string} type @param {unknown} name */
function clear(type, name) {
  const text = name === undefined ? undefined : `${name}`;
  kept[type] = text === undefined ? [] : kept[type].filter((entry) => entry.name !== text);
}

const everything = () => kept.mark.concat(kept.measure, kept.resource);

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  mark(...args) {
    const mark = Reflect.construct(PerformanceMark, args);
    markTimes.set(mark.name, mark.startTime);
    return record(mark);
  },
  measure(name, from, to) {
    if (arguments.length === 0) throw missingArgs('name');
    const isBag = typeof from === 'object' && from !== null;
    const { start, end = to, duration, detail } = isBag ? from : { start: from ?? undefined };
    const isOverstated =
      isBag && to !== undefined ? (from.start ?? from.end) !== undefined : ![start, end, duration].includes(undefined);
    if (isOverstated)
      throw coded(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', 'Must not have a start, an end and a duration');
    const endTime =
      end !== undefined
        ? timeOf(end)
        : start !== undefined && duration !== undefined
          ? timeOf(start) + timeOf(duration)
          : now();
    const startTime =
      start !== undefined
        ? timeOf(start)
        : end !== undefined && duration !== undefined
          ? endTime - timeOf(duration)
          : 0;
    const data = {
      name: `${name}`,
      entryType: 'measure',
      startTime,
      duration: endTime - startTime,
      detail: copyOf(detail),
    };
    return record(new PerformanceMeasure(INTERNAL, data));
  },
  clearMarks(name) {
    clear('mark', name);
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  },
  clearMeasures: (name) => clear('measure', name),
  clearResourceTimings: (name) => clear('resource', name),
  getEntries: () => select(everything()),
  getEntriesByName: (name, type) => select(everything(), `${name}`, type),
  getEntriesByType: (type) => select(everything(), undefined, `${type}`),
};

/** @param {Function} original @param {{histogram?: any}} [options] */
function timerify(original, options = {}) {
  validateFunction(original, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && !(histogram instanceof require('./histogram.js').RecordableHistogram)) {
    throw require('../errors.js').invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  }
  /** @this {unknown} @param {unknown[]} args @returns {any} */
  function timerified(...args) {
    const startTime = now();
    const finish = () => {
      const data = { name: original.name, entryType: 'function', startTime, duration: now() - startTime, detail: args };
      histogram?.record(Math.max(1, Math.ceil(data.duration * 1e6)));
      recordBuiltin(data, args);
    };
    const result = new.target ? Reflect.construct(original, args) : Reflect.apply(original, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
    finish();
    return result;
  }
  return Object.defineProperties(timerified, {
    name: { value: `timerified ${original.name}` },
    length: { value: original.length },
  });
}

const classes = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
};
for (const Class of Object.values(classes)) exposeInterface(Class);
for (const Class of [PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceNodeEntry])
  inspectAs(Class, fields('name entryType startTime duration detail'));

module.exports = { ...classes, INTERNAL, announce, kept, methods, nodeTiming, recordBuiltin, timerify };
