'use strict';
// Steps through the Java parser and makes messages of what it finds.

const { completeMessage, kHead, kMaxFields } = require('./incoming.js');
const { strictnessOf } = require('./fields.js');
const { END, HAS_TRAILERS, UPGRADE, methodOrStatus } = require('./steps.js');

const wire = binding('node.http.Parser');
const { next, head, text, body, methods } = wire;

/**
 * The base of a server's and a client's end of a connection, and what `socket.parser` is.
 *
 * @abstract
 */
class MessageReader {
  /** @param {any} socket @param {boolean} readsRequests @param {any} limits a server, or a client's request */
  constructor(socket, readsRequests, limits) {
    this.socket = socket;
    this.handle = wire.create(readsRequests, limits.maxHeaderSize || wire.maxHeaderSize, strictnessOf(limits));
    this.maxFields = limits.maxHeadersCount;
    this.joinDuplicateHeaders = limits.joinDuplicateHeaders;
    /** @type {any} */
    this.incoming = null;
    this.released = false;
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    wire.feed(this.handle, bytes);
  }

  /** @returns {number} */
  step() {
    return next(this.handle);
  }

  /** @param {any} message @param {number} step a `HEAD` */
  begin(message, step) {
    const major = (step >> 8) & 15;
    const minor = (step >> 12) & 15;
    message.httpVersionMajor = major;
    message.httpVersionMinor = minor;
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.upgrade = (step & UPGRADE) !== 0;
    message[kHead] = head(this.handle);
    if (typeof this.maxFields === 'number') message[kMaxFields] = this.maxFields;
    if (this.joinDuplicateHeaders) message.joinDuplicateHeaders = true;
    this.incoming = message;
  }

  /** @param {any} request @param {number} step */
  beginRequest(request, step) {
    this.begin(request, step);
    request.method = methods[methodOrStatus(step)];
    request.url = text(this.handle);
  }

  /** @param {any} response @param {number} step */
  beginResponse(response, step) {
    this.begin(response, step);
    response.statusCode = methodOrStatus(step);
    response.statusMessage = text(this.handle);
  }

  pushBody() {
    const message = this.incoming;
    if (message === null || message._dumped) return;
    if (!message.push(body(this.handle))) this.socket.pause();
  }

  /** @param {number} step an `END` */
  endMessage(step) {
    if (this.incoming === null) return;
    completeMessage(this.incoming, step & HAS_TRAILERS ? wire.trailers(this.handle) : undefined);
  }

  /** Ends the message at its head, and returns the bytes that followed. @returns {Uint8Array} */
  leaveProtocol() {
    const rest = wire.takeRest(this.handle);
    this.endMessage(END);
    return rest;
  }

  /** @returns {Error & {code: string}} */
  fault() {
    return wire.fault(this.handle);
  }

  release() {
    this.released = true;
    this.incoming = null;
    if (this.socket.parser === this) this.socket.parser = null;
  }
}

module.exports = { MessageReader };
