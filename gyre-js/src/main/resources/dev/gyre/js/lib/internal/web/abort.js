'use strict';

const { validateAbortSignal, validateObject, validateUint32 } = require('../validate.js');
const { EventTarget, ownRegistry, trustedEvent } = require('./event-target.js');
const { exposeInterface, fields, inspectAs, isObject } = require('./idl.js');

const errors = () => require('../errors.js');
const INTERNAL = Symbol('internal');

/** @param {string} message @param {string} name */
const exception = (message, name) => new (require('./dom-exception.js').DOMException)(message, name);
const defaultReason = () => exception('This operation was aborted', 'AbortError');

/** Runs a clean-up once a combined signal has been collected. @type {FinalizationRegistry<() => void>} */
const collected = new FinalizationRegistry((cleanUp) => cleanUp());

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /** For a signal made by `any`, the plain signals that it follows. @type {AbortSignal[] | undefined} */
  #sources;
  /**
   * Followers are held weakly, so that a long-lived signal does not keep them all.
   *
   * @type {Set<WeakRef<AbortSignal>>}
   */
  #followers = new Set();
  /** Those with listeners must stay, though. @type {Set<AbortSignal>} */
  #heardFollowers = new Set();
  /** @type {any} */
  #handler = null;
  #callHandler = (/** @type {unknown} */ event) => this.#handler?.call(this, event);

  static {
    abort = (signal, reason) => {
      if (signal.#aborted) return;
      const followers = Array.from(signal.#followers, (follower) => follower.deref() ?? []).flat();
      const all = [signal, ...followers.filter((follower) => !follower.#aborted)];
      for (const each of all) {
        each.#aborted = true;
        each.#reason = reason;
        for (const source of each.#sources ?? []) source.#heardFollowers.delete(each);
      }
      signal.#followers.clear();
      for (const each of all) each.dispatchEvent(trustedEvent('abort'));
    };
  }

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== INTERNAL) throw errors().illegalConstructor();
    super();
    ownRegistry(this).limit = 0;
  }

  /** @param {unknown} reason */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(INTERNAL);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(INTERNAL);
    const expire = () => abort(signal, exception('The operation was aborted due to timeout', 'TimeoutError'));
    require('../../node/timers.js').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    if (!isObject(signals) || !(Symbol.iterator in signals)) throw errors().invalidArgType('signals', 'Array', signals);
    const given = [...signals];
    for (const [index, each] of given.entries()) {
      if (!isObject(each) || !(#aborted in each))
        throw errors().invalidArgType(`signals[${index}]`, 'AbortSignal', each);
    }
    const signal = new AbortSignal(INTERNAL);
    const first = given.find((each) => each.#aborted);
    if (first) abort(signal, first.#reason);
    else signal.#follow(given.flatMap((each) => each.#sources ?? each));
    return signal;
  }

  /** @param {AbortSignal[]} sources */
  #follow(sources) {
    this.#sources = sources;
    const reference = new WeakRef(this);
    for (const source of sources) {
      collected.register(this, Set.prototype.delete.bind(source.#followers.add(reference), reference));
    }
    const registry = ownRegistry(this);
    registry.changed = () => {
      const isHeard = !this.#aborted && registry.byType.has('abort');
      for (const source of sources) source.#heardFollowers[isHeard ? 'add' : 'delete'](this);
    };
  }

  get aborted() {
    return this.#aborted;
  }
  get reason() {
    return this.#reason;
  }
  get onabort() {
    return this.#handler;
  }

  set onabort(handler) {
    this.#handler = typeof handler === 'function' ? handler : null;
    if (this.#handler) this.addEventListener('abort', this.#callHandler);
    else this.removeEventListener('abort', this.#callHandler);
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }
}

class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }
}

exposeInterface(AbortSignal);
exposeInterface(AbortController);
inspectAs(AbortSignal, fields('aborted'));
inspectAs(AbortController, fields('signal'));

/** `util.aborted`. @param {AbortSignal} signal @param {object} resource */
async function aborted(signal, resource) {
  validateAbortSignal(signal ?? null, 'signal');
  if (!isObject(resource)) validateObject(resource, 'resource');
  if (signal.aborted) return undefined;
  const { promise, resolve } = Promise.withResolvers();
  collected.register(resource, require('../../node/events.js').addAbortListener(signal, resolve)[Symbol.dispose]);
  return promise;
}

module.exports = { AbortController, AbortSignal, aborted };
