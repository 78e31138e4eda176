'use strict';
// The headers of an outgoing message: the methods that edit them, and their way into Java's `HeadWriter`.

const errors = require('./errors.js');
const { coded, invalidArgType, invalidArgValue } = require('../../base/errors.js');
const { validateString } = require('../../base/validate.js');
const { checkValue, checkedKey, isValidHeaderValue, lowerCase } = require('./fields.js');
const headFlags = require('./head-flags.js');
const { HeaderList } = require('./header-list.js');

const { add, finish, declaredLength, text } = binding('node.http.Writer');

const { KEEP_ALIVE, LAST, CHUNKED, HAS_BODY, MAY_CHUNK, SELF_DELIMITING, SEND_DATE, SAY_CLOSE } = headFlags;
const { OMIT_CONNECTION, OMIT_CONTENT_LENGTH, OMIT_TRANSFER_ENCODING } = headFlags;
const { SAYS_LENGTH, SAYS_TRAILER, SAYS_EXPECT, BEYOND_ASCII } = headFlags;

/** A `HeaderList`, once a header has been set. */
const kHeaders = Symbol('headers');
/** The finished head: Java's, or its text once that has been asked for. Null until then. */
const kHead = Symbol('head');
const kRelaxed = Symbol('relaxed');
const kUniqueKeys = Symbol('uniqueKeys');

/** @param {any} message */
const hasHead = (message) => (message[kHead] ?? null) !== null;

/** @param {any} message @param {Handle<'HeadWriter'>} head @param {any} name @param {unknown} value */
function addField(message, head, name, value) {
  if (typeof name === 'string' && value !== undefined && add(head, name, `${value}`, message[kRelaxed])) return;
  checkedKey(name);
  throw value === undefined ? errors.missingValue(name) : errors.invalidChar('header content', name);
}

/** @param {any} message @param {Handle<'HeadWriter'>} head @param {any} name @param {unknown} value */
function addFields(message, head, name, value) {
  if (!Array.isArray(value)) {
    addField(message, head, name, value);
    return;
  }
  const key = checkedKey(name);
  if ((key === 'cookie' && value.length > 1) || message[kUniqueKeys]?.has(key)) {
    addField(message, head, name, value.join('; '));
  } else {
    for (const each of value) addField(message, head, name, each);
  }
}

/**
 * @param {any} message
 * @param {Handle<'HeadWriter'>} head
 * @param {any} headers an object, pairs, or names and values in turn
 */
function addGiven(message, head, headers) {
  if (!Array.isArray(headers)) {
    const names = Object.keys(headers);
    for (let index = 0; index < names.length; index++) addFields(message, head, names[index], headers[names[index]]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) addFields(message, head, name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
    for (let index = 0; index < headers.length; index += 2) {
      addFields(message, head, headers[index], headers[index + 1]);
    }
  }
}

/** @param {any} message */
const flagsOf = (message) =>
  (message.shouldKeepAlive ? KEEP_ALIVE : 0) |
  (message.chunkedEncoding ? CHUNKED : 0) |
  (message._hasBody ? HAS_BODY : 0) |
  (message.useChunkedEncodingByDefault ? MAY_CHUNK : 0) |
  (message.agent ? SELF_DELIMITING : 0) |
  (message.sendDate ? SEND_DATE : 0) |
  (message.maxRequestsOnConnectionReached ? SAY_CLOSE : 0) |
  (message._removedConnection ? OMIT_CONNECTION : 0) |
  (message._removedContLen ? OMIT_CONTENT_LENGTH : 0) |
  (message._removedTE ? OMIT_TRANSFER_ENCODING : 0);

/**
 * Completes a head with the given headers, or else those that were set, and settles how the body is framed.
 *
 * @param {any} message
 * @param {Handle<'HeadWriter'>} head a start line from the binding
 * @param {unknown} [given]
 */
function storeHead(message, head, given) {
  if (given) {
    addGiven(message, head, given);
  } else if (message[kHeaders]) {
    const { entries } = message[kHeaders];
    for (let index = 0; index < entries.length; index++) {
      addFields(message, head, entries[index].name, entries[index].value);
    }
  }
  const length = typeof message._contentLength === 'number' ? message._contentLength : -1;
  const timeout = message._keepAliveTimeout;
  const idleSeconds = timeout && message._defaultKeepAlive ? Math.floor(timeout / 1000) : -1;
  const flags = finish(head, flagsOf(message), length, idleSeconds, message._maxRequestsPerSocket | 0);
  if ((flags & (SAYS_TRAILER | CHUNKED)) === SAYS_TRAILER) {
    throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  message.shouldKeepAlive = (flags & KEEP_ALIVE) !== 0;
  message.chunkedEncoding = (flags & CHUNKED) !== 0;
  if (flags & LAST) message._last = true;
  if (flags & SAYS_LENGTH) message._contentLength = declaredLength(head);
  // How such a head is encoded depends on the body, so it goes the way of text.
  message[kHead] = flags & BEYOND_ASCII ? text(head) : head;
  message._headerSent = false;
  // The peer answers the head before it is sent a body.
  if (flags & SAYS_EXPECT) message._send('');
}

/** @param {any} message @returns {import('./header-list.js').Entry[]} */
const entriesOf = (message) => message[kHeaders]?.entries ?? [];

/** @type {ThisType<any> & Record<string, any>} */
const headerMethods = {
  get _header() {
    const head = this[kHead] ?? null;
    return head === null || typeof head === 'string' ? head : (this[kHead] = text(head));
  },
  set _header(value) {
    this[kHead] = value ? `${value}` : null;
  },
  get headersSent() {
    return hasHead(this);
  },

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (hasHead(this)) throw errors.headersSent('set');
    const key = checkedKey(name);
    checkValue(name, value, this[kRelaxed]);
    (this[kHeaders] ??= new HeaderList()).set(key, name, value);
    return this;
  },

  /** @param {any} headers a `Headers` or a `Map` */
  setHeaders(headers) {
    if (hasHead(this)) throw errors.headersSent('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (hasHead(this)) throw errors.headersSent('append');
    const entry = this[kHeaders]?.find(checkedKey(name));
    if (entry === undefined) return this.setHeader(name, value);
    checkValue(name, value, this[kRelaxed]);
    if (!Array.isArray(entry.value)) entry.value = [entry.value];
    entry.value.push(...[value].flat());
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.find(lowerCase(name))?.value;
  },

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.find(lowerCase(name)) !== undefined;
  },

  getHeaderNames() {
    return entriesOf(this).map((entry) => entry.key);
  },

  getRawHeaderNames() {
    return entriesOf(this).map((entry) => entry.name);
  },

  getHeaders() {
    const headers = Object.create(null);
    for (const { key, value } of entriesOf(this)) headers[key] = value;
    return headers;
  },

  _renderHeaders() {
    if (hasHead(this)) throw errors.headersSent('render');
    return Object.fromEntries(entriesOf(this).map((entry) => [entry.name, entry.value]));
  },

  /** Removing a header that would be added by default also stops that. @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    if (hasHead(this)) throw errors.headersSent('remove');
    const key = lowerCase(name);
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    this[kHeaders]?.delete(key);
  },

  /** @param {Record<string, unknown> | [string, unknown][]} trailers */
  addTrailers(trailers) {
    const options = { httpValidation: this[kRelaxed] ? 'relaxed' : 'strict' };
    let lines = '';
    for (const [name, value] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      const key = checkedKey(name, 'Trailer name');
      const values = Array.isArray(value) && this[kUniqueKeys]?.has(key) ? [value.join('; ')] : [value].flat();
      for (const each of values) {
        const content = `${each}`;
        if (!isValidHeaderValue(content, options)) throw errors.invalidChar('trailer content', name);
        lines += `${name}: ${content}\r\n`;
      }
    }
    this._trailer = lines;
  },
};

module.exports = { hasHead, headerMethods, kHead, kHeaders, kRelaxed, kUniqueKeys, storeHead };
