'use strict';
// A request as a server gets it, or a response as a client does. Its headers stay in Java, and its stream state is
// not made, until something asks for them.

const { Readable, finished } = require('../stream/index.js');
const { nextTick } = require('../../base/microtask.js');
const { lowerCase } = require('./fields.js');

const { fields, simpleFields } = binding('node.http.Parser');

const kHead = Symbol('head');
const kViews = Symbol('views');
const kHasState = Symbol('hasState');
const kSpent = Symbol('spent');
const kMaxFields = Symbol('maxFields');
const kTrailers = Symbol('trailers');
const kAbort = Symbol('abort');

const DEFAULT_MAX_FIELDS = 1000;

/** Fields that have one value: a repeat is dropped. */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** An own property, so that a copy of a message has its headers. @type {PropertyDescriptor & ThisType<any>} */
const RAW_HEADERS = {
  enumerable: true,
  configurable: true,
  get() {
    return (viewsOf(this).rawHeaders ??= rawFields(this, this[kHead]));
  },
  set(value) {
    viewsOf(this).rawHeaders = value;
  },
};

/** @constructor @this {any} @param {any} socket */
function IncomingMessage(socket) {
  const message = /** @type {any} */ (this);
  message._events = undefined;
  message._eventsCount = 0;
  message.socket = socket;
  message.httpVersionMajor = null;
  message.httpVersionMinor = null;
  message.httpVersion = null;
  message.complete = false;
  Object.defineProperty(message, 'rawHeaders', RAW_HEADERS);
  message.aborted = false;
  message.upgrade = null;
  message.url = '';
  message.method = null;
  message.statusCode = null;
  message.statusMessage = null;
  message.client = socket;
  message._dumped = false;
  message[kHead] = undefined;
  message[kViews] = undefined;
  message[kHasState] = false;
  message[kSpent] = false;
}
Object.setPrototypeOf(IncomingMessage.prototype, Readable.prototype);
Object.setPrototypeOf(IncomingMessage, Readable);

/** From now on a plain property, as in Node, which streams read far faster.
 * @param {any} message @param {unknown} value */
function keepState(message, value) {
  message[kHasState] = true;
  Object.defineProperty(message, '_readableState', { value, writable: true, enumerable: true, configurable: true });
}

/** Makes the stream state that the message would have by now, had it had one from the start. @param {any} message */
function openStream(message) {
  const highWaterMark = message.socket?.readableHighWaterMark;
  const state = new Readable.ReadableState({ highWaterMark }, message, false);
  keepState(message, state);
  // Nothing is read ahead until a consumer shows up.
  state.readingMore = true;
  if (message.complete === true && message[kHead] !== undefined) state.ended = true;
  if (message[kSpent]) closeQuietly(state);
  else if (message._dumped) message.resume();
  return state;
}

/** @param {any} state */
function closeQuietly(state) {
  state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
}

/** @param {any} message */
function viewsOf(message) {
  return (message[kViews] ??= {
    rawHeaders: undefined,
    headers: undefined,
    headersDistinct: undefined,
    rawTrailers: undefined,
    trailers: undefined,
    trailersDistinct: undefined,
  });
}

/** @param {any} message @param {Handle<'MessageHead'> | undefined} block @returns {string[]} */
const rawFields = (message, block) => (block === undefined ? [] : fields(block, message[kMaxFields]));

/** @param {any} message @param {string[]} raw */
function merged(message, raw) {
  const target = {};
  for (let index = 0; index < raw.length; index += 2) message._addHeaderLine(raw[index], raw[index + 1], target);
  return target;
}

/** The headers in one step, if there is nothing to merge and the program has taken no part. @param {any} message */
function unmerged(message) {
  const isAsParsed = message[kHead] !== undefined && message[kViews].rawHeaders === undefined;
  if (!isAsParsed || message._addHeaderLine !== addHeaderLine) return undefined;
  return simpleFields(message[kHead], message[kMaxFields]);
}

/** @param {any} message @param {string[]} raw */
function distinct(message, raw) {
  const target = Object.create(null);
  for (let index = 0; index < raw.length; index += 2) {
    message._addHeaderLineDistinct(raw[index], raw[index + 1], target);
  }
  return target;
}

Object.defineProperties(
  IncomingMessage.prototype,
  Object.getOwnPropertyDescriptors(
    /** @type {ThisType<any>} */ ({
      joinDuplicateHeaders: false,
      _consuming: false,
      [kMaxFields]: DEFAULT_MAX_FIELDS,

      get _readableState() {
        // A prototype, such as Express makes, is not a stream.
        return this[kSpent] === undefined ? undefined : openStream(this);
      },
      set _readableState(state) {
        keepState(this, state);
      },
      get connection() {
        return this.socket;
      },
      set connection(socket) {
        this.socket = socket;
      },
      get headers() {
        return (viewsOf(this).headers ??= unmerged(this) ?? merged(this, this.rawHeaders ?? []));
      },
      set headers(value) {
        viewsOf(this).headers = value;
      },
      get headersDistinct() {
        return (viewsOf(this).headersDistinct ??= distinct(this, this.rawHeaders ?? []));
      },
      set headersDistinct(value) {
        viewsOf(this).headersDistinct = value;
      },
      get rawTrailers() {
        return (viewsOf(this).rawTrailers ??= rawFields(this, this[kTrailers]));
      },
      set rawTrailers(value) {
        viewsOf(this).rawTrailers = value;
      },
      get trailers() {
        return (viewsOf(this).trailers ??= merged(this, this.rawTrailers));
      },
      set trailers(value) {
        viewsOf(this).trailers = value;
      },
      get trailersDistinct() {
        return (viewsOf(this).trailersDistinct ??= distinct(this, this.rawTrailers));
      },
      set trailersDistinct(value) {
        viewsOf(this).trailersDistinct = value;
      },
      get signal() {
        if (this[kAbort] === undefined) {
          this[kAbort] = new (require('../../web/abort.js').AbortController)();
          if (this.aborted) this[kAbort].abort();
        }
        return this[kAbort].signal;
      },
      set signal(value) {
        Object.defineProperty(this, 'signal', { value, writable: true, enumerable: true, configurable: true });
      },

      /** @param {number} milliseconds @param {() => void} [callback] */
      setTimeout(milliseconds, callback) {
        if (callback) this.on('timeout', callback);
        this.socket.setTimeout(milliseconds);
        return this;
      },

      _read() {
        if (!this._consuming) {
          this._readableState.readingMore = false;
          this._consuming = true;
        }
        const { socket } = this;
        if (socket?.readable && !socket._paused) socket.resume();
      },

      /** @param {Error | null} error @param {(error: unknown) => void} done */
      _destroy(error, done) {
        // A message that nobody watches for errors does not bring the program down with its connection.
        const report = () => nextTick(() => done(error && this.listenerCount('error') > 0 ? error : null));
        if (this.complete && this.readableEnded) report();
        else cutShort(this, error, report);
      },

      /** @param {string[]} raw @param {number} count */
      _addHeaderLines(raw, count) {
        if (!raw?.length) return;
        const target = this.complete ? this.trailers : this.headers;
        this[this.complete ? 'rawTrailers' : 'rawHeaders'] = raw;
        for (let index = 0; index < count; index += 2) this._addHeaderLine(raw[index], raw[index + 1], target);
      },

      /** @param {string} name @param {string} value @param {Record<string, any>} target */
      _addHeaderLine(name, value, target) {
        const key = lowerCase(name);
        const earlier = target[key];
        if (key === 'set-cookie') {
          if (earlier === undefined) target[key] = [value];
          else earlier.push(value);
        } else if (typeof earlier !== 'string') {
          target[key] = value;
        } else if (this.joinDuplicateHeaders || !SINGLE.has(key)) {
          target[key] = earlier + (key === 'cookie' ? '; ' : ', ') + value;
        }
      },

      /** @param {string} name @param {string} value @param {Record<string, string[]>} target */
      _addHeaderLineDistinct(name, value, target) {
        (target[lowerCase(name)] ??= []).push(value);
      },

      /** Throws away the rest of the body. */
      _dump() {
        if (this._dumped) return;
        this.removeAllListeners('data');
        this.resume();
        this._dumped = true;
      },

      _dumpAndCloseReadable() {
        this._dumped = true;
        if (this[kHasState]) closeQuietly(this._readableState);
        else this[kSpent] = true;
      },
    }),
  ),
);

const { _addHeaderLine: addHeaderLine } = /** @type {any} */ (IncomingMessage.prototype);

/** @param {any} message */
function signalAbort(message) {
  message[kAbort]?.abort();
}

/**
 * The rest of the message would be taken for the next one, so its connection goes with it.
 *
 * @param {any} message
 * @param {Error | null} error
 * @param {() => void} whenGone
 */
function cutShort(message, error, whenGone) {
  message.aborted = true;
  message.emit('aborted');
  signalAbort(message);
  const { socket } = message;
  if (socket && !socket.destroyed) {
    socket.destroy(error);
    finished(socket, whenGone);
  } else {
    whenGone();
  }
}

/** Whether nothing has yet treated the message as a stream. @param {any} message */
const isUntouched = (message) => message[kHasState] === false;

/** @param {any} message @param {unknown} trailers a block of fields from the parser, if there was one */
function completeMessage(message, trailers) {
  if (trailers !== undefined) {
    message[kTrailers] = trailers;
    const views = viewsOf(message);
    views.rawTrailers = views.trailers = views.trailersDistinct = undefined;
  }
  message.complete = true;
  if (!isUntouched(message) && !message._readableState.ended) message.push(null);
}

module.exports = { IncomingMessage, completeMessage, isUntouched, kHead, kMaxFields, kSpent, signalAbort };
