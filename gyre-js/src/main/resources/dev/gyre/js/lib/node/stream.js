'use strict';

const { Buffer } = require('./buffer.js');
const classes = require('../internal/streams/classes.js');
const { library } = require('../internal/streams/library.js');

const context = binding('node.AsyncContext');
const { Stream } = library('legacy');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = library('utils');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = library('state');

const promises = () => require('./stream/promises.js');

/** @param {unknown[]} streams */
const pipeline = (...streams) => require('../internal/streams/pipeline.js').pipeline(...streams);

/** Calls back in the async context of its caller. @param {any[]} args a stream, maybe options, and a callback */
function finished(...args) {
  const last = args.length === 2 ? 1 : 2;
  if (typeof args[last] === 'function' && context.current() != null) {
    args[last] = require('./async_hooks.js').AsyncResource.bind(args[last]);
  }
  return library('end-of-stream')(...args);
}

for (const original of [pipeline, finished]) {
  Object.defineProperty(original, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => Reflect.get(promises(), original.name),
  });
}

Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  ...classes,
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
