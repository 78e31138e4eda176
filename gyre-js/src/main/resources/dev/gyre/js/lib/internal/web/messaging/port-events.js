'use strict';
// A port is an `EventTarget` that also takes an emitter's calls, and that runs only while someone listens.

const { validateFunction } = require('../../validate.js');
const { CustomEvent, EventTarget } = require('../event-target.js');
const { MessageEvent } = require('./event.js');

/** @typedef {{listener: any, capture: boolean, wrapper: (event: any) => unknown}} Subscription */

/** @param {any} options */
const capturing = (options) => Boolean(typeof options === 'boolean' ? options : options?.capture);

/** What an emitter's listener gets in place of the event. @param {any} event */
const payloadOf = (event) =>
  event instanceof MessageEvent ? event.data : event instanceof CustomEvent ? event.detail : event;

class PortEvents extends EventTarget {
  /** @type {Map<string, Subscription[]>} */
  #subscriptions = new Map();
  #maxListeners = 10;
  #listeningChanged;

  /** @param {(isListening: boolean) => void} listeningChanged hears of the first `message` listener, and of the last */
  constructor(listeningChanged) {
    super();
    this.#listeningChanged = listeningChanged;
  }

  /** @param {string} type @param {any} listener @param {any} options @param {(event: any) => unknown} call */
  #subscribe(type, listener, options, call) {
    const capture = capturing(options);
    const others = this.#subscriptions.get(type) ?? [];
    const isKnown = others.some((other) => other.listener === listener && other.capture === capture);
    if (isKnown || options?.signal?.aborted) return;
    const remove = () => this.removeEventListener(type, listener, capture);
    /** @param {any} event */
    const callOnce = (event) => {
      remove();
      return call(event);
    };
    const wrapper = options?.once ? callOnce : call;
    super.addEventListener(type, wrapper, capture);
    options?.signal?.addEventListener('abort', remove, { once: true });
    this.#subscriptions.set(type, [...others, { listener, capture, wrapper }]);
    if (type === 'message' && others.length === 0) this.#listeningChanged(true);
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  addEventListener(type, listener, options) {
    if (Object(listener) !== listener) return void super.addEventListener(type, listener, options);
    this.#subscribe(`${type}`, listener, options, (event) =>
      typeof listener === 'function' ? listener.call(this, event) : listener.handleEvent?.(event),
    );
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  removeEventListener(type, listener, options) {
    const all = this.#subscriptions.get(`${type}`) ?? [];
    const found = all.find((entry) => entry.listener === listener && entry.capture === capturing(options));
    if (!found) return;
    super.removeEventListener(type, found.wrapper, { capture: found.capture });
    const others = all.filter((entry) => entry !== found);
    if (others.length > 0) return void this.#subscriptions.set(`${type}`, others);
    this.#subscriptions.delete(`${type}`);
    if (type === 'message') this.#listeningChanged(false);
  }

  /** @param {string} type @param {Function} listener @param {boolean} once */
  #listen(type, listener, once) {
    validateFunction(listener, 'listener');
    this.#subscribe(`${type}`, listener, { once }, (event) => listener.call(this, payloadOf(event)));
    return this;
  }

  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return this.#listen(type, listener, false);
  }

  /** @param {string} type @param {Function} listener */
  addListener(type, listener) {
    return this.#listen(type, listener, false);
  }

  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return this.#listen(type, listener, true);
  }

  /** @param {string} type @param {Function} listener @param {any} [options] */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @param {string} type @param {Function} listener @param {any} [options] */
  removeListener(type, listener, options) {
    return this.off(type, listener, options);
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [type]) {
      for (const { listener, capture } of this.#subscriptions.get(name) ?? []) this.off(name, listener, capture);
    }
    return this;
  }

  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    const hadListeners = this.#subscriptions.has(type);
    const isMessage = type === 'message' || type === 'messageerror';
    this.dispatchEvent(isMessage ? new MessageEvent(type, { data: value }) : new CustomEvent(type, { detail: value }));
    return hadListeners;
  }

  eventNames() {
    return [...this.#subscriptions.keys()];
  }

  /** @param {string} type */
  listenerCount(type) {
    return this.#subscriptions.get(`${type}`)?.length ?? 0;
  }

  getMaxListeners() {
    return this.#maxListeners;
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    require('../../../node/events.js').setMaxListeners(limit, this);
    this.#maxListeners = limit;
  }
}

/**
 * Defines a property such as `onmessage`. Replacing its function keeps its place in line.
 *
 * @param {object} prototype
 * @param {string} type
 */
function defineHandler(prototype, type) {
  /** @type {WeakMap<object, any>} */
  const handlers = new WeakMap();
  /** @this {object} @param {unknown} event */
  function forward(event) {
    return handlers.get(this).call(this, event);
  }
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      handlers.set(this, handler);
      if (typeof handler === 'function') this.addEventListener(type, forward);
      else this.removeEventListener(type, forward);
    },
  });
}

module.exports = { PortEvents, defineHandler };
