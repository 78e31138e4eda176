'use strict';

const base = require('./base.js');

const { SHARED_FIELDS, Stream, begin, checkedEncoding, configure, inherit, markOf, notImplemented } = base;
const java = binding('node.stream.Stream');
const { SIDE, openWriteSide } = java;

/** @type {any} */
const WritableState =
  /** @this {any} @param {any} options @param {object} stream @param {boolean} [isDuplex] */ function WritableState(
    options,
    stream,
    isDuplex,
  ) {
    const objectMode = options?.objectMode || (isDuplex && options?.writableObjectMode);
    this[SIDE] = openWriteSide(stream, objectMode, markOf(options, objectMode, !!isDuplex && 'writableHighWaterMark'));
    Object.defineProperty(this, 'pendingcb', PENDING_CALLBACKS);
    if (!options) return;
    configure(this, options);
    if (options.decodeStrings === false) this.decodeStrings = false;
  };
java.defineStateFields(
  WritableState.prototype,
  `${SHARED_FIELDS} writable needDrain corked decodeStrings writing writelen writecb onwrite pendingcb ` +
    'bufferProcessing buffered ending finalCalled prefinished finished',
  true,
);
java.defineStateFields(WritableState.prototype, 'bufferedIndex bufferedRequestCount isClear', false);

/** An own property, as in Node, where a state that has lost it is taken for that of an older stream. */
const PENDING_CALLBACKS = { ...Object.getOwnPropertyDescriptor(WritableState.prototype, 'pendingcb') };
delete WritableState.prototype.pendingcb;

WritableState.prototype.getBuffer = function getBuffer() {
  return this.buffered;
};

/** @param {any} stream @param {any} options */
function takeWriteHooks(stream, options) {
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

/** @type {any} */
const Writable = /** @this {any} @param {any} options */ function Writable(options) {
  if (!(this instanceof Writable)) return new /** @type {any} */ (Writable)(options);
  const stream = /** @type {any} */ (this);
  stream._writableState = new WritableState(options, stream, false);
  if (options) takeWriteHooks(stream, options);
  begin(stream, options);
};
inherit(Writable, Stream);

const isOrdinaryInstance = Function.prototype[Symbol.hasInstance];
// A duplex stream is writable, though it inherits from `Readable`.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(/** @type {any} */ value) {
    return (
      isOrdinaryInstance.call(this, value) || (this === Writable && value?._writableState instanceof WritableState)
    );
  },
});

/** What a duplex stream has too. @type {Record<string, unknown> & ThisType<any>} */
const writingMethods = {
  ...java.writable,

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkedEncoding(
      typeof encoding === 'string' ? encoding.toLowerCase() : encoding,
    );
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {Function} done */
  _write(chunk, encoding, done) {
    if (!this._writev) throw notImplemented('_write()');
    this._writev([{ chunk, encoding }], done);
  },

  _writev: null,
};

/** @type {StreamField[]} */
const WRITING_FIELDS = [
  ['writable', 'isOpen', false, 'settable'],
  ['writableHighWaterMark', 'highWaterMark', undefined],
  ['writableObjectMode', 'objectMode', false],
  ['writableBuffer', 'buffered', undefined],
  ['writableLength', 'length', undefined],
  ['writableFinished', 'finished', false],
  ['writableCorked', 'corked', 0],
  ['writableEnded', 'ending', false],
  ['writableNeedDrain', 'awaitsDrain', false],
];

/** @type {Record<string | symbol, unknown> & ThisType<any>} */
const ownMethods = {
  pipe() {
    java.fail(this, require('./errors.js').streamError('ERR_STREAM_CANNOT_PIPE'));
  },

  async [Symbol.asyncDispose]() {
    await require('./abort.js').dispose(this, this.writableFinished);
  },
};
Object.assign(Writable.prototype, writingMethods, base.sharedMethods, ownMethods);
java.defineStreamFields(Writable.prototype, true, [
  ...WRITING_FIELDS,
  ['writableAborted', 'aborted', false],
  ['errored', 'errored', null],
  ['closed', 'closed', false],
  ['destroyed', 'destroyed', false, 'settable'],
]);

Writable.WritableState = WritableState;
/** @param {unknown} sink @param {object} [options] */
Writable.fromWeb = (sink, options) => require('./from-web.js').writableFromWeb(sink, options);
/** @param {unknown} sink */
Writable.toWeb = (sink) => require('./to-web.js').writableToWeb(sink);

module.exports = { WRITING_FIELDS, Writable, takeWriteHooks, writingMethods };
