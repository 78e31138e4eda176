'use strict';
// Events, their targets, and dispatch along a path.

const { exception, tagAll } = require('./idl.js');
const { reportUncaught } = require('./lifecycle.js');

const { checkpoint, now } = binding('browser.Loop');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
const { NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE } = PHASES;
/** The event whose listener is running, for `window.event`. @type {{event: Event | undefined}} */
const current = { event: undefined };

/**
 * @typedef {{type: string, callback: any, capture: boolean, once: boolean, passive: boolean, isRemoved: boolean}}
 *   Listener
 */

class Event {
  /** @param {string} type @param {any} [init] */
  constructor(type, init = undefined) {
    if (arguments.length === 0) throw new TypeError('Event constructor: 1 argument required, but 0 found.');
    this.$type = `${type}`;
    this.$bubbles = !!init?.bubbles;
    this.$cancelable = !!init?.cancelable;
    this.$composed = !!init?.composed;
    /** @type {number} */
    this.$timeStamp = now();
    /** @type {any} */
    this.$target = null;
    /** @type {any} */
    this.$currentTarget = null;
    /** Set during dispatch. @type {any[] | null} */
    this.$path = null;
    this.$phase = NONE;
    this.$isTrusted = false;
    this.$isPrevented = false;
    this.$isStopped = false;
    this.$isHalted = false;
    this.$isPassive = false;
  }

  get type() {
    return this.$type;
  }
  get bubbles() {
    return this.$bubbles;
  }
  get cancelable() {
    return this.$cancelable;
  }
  get composed() {
    return this.$composed;
  }
  get timeStamp() {
    return this.$timeStamp;
  }
  get target() {
    return this.$target;
  }
  get srcElement() {
    return this.$target;
  }
  get currentTarget() {
    return this.$currentTarget;
  }
  get eventPhase() {
    return this.$phase;
  }
  get isTrusted() {
    return this.$isTrusted;
  }
  get defaultPrevented() {
    return this.$isPrevented;
  }
  get returnValue() {
    return !this.$isPrevented;
  }
  set returnValue(value) {
    if (!value) this.preventDefault();
  }
  get cancelBubble() {
    return this.$isStopped;
  }
  set cancelBubble(value) {
    this.$isStopped ||= !!value;
  }
  composedPath() {
    return [...(this.$path ?? [])];
  }
  stopPropagation() {
    this.$isStopped = true;
  }
  stopImmediatePropagation() {
    this.$isStopped = this.$isHalted = true;
  }
  preventDefault() {
    this.$isPrevented ||= this.$cancelable && !this.$isPassive;
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (this.$path) return;
    this.$type = `${type}`;
    this.$bubbles = !!bubbles;
    this.$cancelable = !!cancelable;
    this.$isPrevented = this.$isStopped = this.$isHalted = this.$isTrusted = false;
  }
}
Object.assign(Event, PHASES);
Object.assign(Event.prototype, PHASES);

/** @param {any} options */
const capturing = (options) => !!(typeof options === 'object' ? options?.capture : options);

/** @param {EventTarget} target @param {string} type @param {unknown} callback @param {boolean} capture */
const findListener = (target, type, callback, capture) =>
  target.$listeners?.find((each) => each.callback === callback && each.type === type && each.capture === capture);

/**
 * The list is replaced, not edited, since a dispatch may be walking it.
 *
 * @param {EventTarget} target
 * @param {Listener} [listener]
 */
function removeListener(target, listener) {
  if (!listener || listener.isRemoved) return;
  listener.isRemoved = true;
  target.$listeners = target.$listeners?.filter((each) => each !== listener) ?? null;
}

/** A bare call, with no receiver, means the global object. @param {any} receiver @returns {EventTarget} */
const targetOf = (receiver) => receiver ?? globalThis;

class EventTarget {
  constructor() {
    /** @type {Listener[] | null} */
    this.$listeners = null;
  }

  /** The next target along an event's path. @type {(event: Event) => any} */
  $above() {
    return null;
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  addEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const capture = capturing(options);
    const { once, passive, signal } = typeof options === 'object' && options !== null ? options : Object.prototype;
    if (signal !== undefined && !signal?.$whenAborted) throw new TypeError('The signal is not an AbortSignal.');
    if (callback == null || signal?.aborted || findListener(target, `${type}`, callback, capture)) return;
    if (Object(callback) !== callback) throw new TypeError('addEventListener: the listener is not an object.');
    const listener = { type: `${type}`, callback, capture, once: !!once, passive: !!passive, isRemoved: false };
    (target.$listeners ??= []).push(listener);
    signal?.$whenAborted(() => removeListener(target, listener));
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  removeEventListener(type, callback, options = undefined) {
    removeListener(targetOf(this), findListener(targetOf(this), `${type}`, callback, capturing(options)));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!(event instanceof Event)) throw new TypeError('dispatchEvent: the argument is not an Event.');
    if (event.$path) throw exception('The event is already being dispatched.', 'InvalidStateError');
    event.$isTrusted = false;
    return dispatch(targetOf(this), event, false);
  }
}

/** @param {EventTarget} target @param {Event} event @param {boolean} capture @param {boolean} checkpoints */
function callListeners(target, event, capture, checkpoints) {
  const listeners = /** @type {Listener[]} */ (target.$listeners);
  for (let index = 0, count = listeners.length; index < count && !event.$isHalted; index++) {
    const listener = listeners[index];
    if (listener.capture !== capture || listener.type !== event.$type || listener.isRemoved) continue;
    if (listener.once) removeListener(target, listener);
    event.$currentTarget = target;
    event.$phase = target === event.$target ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
    event.$isPassive = listener.passive;
    const { callback } = listener;
    try {
      if (typeof callback === 'function') callback.call(target, event);
      else callback.handleEvent(event);
    } catch (error) {
      reportUncaught(error);
    }
    if (checkpoints) checkpoint();
  }
}

/**
 * Returns false if the event was cancelled.
 *
 * @param {any} target
 * @param {Event} event
 * @param {boolean} checkpoints whether no script is on the stack, so that microtasks run after each listener
 * @param {unknown} [shownTarget]
 */
function dispatch(target, event, checkpoints, shownTarget = target) {
  const path = [target];
  for (let next = target.$above(event); next !== null; next = next.$above(event)) path.push(next);
  event.$target = shownTarget;
  event.$path = path;
  const finishActivation = event.$type === 'click' ? target.$beginActivation?.(event, checkpoints) : undefined;
  const outer = current.event;
  current.event = event;
  for (let index = path.length - 1; index >= 0 && !event.$isStopped; index--) {
    if (path[index].$listeners !== null) callListeners(path[index], event, true, checkpoints);
  }
  const end = event.$bubbles ? path.length : 1;
  for (let index = 0; index < end && !event.$isStopped; index++) {
    if (path[index].$listeners !== null) callListeners(path[index], event, false, checkpoints);
  }
  current.event = outer;
  event.$phase = NONE;
  event.$path = event.$currentTarget = null;
  event.$isStopped = event.$isHalted = event.$isPassive = false;
  finishActivation?.();
  return !event.$isPrevented;
}

/** Sends a trusted event. @param {any} target @param {Event} event @param {unknown} [shownTarget] */
function fire(target, event, checkpoints = false, shownTarget = target) {
  event.$isTrusted = true;
  return dispatch(target, event, checkpoints, shownTarget);
}

/** Sends a trusted event while no script is on the stack. @param {any} target @param {Event} event */
const fireFromTask = (target, event) => fire(target, event, true);

/** @typedef {{handler: any, listener: (event: any) => void}} HandlerSlot */
/** @type {WeakMap<object, Map<string, HandlerSlot>>} */
const handlerSlots = new WeakMap();

/** @param {any} target @param {any} handler @param {any} event */
function callHandler(target, handler, event) {
  if (target === globalThis && event.type === 'error' && 'lineno' in event) {
    const { message, filename, lineno, colno, error } = event;
    if (handler.call(target, message, filename, lineno, colno, error) === true) event.preventDefault();
  } else if (handler.call(target, event) === false) {
    event.preventDefault();
  }
}

/**
 * Replacing a handler keeps its place among the listeners.
 *
 * @param {any} target
 * @param {string} type
 * @param {unknown} handler
 */
function setHandler(target, type, handler) {
  const slots = handlerSlots.get(target) ?? new Map();
  handlerSlots.set(target, slots);
  const known = slots.get(type);
  if (typeof handler !== 'function') {
    if (slots.delete(type)) EventTarget.prototype.removeEventListener.call(target, type, known.listener);
  } else if (known) {
    known.handler = handler;
  } else {
    /** @type {HandlerSlot} */
    const slot = { handler, listener: (event) => callHandler(target, slot.handler, event) };
    slots.set(type, slot);
    EventTarget.prototype.addEventListener.call(target, type, slot.listener);
  }
  target.$handlerSet?.(type);
}

/** Defines properties such as `onclick`. @param {object} owner @param {string} types separated by spaces */
function defineHandlers(owner, types) {
  for (const type of types.split(' ')) {
    Object.defineProperty(owner, `on${type}`, {
      configurable: true,
      enumerable: true,
      get() {
        return handlerSlots.get(targetOf(this))?.get(type)?.handler ?? null;
      },
      set(handler) {
        setHandler(targetOf(this), type, handler);
      },
    });
  }
}

/** Makes the global object an event target of this class. @param {Function} Class @param {string} handlerTypes */
function adoptGlobal(Class, handlerTypes) {
  Object.setPrototypeOf(globalThis, Class.prototype);
  Object.defineProperty(globalThis, '$listeners', { value: null, writable: true });
  Object.defineProperty(globalThis, Class.name, { value: Class, writable: true, configurable: true });
  defineHandlers(globalThis, `error unhandledrejection rejectionhandled message messageerror ${handlerTypes}`.trim());
  tagAll({ [Class.name]: Class });
}

tagAll({ Event, EventTarget });

module.exports = { Event, EventTarget, adoptGlobal, current, defineHandlers, dispatch, fire, fireFromTask };
