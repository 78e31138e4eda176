'use strict';
// Events, their targets and their listeners. The profile decides which targets an event visits.

const { INTERNAL, exception, exposeInterface, fields, inspectAs, isObject, webProfile } = require('./idl/index.js');

const { errors, events: profile, globalTarget } = webProfile();
const { callListener, callsLateListeners, guardsTrust, now } = profile;

/** A listener option: `stopImmediatePropagation` does not keep this listener from being called. */
const UNSTOPPABLE = Symbol('unstoppable');
/** A listener option: the function that makes the listener's argument from the event. */
const UNWRAP = Symbol('unwrap');
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
const { NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE } = PHASES;

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {number} timeStamp
 * @property {any} target
 * @property {any} currentTarget
 * @property {TargetState[] | null} path set during dispatch
 * @property {TargetState[] | null} shownPath the part of it that the current target may see, if that is not all
 * @property {number} phase
 * @property {boolean} isBlank `document.createEvent` made it, and it has not been given a type
 * @property {boolean} isTrusted
 * @property {boolean} isPrevented
 * @property {boolean} isStopped it goes to no further target
 * @property {boolean} isHalted it goes to no further listener
 * @property {boolean} isPassive
 * @property {Record<string, any> | null} fields those of its subclasses
 */
/**
 * @typedef {{type: string, callback: any, capture: boolean, once: boolean, passive: boolean, unstoppable: boolean,
 *   unwrap: ((event: any) => unknown) | undefined, release: (() => void) | undefined, age: number, isRemoved: boolean,
 *   previous: Listener | null, next: Listener | null}} Listener
 * @typedef {{type: string, first: Listener | null, last: Listener | null, size: number, capturing: number}} Chain
 *   the listeners of one type, in order
 */

/** @type {(value: unknown) => EventState | undefined} */
let findStateOfEvent;

/** @param {unknown} event */
function stateOfEvent(event) {
  const state = findStateOfEvent(event);
  if (state === undefined) throw errors().invalidThis('Event');
  return state;
}

class Event {
  /** @type {EventState} */
  #state;

  static {
    findStateOfEvent = (value) => (isObject(value) && #state in value ? value.#state : undefined);
  }

  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    if (options != null) profile.checkOptions(options);
    this.#state = {
      type: `${type}`,
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      composed: !!options?.composed,
      timeStamp: now(),
      target: null,
      currentTarget: null,
      path: null,
      shownPath: null,
      phase: NONE,
      isBlank: false,
      isTrusted: false,
      isPrevented: false,
      isStopped: false,
      isHalted: false,
      isPassive: false,
      fields: null,
    };
    if (guardsTrust) Object.defineProperty(this, 'isTrusted', OWN_TRUST);
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    if (stateOfEvent(this).path !== null) return;
    this.#state.isBlank = false;
    Object.assign(this.#state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable }, profile.resetByInit);
  }

  stopImmediatePropagation() {
    stateOfEvent(this).isStopped = this.#state.isHalted = true;
  }
  stopPropagation() {
    stateOfEvent(this).isStopped = true;
  }
  preventDefault() {
    if (stateOfEvent(this).cancelable && !this.#state.isPassive) this.#state.isPrevented = true;
  }
  composedPath() {
    return (stateOfEvent(this).shownPath ?? this.#state.path)?.map((each) => each.owner) ?? [];
  }
  get target() {
    return stateOfEvent(this).target;
  }
  get currentTarget() {
    return stateOfEvent(this).currentTarget;
  }
  get srcElement() {
    return stateOfEvent(this).target;
  }
  get type() {
    return stateOfEvent(this).type;
  }
  get cancelable() {
    return stateOfEvent(this).cancelable;
  }
  get defaultPrevented() {
    return stateOfEvent(this).isPrevented;
  }
  get timeStamp() {
    return stateOfEvent(this).timeStamp;
  }
  get bubbles() {
    return stateOfEvent(this).bubbles;
  }
  get composed() {
    return stateOfEvent(this).composed;
  }
  get isTrusted() {
    return stateOfEvent(this).isTrusted;
  }
  get eventPhase() {
    return stateOfEvent(this).phase;
  }
  get cancelBubble() {
    return stateOfEvent(this).isStopped;
  }
  set cancelBubble(value) {
    stateOfEvent(this).isStopped ||= !!value;
  }
  get returnValue() {
    return !stateOfEvent(this).isPrevented;
  }
}

class CustomEvent extends Event {
  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    super(type, options);
    stateOfEvent(this).fields = { detail: options?.detail ?? null };
  }

  get detail() {
    const detail = findStateOfEvent(this)?.fields?.detail;
    if (detail === undefined) throw errors().invalidThis('CustomEvent');
    return detail;
  }
}

let listenersMade = 0;

/** What a target keeps from scripts. Nodes, ports and signals extend it with their own state. */
class TargetState {
  /** @param {number} [limit] more listeners of one type are taken for a leak; 0 for no limit */
  constructor(limit = 0) {
    /** The target itself. @type {any} */
    this.owner = null;
    /** @type {Map<unknown, Chain> | null} */
    this.chains = null;
    /** The last one that was looked up, since a dispatch asks each target twice. @type {Chain | null} */
    this.recent = null;
    /** Properties such as `onclick`, by type. @type {Map<string, {handler: any, listener: Function}> | null} */
    this.handlers = null;
    this.limit = limit;
  }

  /** Hears that a listener came or went. */
  listenersChanged() {}
  /** Hears that a property such as `onclick` was set. @type {(type: string) => void} */
  handlerSet() {}

  /** @param {unknown} type */
  chainOf(type) {
    if (this.chains === null) return null;
    if (this.recent !== null && this.recent.type === type) return this.recent;
    return (this.recent = this.chains.get(type) ?? null);
  }

  /** @param {unknown} type */
  firstListener(type) {
    return this.chainOf(type)?.first ?? null;
  }

  /** @param {unknown} type */
  listenersOf(type) {
    const all = [];
    for (let each = this.firstListener(type); each !== null; each = each.next) all.push(each);
    return all;
  }

  /** @param {string} type @param {unknown} callback @param {boolean} capture */
  find(type, callback, capture) {
    let each = this.firstListener(type);
    while (each !== null && (each.callback !== callback || each.capture !== capture)) each = each.next;
    return each;
  }

  /** @param {string} type @param {unknown} callback @param {any} options */
  add(type, callback, options) {
    const { capture, once, passive, signal } = options;
    if (callback === null || signal?.aborted || this.find(type, callback, !!capture) !== null) return;
    this.chains ??= new Map();
    let chain = this.chainOf(type);
    if (chain === null) this.chains.set(type, (chain = { type, first: null, last: null, size: 0, capturing: 0 }));
    /** @type {Listener} */
    const listener = {
      type,
      callback,
      capture: !!capture,
      once: !!once,
      passive: !!passive,
      unstoppable: UNSTOPPABLE in options,
      unwrap: options[UNWRAP],
      release: undefined,
      age: listenersMade++,
      isRemoved: false,
      previous: chain.last,
      next: null,
    };
    if (chain.last === null) chain.first = listener;
    else chain.last.next = listener;
    chain.last = listener;
    chain.size++;
    if (listener.capture) chain.capturing++;
    if (signal) listener.release = webProfile().signals.watch(signal, () => this.remove(listener));
    this.listenersChanged();
    if (this.limit > 0 && chain.size > this.limit) profile.warnOfLeak?.(this, type, chain.size);
  }

  /** A removed listener keeps its `next`, for a dispatch that has reached it. @param {Listener | null} listener */
  remove(listener) {
    if (listener === null || listener.isRemoved) return;
    const { type, previous, next } = listener;
    const chain = /** @type {Chain} */ (this.chainOf(type));
    if (previous === null) chain.first = next;
    else previous.next = next;
    if (next === null) chain.last = previous;
    else next.previous = previous;
    if (listener.capture) chain.capturing--;
    if (--chain.size === 0) {
      this.chains?.delete(type);
      this.recent = null;
    }
    listener.isRemoved = true;
    listener.release?.();
    this.listenersChanged();
  }
}

/**
 * One visit of an event to a target.
 *
 * @param {TargetState} target
 * @param {Listener | null} first the first of its listeners for this type
 * @param {Event} event
 * @param {EventState} state
 * @param {boolean | undefined} capture which listeners to call; undefined for both kinds
 * @param {(() => void) | undefined} afterEach
 */
function callListeners(target, first, event, state, capture, afterEach) {
  const tooNew = callsLateListeners ? Infinity : listenersMade;
  const { owner } = target;
  for (let listener = first, next; listener !== null && listener.age < tooNew; listener = next) {
    next = listener.next;
    if (listener.isRemoved || (capture !== undefined && listener.capture !== capture)) continue;
    if (state.isHalted && !listener.unstoppable) continue;
    if (listener.once) target.remove(listener);
    state.currentTarget = owner;
    state.phase =
      capture === undefined || owner === state.target ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
    state.isPassive = listener.passive;
    callListener(listener.callback, owner, listener.unwrap === undefined ? event : listener.unwrap(event));
    if (afterEach !== undefined) afterEach();
  }
}

/** Leaves an event ready to be dispatched again. Returns false if it was cancelled. @param {EventState} state */
function endDispatch(state) {
  state.phase = NONE;
  state.path = state.currentTarget = null;
  state.isPassive = false;
  return !state.isPrevented;
}

/** No constructor makes the global object, so it has no private field. */
const globalState = globalTarget && Object.assign(new TargetState(), { owner: globalTarget });

/** @type {(value: unknown) => TargetState | undefined} */
let findStateOfTarget;

/** In a page, a bare call means the global object. @param {unknown} target @returns {any} */
function stateOfTarget(target) {
  const state = findStateOfTarget(target ?? globalTarget);
  if (state === undefined) throw errors().invalidThis('EventTarget');
  return state;
}

/** @param {unknown} callback */
function isListener(callback) {
  if (callback != null && !isObject(callback)) throw errors().invalidArgType('listener', 'EventListener', callback);
  return callback != null;
}

class EventTarget {
  #state;

  static {
    findStateOfTarget = (value) => {
      if (isObject(value) && #state in value) return value.#state;
      return value === globalTarget ? globalState : undefined;
    };
  }

  /** @param {symbol} [key] @param {any} [state] for Gyre's own subclasses */
  constructor(key = undefined, state = undefined) {
    const own = key === INTERNAL ? state : new TargetState(profile.listenerLimit?.());
    own.owner = this;
    this.#state = /** @type {TargetState} */ (own);
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  addEventListener(type, callback, options = undefined) {
    const state = stateOfTarget(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const settings = isObject(options) ? options : { capture: profile.toCapture(options) };
    if (settings.signal !== undefined) webProfile().signals.check(settings.signal, 'options.signal');
    const name = `${type}`;
    // Pages find out which options exist by giving getters, with no listener.
    state.add(name, isListener(callback) ? callback : null, settings);
  }

  /** @param {string} type @param {any} callback @param {any} [options] */
  removeEventListener(type, callback, options = undefined) {
    const state = stateOfTarget(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const capture = !!(isObject(options) ? options.capture : options);
    if (isListener(callback)) state.remove(state.find(`${type}`, callback, capture));
  }

  /** @param {Event} event @returns {boolean} */
  dispatchEvent(event) {
    const target = stateOfTarget(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    const state = findStateOfEvent(event);
    if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
    if (state.path !== null) throw profile.alreadyDispatching(state.type);
    if (state.isBlank) throw exception('The event has not been initialized.', 'InvalidStateError');
    return profile.dispatch(target, event, state);
  }
}

/** Replacing a handler keeps its place among the listeners.
 * @param {TargetState} target @param {string} type @param {unknown} handler */
function setHandler(target, type, handler) {
  target.handlers ??= new Map();
  const slot = target.handlers.get(type) ?? {
    handler: null,
    listener: (/** @type {Event} */ event) => profile.callHandler(slot.handler, target.owner, event),
  };
  target.handlers.set(type, slot);
  slot.handler = profile.toHandler(handler);
  if (typeof handler === 'function') target.add(type, slot.listener, {});
  else target.remove(target.find(type, slot.listener, false));
  target.handlerSet(type);
}

/** Defines properties such as `onclick`. @param {object} owner @param {string} types separated by spaces */
function defineHandlers(owner, types) {
  for (const type of types.split(' ')) {
    Object.defineProperty(owner, `on${type}`, {
      configurable: true,
      enumerable: true,
      get() {
        return stateOfTarget(this).handlers?.get(type)?.handler ?? null;
      },
      set(handler) {
        setHandler(stateOfTarget(this), type, handler);
      },
    });
  }
}

/** An event that the runtime itself sends. @param {string} type */
function trustedEvent(type) {
  const event = new Event(type);
  stateOfEvent(event).isTrusted = true;
  return event;
}

for (const Class of [Event, CustomEvent, EventTarget]) exposeInterface(Class);
const OWN_TRUST = { ...Object.getOwnPropertyDescriptor(Event.prototype, 'isTrusted'), configurable: false };
if (guardsTrust) Reflect.deleteProperty(Event.prototype, 'isTrusted');
for (const Class of [Event, CustomEvent]) inspectAs(Class, fields('type defaultPrevented cancelable timeStamp'));
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  PHASES,
  TargetState,
  UNSTOPPABLE,
  UNWRAP,
  callListeners,
  defineHandlers,
  endDispatch,
  findStateOfTarget,
  globalState,
  stateOfEvent,
  stateOfTarget,
  trustedEvent,
};
