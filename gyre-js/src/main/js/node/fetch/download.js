'use strict';

const READ_AHEAD_BYTES = 64 * 1024;

/** @typedef {{push(chunk: Uint8Array | null): boolean}} Sink takes null at the end, and says if it has room for more */
/** @typedef {{resume(): void, abandon(reason?: unknown): void}} Source goes on once there is room, or stops for good */

/**
 * The body of a response as it arrives. It reads a little ahead, so that a short body that nobody reads still frees
 * its connection, and then pauses until its reader catches up.
 */
class Download {
  /** @type {Uint8Array[]} */
  #chunks = [];
  #buffered = 0;
  #ended = false;
  /** @type {{reason: unknown} | undefined} */
  #failure;
  /** @type {((value?: unknown) => void) | undefined} */
  #wake;
  /** Called once the whole body has arrived, or never will. @type {(() => void) | undefined} */
  whenDone;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  get isArriving() {
    return !this.#ended;
  }

  get isFull() {
    return this.#buffered > READ_AHEAD_BYTES;
  }

  /** @param {Uint8Array | null} chunk */
  push(chunk) {
    if (this.#ended) return false;
    if (chunk === null) {
      this.#end();
    } else {
      this.#chunks.push(chunk);
      this.#buffered += chunk.length;
      this.#wake?.();
    }
    return !this.isFull;
  }

  #end() {
    this.#ended = true;
    this.#wake?.();
    this.whenDone?.();
    this.whenDone = undefined;
  }

  /** @returns {Promise<Uint8Array | null> | Uint8Array | null} */
  next() {
    if (this.#failure) return Promise.reject(this.#failure.reason);
    const chunk = this.#chunks.shift();
    if (!chunk) return this.#ended ? null : new Promise((resolve) => (this.#wake = resolve)).then(() => this.next());
    this.#buffered -= chunk.length;
    if (!this.#ended && !this.isFull) this.source.resume();
    return chunk;
  }

  cancel() {
    const wasEnded = this.#ended;
    this.#chunks = [];
    this.#buffered = 0;
    this.#end();
    if (!wasEnded) this.source.abandon();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#failure ??= { reason };
    this.cancel();
  }
}

module.exports = { Download };
