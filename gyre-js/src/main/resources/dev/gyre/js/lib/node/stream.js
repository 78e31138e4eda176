'use strict';

const { Buffer } = require('./buffer.js');
const { library } = require('../internal/streams/library.js');
const { addOperators } = require('../internal/streams/operators.js');

const { Stream } = library('legacy');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = library('utils');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = library('state');
const Readable = library('readable');
const Writable = library('writable');
const Duplex = library('duplex');
const finished = library('end-of-stream');

const promises = () => require('./stream/promises.js');
const fromWeb = () => require('../internal/streams/from-web.js');
const toWeb = () => require('../internal/streams/to-web.js');

/** @param {unknown[]} streams */
const pipeline = (...streams) => require('../internal/streams/pipeline.js').pipeline(...streams);

setDefaultHighWaterMark(false, 64 * 1024);
addOperators(Readable);
// So that the writes that wait are told when a duplex stream is destroyed.
Duplex.prototype.destroy = Writable.prototype.destroy;

/** @typedef {(stream: unknown, options?: object) => unknown} Adapter */
/** @type {Adapter} */ Readable.fromWeb = (stream, options) => fromWeb().readableFromWeb(stream, options);
/** @type {Adapter} */ Writable.fromWeb = (stream, options) => fromWeb().writableFromWeb(stream, options);
/** @type {Adapter} */ Duplex.fromWeb = (pair, options) => fromWeb().duplexFromWeb(pair, options);
/** @type {Adapter} */ Readable.toWeb = (stream, options) => toWeb().readableToWeb(stream, options);
/** @type {Adapter} */ Writable.toWeb = (stream) => toWeb().writableToWeb(stream);
/** @type {Adapter} */ Duplex.toWeb = (stream, options) => toWeb().duplexToWeb(stream, options);

for (const [name, original] of Object.entries({ pipeline, finished })) {
  Object.defineProperty(original, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => promises()[name],
  });
}

Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Readable,
  Writable,
  Duplex,
  Transform: library('transform'),
  PassThrough: library('passthrough'),
  duplexPair: (/** @type {object} */ options) => require('../internal/streams/duplex-pair.js').createPair(options),
  pipeline,
  addAbortSignal: library('add-abort-signal').addAbortSignal,
  finished,
  destroy: library('destroy').destroyer,
  compose: (/** @type {unknown[]} */ ...streams) => library('compose')(...streams),
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  // The library asks this to learn whether a chunk is bytes, which any view now is.
  _isUint8Array: ArrayBuffer.isView,
  _uint8ArrayToBuffer: (/** @type {ArrayBufferView} */ view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength),
});
Object.defineProperty(Stream, 'promises', { configurable: true, enumerable: true, get: promises });

module.exports = Stream;
