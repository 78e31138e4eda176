'use strict';
// Node's private HTTP parser, as mocking libraries use it, over Gyre's own.

const { Buffer } = require('./buffer/index.js');
const { isValidHeaderName, isValidHeaderValue } = require('./http/fields.js');
const { BODY, END, FAULT, HAS_TRAILERS, HEAD, KEEPS_ALIVE, KIND, UPGRADE, methodOrStatus } = require('./http/steps.js');

const wire = binding('node.http.Parser');

const CALLBACKS = { kOnMessageBegin: 0, kOnHeaders: 1, kOnHeadersComplete: 2, kOnBody: 3, kOnMessageComplete: 4 };
const { kOnMessageBegin, kOnHeaders, kOnHeadersComplete, kOnBody, kOnMessageComplete } = CALLBACKS;
const [REQUEST, RESPONSE] = [1, 2];
const [SKIP_BODY, SKIP_BODY_AND_UPGRADE] = [1, 2];

class HTTPParser {
  /** @type {any} */
  #handle;
  #readsRequests = false;

  /** @param {number} type @param {object} _resource @param {number} [maxHeaderSize] */
  initialize(type, _resource, maxHeaderSize) {
    this.#readsRequests = type === REQUEST;
    this.#handle = wire.create(this.#readsRequests, maxHeaderSize || wire.maxHeaderSize, 0);
    wire.stopReporting(this.#handle);
  }

  /** @param {number} callback @param {unknown[]} values */
  #call(callback, ...values) {
    return /** @type {any} */ (this)[callback]?.apply(this, values);
  }

  /** Gives how many bytes it took, or an error. @param {Uint8Array} bytes */
  execute(bytes) {
    const handle = this.#handle;
    wire.feed(handle, Buffer.from(bytes));
    for (let step; ((step = wire.next(handle)) & KIND) !== 0;) {
      if ((step & KIND) === FAULT) return wire.fault(handle);
      if ((step & KIND) === BODY) this.#call(kOnBody, wire.body(handle));
      if ((step & KIND) === END) this.#end(step);
      if ((step & KIND) === HEAD && this.#begin(step)) {
        this.#call(kOnMessageComplete);
        return bytes.length - wire.takeRest(handle).length;
      }
    }
    return bytes.length;
  }

  /** Gives whether another protocol follows the head. @param {number} step */
  #begin(step) {
    const handle = this.#handle;
    const [number, text] = [methodOrStatus(step), wire.text(handle)];
    const start = this.#readsRequests ? [number, text, undefined, undefined] : [undefined, undefined, number, text];
    const upgrades = (step & UPGRADE) !== 0 && (this.#readsRequests || number === 101);
    const head = [(step >> 8) & 15, (step >> 12) & 15, wire.fields(wire.head(handle), 0)];
    this.#call(kOnMessageBegin);
    const answer = this.#call(kOnHeadersComplete, ...head, ...start, upgrades, (step & KEEPS_ALIVE) !== 0);
    if (answer === SKIP_BODY) wire.skipBody(handle);
    return upgrades || answer === SKIP_BODY_AND_UPGRADE;
  }

  /** @param {number} step */
  #end(step) {
    const trailers = step & HAS_TRAILERS ? wire.trailers(this.#handle) : undefined;
    if (trailers) this.#call(kOnHeaders, wire.fields(trailers, 0), '');
    this.#call(kOnMessageComplete);
  }

  finish() {
    const step = wire.finish(this.#handle);
    if ((step & KIND) === END) this.#end(step);
    return (step & KIND) === FAULT ? wire.fault(this.#handle) : undefined;
  }

  // A parser is in no pool or list, and holds nothing but memory.
  close() {}
  free() {}
  remove() {}
}
Object.assign(HTTPParser, { REQUEST, RESPONSE, ...CALLBACKS, kOnExecute: 5, kOnTimeout: 6 });

module.exports = {
  HTTPParser,
  methods: [...wire.methods],
  _checkIsHttpToken: isValidHeaderName,
  _checkInvalidHeaderChar: (/** @type {unknown} */ value) => !isValidHeaderValue(value),
};
