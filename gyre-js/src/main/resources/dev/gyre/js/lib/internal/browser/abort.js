'use strict';

const { Event, EventTarget, defineHandlers, fire } = require('./events.js');
const { INTERNAL, checkInternal, exception, tagAll } = require('./idl.js');

const loop = binding('browser.Loop');

class AbortSignal extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    checkInternal(key);
    super();
    this.$aborted = false;
    /** @type {unknown} */
    this.$reason = undefined;
    /** What Gyre's own classes do on abort, before any listener. @type {Set<() => void>} */
    this.$steps = new Set();
    /** For a signal made by `any`, the plain signals that it follows. @type {AbortSignal[] | undefined} */
    this.$sources = undefined;
    /** @type {Set<AbortSignal>} */
    this.$followers = new Set();
  }

  get aborted() {
    return this.$aborted;
  }
  get reason() {
    return this.$reason;
  }

  throwIfAborted() {
    if (this.$aborted) throw this.$reason;
  }

  /** @param {() => void} step @returns {() => void} takes it back */
  $whenAborted(step) {
    this.$steps.add(step);
    return () => void this.$steps.delete(step);
  }

  /** @param {unknown} reason */
  $abort(reason = exception('signal is aborted without reason', 'AbortError'), checkpoints = false) {
    if (this.$aborted) return;
    const all = [this, ...this.$followers];
    for (const signal of all) {
      signal.$aborted = true;
      signal.$reason = reason;
      for (const source of signal.$sources ?? []) source.$followers.delete(signal);
    }
    for (const signal of all) {
      for (const step of signal.$steps) step();
      signal.$steps.clear();
      fire(signal, new Event('abort'), checkpoints);
    }
  }

  /** @param {Iterable<AbortSignal>} signals */
  $follow(signals) {
    const given = [...signals];
    if (!given.every((each) => each instanceof AbortSignal)) throw new TypeError('any: expected AbortSignals.');
    const first = given.find((each) => each.$aborted);
    if (first) this.$abort(first.$reason);
    else this.$sources = given.flatMap((each) => each.$sources ?? each);
    for (const source of this.$sources ?? []) source.$followers.add(this);
    return this;
  }

  /** @param {unknown} [reason] */
  static abort(reason = undefined) {
    const signal = new AbortSignal(INTERNAL);
    signal.$abort(reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    const signal = new AbortSignal(INTERNAL);
    const expire = () => signal.$abort(exception('signal timed out', 'TimeoutError'), true);
    loop.postTask(expire, NORMAL_PRIORITY, false, toDelay(delay));
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    return new AbortSignal(INTERNAL).$follow(signals);
  }
}
defineHandlers(AbortSignal.prototype, 'abort');

const NORMAL_PRIORITY = 1;

/** @param {unknown} value */
function toDelay(value) {
  const delay = Math.trunc(Number(value));
  if (delay >= 0 && delay <= Number.MAX_SAFE_INTEGER) return delay;
  throw new TypeError(`A delay is a finite number that is not negative, not ${value}.`);
}

class AbortController {
  constructor() {
    this.$signal = new AbortSignal(INTERNAL);
  }

  get signal() {
    return this.$signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    this.$signal.$abort(reason);
  }
}

tagAll({ AbortController, AbortSignal });

module.exports = { AbortController, AbortSignal, toDelay };
