'use strict';
// `for await` over a Readable. An async generator would take more microtasks a chunk than Node does.

const { validateObject } = require('../../base/validate.js');
const { destroyAny } = require('./abort.js');
const { aggregateTwoErrors } = require('./errors.js');
const { finished } = require('./finished.js');
const { Readable } = require('./readable.js');

/** What a step returns when it will be asked again. */
const NOT_YET = Symbol('notYet');

/** @typedef {{step: () => unknown, resolve: (result: any) => void, reject: (error: unknown) => void}} Request */

class ChunkIterator {
  /** Answered in order. @type {Request[]} */
  #requests = [];
  /** Undefined while the stream runs, and null after a clean end. @type {unknown} */
  #error;
  /** Unset until the first `next`. @type {(() => void) | undefined} */
  #detach;
  /** @type {((nothing?: unknown) => void) | undefined} */
  #wake;
  #isDone = false;
  #destroysOnReturn;

  /** @param {any} stream @param {boolean} destroysOnReturn */
  constructor(stream, destroysOnReturn) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
  }

  next() {
    return this.#ask(this.#read);
  }

  /** @param {unknown} value */
  return(value) {
    return this.#ask(() => this.#finish(value));
  }

  /** @param {unknown} error */
  throw(error) {
    return this.#ask(() => this.#fail(error));
  }

  /** @param {() => unknown} step */
  #ask(step) {
    return new Promise((resolve, reject) => {
      if (this.#requests.push({ step, resolve, reject }) === 1) this.#answer();
    });
  }

  #answer() {
    for (let request; (request = this.#requests[0]); this.#requests.shift()) {
      try {
        const result = request.step.call(this);
        if (result === NOT_YET) return;
        request.resolve(result);
      } catch (error) {
        request.reject(error);
      }
    }
  }

  /** @param {() => unknown} step takes the place of the one that could not answer */
  #resume(step) {
    this.#requests[0].step = step;
    this.#answer();
  }

  #read() {
    if (this.#isDone) return this.#finish();
    this.#detach ??= this.#attach();
    const chunk = this.stream.destroyed ? null : this.stream.read();
    if (typeof chunk?.then === 'function') {
      Promise.resolve(chunk).then(
        (value) => this.#resume(() => ({ value, done: false })),
        (error) => this.#resume(() => this.#fail(error)),
      );
      return NOT_YET;
    }
    if (chunk !== null) return { value: chunk, done: false };
    if (this.#error) return this.#fail(this.#error);
    if (this.#error === null) return this.#finish();
    new Promise((resolve) => (this.#wake = resolve)).then(() => this.#answer());
    return NOT_YET;
  }

  #attach() {
    const wake = () => {
      this.#wake?.();
      this.#wake = undefined;
    };
    this.stream.on('readable', wake);
    const unwatch = finished(this.stream, { writable: false }, (/** @type {unknown} */ error) => {
      this.#error = error ? aggregateTwoErrors(this.#error, error) : null;
      wake();
    });
    return () => {
      this.stream.off('readable', wake);
      unwatch();
    };
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#isDone) throw error;
    this.#error = aggregateTwoErrors(this.#error, error);
    this.#finish();
    throw this.#error;
  }

  /** @param {unknown} [value] */
  #finish(value) {
    const isLeavingStream = this.#detach && !this.#isDone;
    this.#isDone = true;
    if (isLeavingStream) {
      const mayDestroy = this.#error === undefined || this.stream._readableState.autoDestroy;
      if (mayDestroy && (this.#error || this.#destroysOnReturn)) destroyAny(this.stream, null);
      else this.#detach?.();
    }
    return { value, done: true };
  }
}

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));
Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);

/** @param {any} stream @param {any} [options] */
function iterate(stream, options = {}) {
  validateObject(options, 'options');
  const readable = typeof stream.read === 'function' ? stream : Readable.wrap(stream, { objectMode: true });
  return new ChunkIterator(readable, options.destroyOnReturn !== false);
}

module.exports = { iterate };
