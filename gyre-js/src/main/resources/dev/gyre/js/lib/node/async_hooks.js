'use strict';

const { validateFunction, validateObject, validateString } = require('../internal/validate.js');

const context = binding('node.AsyncContext');

/** @param {unknown} snapshot @param {Function} callback @param {unknown} receiver @param {unknown[]} args */
function runIn(snapshot, callback, receiver, args) {
  const outer = context.swap(snapshot);
  try {
    return Reflect.apply(callback, receiver, args);
  } finally {
    context.swap(outer);
  }
}

class AsyncResource {
  #snapshot = context.current();

  /** @param {string} type */
  constructor(type) {
    validateString(type, 'type');
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [receiver] */
  static bind(callback, type, receiver) {
    validateFunction(callback, 'fn');
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, receiver);
  }

  /** @param {Function} callback @param {unknown} [receiver] @param {unknown[]} args */
  runInAsyncScope(callback, receiver, ...args) {
    return runIn(this.#snapshot, callback, receiver, args);
  }

  /** @param {Function} callback @param {unknown} [receiver] @returns {(...args: any[]) => any} */
  bind(callback, receiver) {
    validateFunction(callback, 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** There are no hooks to tell. */
  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncLocalStorage.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callback(...args),
    );
  }

  get name() {
    return this.#name;
  }

  getStore() {
    return context.get(this, this.#defaultValue);
  }

  /** Only this storage is put back afterwards, so another's `enterWith` outlasts the call.
   * @param {unknown} store @param {Function} callback @param {unknown[]} args */
  run(store, callback, ...args) {
    const outer = context.get(this, ABSENT);
    context.set(this, store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      if (outer === ABSENT) context.remove(this);
      else context.set(this, outer);
    }
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {unknown} store */
  enterWith(store) {
    context.set(this, store);
  }

  disable() {
    context.remove(this);
  }
}

const ABSENT = Symbol('absent');

module.exports = { AsyncLocalStorage, AsyncResource };
