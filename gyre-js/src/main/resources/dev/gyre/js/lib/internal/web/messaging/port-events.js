'use strict';
// A port is an `EventTarget` that also takes an emitter's calls, and that runs only while someone listens.

const { validateFunction } = require('../../validate.js');
const { CustomEvent, EventTarget, UNWRAP, ownRegistry, throwLater } = require('../event-target.js');
const { MessageEvent } = require('./event.js');

/** What an emitter's listener gets in place of the event. @param {any} event */
const payloadOf = (event) =>
  event instanceof MessageEvent ? event.data : event instanceof CustomEvent ? event.detail : event;

/** Calls a lone emitter-style `message` listener, which needs no event. Returns whether there was one.
 * @type {(target: object, value: unknown) => boolean} */
let deliverBare;

class PortEvents extends EventTarget {
  /** The `message` listener's entry, if there is just one. @type {any} */
  #lone;

  static {
    deliverBare = (target, value) => {
      const entry = #lone in target ? target.#lone : undefined;
      if (entry?.unwrap === undefined) return false;
      if (entry.once) ownRegistry(target).remove('message', entry);
      try {
        const result = entry.callback.call(target, value);
        if (typeof result?.then === 'function') result.then(undefined, throwLater);
      } catch (error) {
        throwLater(error);
      }
      return true;
    };
  }

  /** @param {(isListening: boolean) => void} listeningChanged hears of the first `message` listener, and of the last */
  constructor(listeningChanged) {
    super();
    const registry = ownRegistry(this);
    let wasListening = false;
    registry.changed = () => {
      const entries = registry.byType.get('message');
      this.#lone = entries?.size === 1 ? entries.values().next().value : undefined;
      if (wasListening !== (entries !== undefined)) listeningChanged((wasListening = !wasListening));
    };
  }

  /** @param {string} type @param {Function} listener @param {boolean} once */
  #listen(type, listener, once) {
    validateFunction(listener, 'listener');
    this.addEventListener(type, listener, { once, [UNWRAP]: payloadOf });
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
    const registry = ownRegistry(this);
    for (const name of type === undefined ? this.eventNames() : [type]) {
      for (const entry of registry.entries(name)) registry.remove(name, entry);
    }
    return this;
  }

  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    const hadListeners = this.listenerCount(type) > 0;
    const isMessage = type === 'message' || type === 'messageerror';
    this.dispatchEvent(isMessage ? new MessageEvent(type, { data: value }) : new CustomEvent(type, { detail: value }));
    return hadListeners;
  }

  eventNames() {
    return [...ownRegistry(this).byType.keys()].map(String);
  }

  /** @param {string} type */
  listenerCount(type) {
    return ownRegistry(this).byType.get(`${type}`)?.size ?? 0;
  }

  getMaxListeners() {
    return ownRegistry(this).limit;
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    require('../../../node/events.js').setMaxListeners(limit, this);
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

module.exports = { PortEvents, defineHandler, deliverBare };
