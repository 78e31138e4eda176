'use strict';

const { exposeInterface } = require('../idl/index.js');

const host = binding('web.url.Url');
const errors = () => require('../../base/errors.js');
const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** @param {unknown} value */
const text = (value) => `${value}`.toWellFormed();

/** @param {number} count @param {string[]} names */
function need(count, ...names) {
  if (count < names.length) throw errors().missingArgs(...names);
}

/** @param {any} init @returns {string[][]} */
function pairsOf(init) {
  if (init === undefined || init === null) return [];
  if (typeof init !== 'object' && typeof init !== 'function') {
    const form = text(init);
    return host.parseForm(form[0] === '?' ? form.slice(1) : form);
  }
  if (init[Symbol.iterator] == null) {
    const keys = Reflect.ownKeys(init).filter((key) => Object.prototype.propertyIsEnumerable.call(init, key));
    const pairs = keys.map((key) => /** @type {[string, string]} */ ([text(key), text(init[key])]));
    // Two keys become one only where a lone surrogate was replaced.
    return pairs.every((pair, index) => pair[0] === keys[index]) ? pairs : [...new Map(pairs)];
  }
  if (typeof init[Symbol.iterator] !== 'function') {
    throw errors().coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  return Array.from(init, (/** @type {any} */ pair) => {
    const halves = Object(pair) === pair && typeof pair[Symbol.iterator] === 'function' ? [...pair] : [];
    if (halves.length === 2) return halves.map(text);
    throw errors().coded(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  });
}

/** @typedef {{pairs: string[][], changed?: () => void}} State */

/** @type {(params: unknown) => State} */
let stateOf;

/** @param {State} state @param {string[][]} pairs */
function update(state, pairs) {
  state.pairs = pairs;
  state.changed?.();
}

/** @param {unknown} name @param {unknown} [value] @returns {(pair: string[]) => boolean} */
function matching(name, value) {
  const [key, wanted] = [text(name), value === undefined ? undefined : text(value)];
  return (pair) => pair[0] === key && (wanted === undefined || pair[1] === wanted);
}

/** Sees changes made while it runs. */
class URLSearchParamsIterator {
  #state;
  #pick;
  #index = 0;

  /** @param {State} state @param {(pair: string[]) => any} pick */
  constructor(state, pick) {
    this.#state = state;
    this.#pick = pick;
  }

  next() {
    if (Object(this) !== this || !(#state in this)) throw errors().invalidThis('URLSearchParamsIterator');
    const { pairs } = this.#state;
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#pick(pairs[this.#index++]), done: false };
  }

  /** @param {number | null} depth @param {any} options */
  [INSPECT](depth, options) {
    if (Object(this) !== this || !(#state in this)) throw errors().invalidThis('URLSearchParamsIterator');
    if (depth !== null && depth < 0) return options.stylize('[Object]', 'special');
    const { inspect } = require('../../base/inspect/index.js');
    const left = this.#state.pairs.slice(this.#index).map(this.#pick);
    const isLong = inspect(left, options).includes('\n');
    const shown = left.map((item) => inspect(item, options));
    return `URLSearchParams Iterator {${isLong ? '\n  ' : ' '}${shown.join(isLong ? ',\n  ' : ', ')} }`;
  }
}
Object.setPrototypeOf(URLSearchParamsIterator.prototype, Iterator.prototype);
Reflect.deleteProperty(URLSearchParamsIterator.prototype, 'constructor');
Object.defineProperties(URLSearchParamsIterator.prototype, {
  next: { enumerable: true },
  [Symbol.toStringTag]: { value: 'URLSearchParams Iterator', configurable: true },
});

/** @param {State} state @param {(pair: string[]) => any} pick @returns {any} */
const walk = (state, pick) => new URLSearchParamsIterator(state, pick);

class URLSearchParams {
  /** @type {State} */
  #state;

  static {
    stateOf = (/** @type {any} */ params) => {
      if (Object(params) !== params || !(#state in params)) throw errors().invalidThis('URLSearchParams');
      return params.#state;
    };
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#state = { pairs: pairsOf(init) };
  }

  get size() {
    return stateOf(this).pairs.length;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    const state = stateOf(this);
    const { pairs } = state;
    need(arguments.length, 'name', 'value');
    pairs.push([text(name), text(value)]);
    state.changed?.();
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value = undefined) {
    const state = stateOf(this);
    const { pairs } = state;
    need(arguments.length, 'name');
    const matches = matching(name, value);
    update(
      state,
      pairs.filter((pair) => !matches(pair)),
    );
  }

  /** @param {unknown} name */
  get(name) {
    const { pairs } = stateOf(this);
    need(arguments.length, 'name');
    return pairs.find(matching(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    const { pairs } = stateOf(this);
    need(arguments.length, 'name');
    return pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value = undefined) {
    const { pairs } = stateOf(this);
    need(arguments.length, 'name');
    return pairs.some(matching(name, value));
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const state = stateOf(this);
    const { pairs } = state;
    need(arguments.length, 'name', 'value');
    const entry = [text(name), text(value)];
    const first = pairs.findIndex((pair) => pair[0] === entry[0]);
    pairs[first < 0 ? pairs.length : first] = entry;
    update(
      state,
      pairs.filter((pair) => pair === entry || pair[0] !== entry[0]),
    );
  }

  sort() {
    const state = stateOf(this);
    update(
      state,
      state.pairs.sort(([left], [right]) => Number(left > right) - Number(left < right)),
    );
  }

  entries() {
    return walk(stateOf(this), (pair) => [pair[0], pair[1]]);
  }
  keys() {
    return walk(stateOf(this), (pair) => pair[0]);
  }
  values() {
    return walk(stateOf(this), (pair) => pair[1]);
  }

  /** @param {Function} callback @param {unknown} [receiver] */
  forEach(callback, receiver = undefined) {
    const state = stateOf(this);
    if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'Function', callback);
    for (const [name, value] of walk(state, (pair) => pair)) callback.call(receiver, value, name, this);
  }

  /** @returns {string} */
  toString() {
    return host.writeForm(stateOf(this).pairs);
  }

  /** @param {number | null} depth @param {any} options */
  [INSPECT](depth, options) {
    const { pairs } = stateOf(this);
    if (depth !== null && depth < 0) return options.stylize('[Object]', 'special');
    const { inspect } = require('../../base/inspect/index.js');
    const shown = pairs.map((pair) => pair.map((half) => inspect(half, options)).join(' => '));
    if (shown.length === 0) return `${this.constructor.name} {}`;
    const isLong = shown.join(', ').length > options.breakLength;
    return `${this.constructor.name} {${isLong ? '\n  ' : ' '}${shown.join(isLong ? ',\n  ' : ', ')} }`;
  }
}

exposeInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

module.exports = { URLSearchParams, stateOf: (/** @type {unknown} */ params) => stateOf(params) };
