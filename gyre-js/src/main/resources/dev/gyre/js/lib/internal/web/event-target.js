'use strict';

const { nextTick } = require('../process/microtask.js');
const { validateAbortSignal, validateObject } = require('../validate.js');
const { exposeInterface, fields, inspectAs, isObject } = require('./idl.js');

const errors = () => require('../errors.js');
const { uptimeMillis } = binding('node.Process');

/** A listener option: `stopImmediatePropagation` does not keep this listener from being called. */
const UNSTOPPABLE = Symbol('unstoppable');
/** A listener option: the function that makes the listener's argument from the event. */
const UNWRAP = Symbol('unwrap');
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/**
 * @typedef {{callback: any, capture: boolean, once: boolean, passive: boolean, unstoppable: boolean,
 *   unwrap?: (event: any) => unknown, isRemoved?: boolean, release?: () => void}} Entry
 */

/** An event's private state; undefined for any other value. @type {(event: unknown) => any} */
let stateOf;

/** @param {unknown} event */
function checked(event) {
  const state = stateOf(event);
  if (!state) throw errors().invalidThis('Event');
  return state;
}

class Event {
  #state;

  static {
    stateOf = (event) => (isObject(event) && #state in event ? event.#state : undefined);
  }

  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    if (options != null) validateObject(options, 'options');
    this.#state = {
      type: `${type}`,
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      composed: !!options?.composed,
      timeStamp: uptimeMillis(),
      target: null,
      currentTarget: null,
      isTrusted: false,
      isPrevented: false,
      isStopped: false,
      isHalted: false,
      isPassive: false,
    };
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    if (checked(this).currentTarget) return;
    Object.assign(this.#state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }

  stopImmediatePropagation() {
    checked(this).isStopped = this.#state.isHalted = true;
  }
  stopPropagation() {
    checked(this).isStopped = true;
  }
  preventDefault() {
    if (checked(this).cancelable && !this.#state.isPassive) this.#state.isPrevented = true;
  }
  composedPath() {
    return checked(this).currentTarget ? [this.#state.currentTarget] : [];
  }
  get target() {
    return checked(this).target;
  }
  get currentTarget() {
    return checked(this).currentTarget;
  }
  get srcElement() {
    return checked(this).target;
  }
  get type() {
    return checked(this).type;
  }
  get cancelable() {
    return checked(this).cancelable;
  }
  get defaultPrevented() {
    return checked(this).isPrevented;
  }
  get timeStamp() {
    return checked(this).timeStamp;
  }
  get returnValue() {
    return !checked(this).isPrevented;
  }
  get bubbles() {
    return checked(this).bubbles;
  }
  get composed() {
    return checked(this).composed;
  }
  get isTrusted() {
    return checked(this).isTrusted;
  }
  get eventPhase() {
    return checked(this).currentTarget ? PHASES.AT_TARGET : PHASES.NONE;
  }
  get cancelBubble() {
    return checked(this).isStopped;
  }
  set cancelBubble(value) {
    checked(this).isStopped ||= Boolean(value);
  }
}

class CustomEvent extends Event {
  #detail;

  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (!(#detail in this)) throw errors().invalidThis('CustomEvent');
    return this.#detail;
  }
}

/** One target's listeners. A set keeps their order, and removes one in constant time. */
class Registry {
  /** @type {Map<unknown, Set<Entry>>} */
  byType = new Map();
  /** @type {number} */
  limit = require('../../node/events.js').defaultMaxListeners;
  hasWarned = false;
  /** Hears that a listener came or went. @type {(() => void) | undefined} */
  changed;

  /** @param {unknown} type */
  entries(type) {
    return [...(this.byType.get(type) ?? [])];
  }

  /** @param {unknown} type */
  callbacks(type) {
    return this.entries(type).map((entry) => entry.callback);
  }

  /** @param {string} type @param {unknown} callback @param {boolean} capture */
  find(type, callback, capture) {
    for (const entry of this.byType.get(type) ?? []) {
      if (entry.callback === callback && entry.capture === capture) return entry;
    }
    return undefined;
  }

  /** @param {object} target @param {string} type @param {Entry} entry */
  add(target, type, entry) {
    const entries = this.byType.get(type) ?? new Set();
    this.byType.set(type, entries.add(entry));
    this.changed?.();
    if (this.limit === 0 || entries.size <= this.limit || this.hasWarned) return;
    this.hasWarned = true;
    const message =
      `Possible EventTarget memory leak detected. ${entries.size} ${type} listeners added to ` +
      `${target.constructor.name}. MaxListeners is ${this.limit}. Use events.setMaxListeners() to increase limit`;
    const details = { name: 'MaxListenersExceededWarning', target, type, count: entries.size };
    require('../../node/process.js').emitWarning(Object.assign(new Error(message), details));
  }

  /** @param {string} type @param {Entry | undefined} entry */
  remove(type, entry) {
    const entries = this.byType.get(type);
    if (!entry || !entries?.delete(entry)) return;
    if (entries.size === 0) this.byType.delete(type);
    entry.isRemoved = true;
    entry.release?.();
    this.changed?.();
  }
}

/** @type {(target: unknown) => Registry | undefined} */
let registryOf;

/** @param {unknown} target */
function ownRegistry(target) {
  const registry = registryOf(target);
  if (!registry) throw errors().invalidThis('EventTarget');
  return registry;
}

/** @param {unknown} callback */
function isListener(callback) {
  if (callback != null && !isObject(callback)) throw errors().invalidArgType('listener', 'EventListener', callback);
  return callback != null;
}

/** A listener's error is an uncaught one, and does not stop the others. @param {unknown} error */
const throwLater = (error) =>
  nextTick(() => {
    throw error;
  });

class EventTarget {
  #registry = new Registry();

  static {
    registryOf = (target) => (isObject(target) && #registry in target ? target.#registry : undefined);
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  addEventListener(type, callback, options = undefined) {
    const registry = ownRegistry(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const settings = typeof options === 'boolean' ? { capture: options } : (options ?? {});
    if (!isObject(settings)) validateObject(settings, 'options');
    const { capture, once, passive, signal } = settings;
    validateAbortSignal(signal, 'options.signal');
    const name = `${type}`;
    if (!isListener(callback) || signal?.aborted || registry.find(name, callback, !!capture)) return;
    /** @type {Entry} */
    const entry = {
      callback,
      capture: !!capture,
      once: !!once,
      passive: !!passive,
      unstoppable: UNSTOPPABLE in settings,
      unwrap: settings[UNWRAP],
    };
    if (signal) {
      const { addAbortListener } = require('../events/helpers.js');
      entry.release = addAbortListener(signal, () => registry.remove(name, entry))[Symbol.dispose];
    }
    registry.add(this, name, entry);
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  removeEventListener(type, callback, options = undefined) {
    const registry = ownRegistry(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    if (!isListener(callback)) return;
    registry.remove(`${type}`, registry.find(`${type}`, callback, options === true || !!options?.capture));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const registry = ownRegistry(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    const state = stateOf(event);
    if (!state) throw errors().invalidArgType('event', 'Event', event);
    if (state.currentTarget) {
      throw errors().coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    state.target = state.currentTarget = this;
    // Node looks one listener ahead, so a listener added meanwhile is called too, unless the last one added it.
    const live = registry.byType.get(state.type)?.values();
    for (let entry = live?.next().value, following; entry; entry = following) {
      following = live?.next().value;
      if (entry.isRemoved || (state.isHalted && !entry.unstoppable)) continue;
      if (entry.once) registry.remove(state.type, entry);
      state.isPassive = entry.passive;
      try {
        const { callback, unwrap } = entry;
        const argument = unwrap ? unwrap(event) : event;
        const result = typeof callback === 'function' ? callback.call(this, argument) : callback.handleEvent?.(event);
        if (typeof result?.then === 'function') result.then(undefined, throwLater);
      } catch (error) {
        throwLater(error);
      }
    }
    state.currentTarget = null;
    state.isPassive = false;
    return !state.isPrevented;
  }
}

for (const Class of [Event, CustomEvent, EventTarget]) exposeInterface(Class);
for (const Class of [Event, CustomEvent]) inspectAs(Class, fields('type defaultPrevented cancelable timeStamp'));
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

/** An event that the runtime itself sends. @param {string} type */
function trustedEvent(type) {
  const event = new Event(type);
  stateOf(event).isTrusted = true;
  return event;
}

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  UNSTOPPABLE,
  UNWRAP,
  ownRegistry,
  registryOf,
  throwLater,
  trustedEvent,
};
