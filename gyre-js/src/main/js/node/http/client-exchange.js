'use strict';
// A client's use of one socket. It moves through stages, each of which hears its own set of the socket's events, and it
// ends in one of three ways: the socket is lost, is handed over to another protocol, or goes back to its agent.

const { finished } = require('../stream/index.js');
const { nextTick } = require('../../base/microtask.js');
const { clientRequestError, clientResponseFinish } = require('./channels.js');
const errors = require('./errors.js');
const { IncomingMessage } = require('./incoming.js');
const { emitClose, emitDrain, kErrored } = require('./outgoing.js');
const { MessageReader } = require('./parser.js');
const { awaitReply, endOutgoing } = require('./reports.js');
const { BODY, END, FAULT, HEAD, KEEPS_ALIVE, KIND } = require('./steps.js');

const wire = binding('node.http.Parser');
const context = binding('node.hooks.AsyncContext');

/** A stage is the events that it hears. */
const STAGE = {
  /** The socket is passing between the agent and the request, and nobody else would hear it fail. */
  inTransit: ['error'],
  asking: ['error', 'data', 'end', 'close', 'drain'],
  receiving: ['error', 'data', 'end', 'close', 'drain', 'timeout'],
  /** Nothing more will be parsed, but the request may be unsent or the response unread. */
  settling: ['error', 'close', 'drain', 'timeout'],
  over: [],
};

const INFORMATION = 'statusCode statusMessage httpVersion httpVersionMajor httpVersionMinor headers rawHeaders'.split(
  ' ',
);

const hangUp = () => errors.reset('socket hang up');

/** @param {any} request @param {Error} error */
function failRequest(request, error) {
  if (request.socket) request.socket._hadError = true;
  if (clientRequestError.hasSubscribers) clientRequestError.publish({ request, error });
  request.emit('error', error);
}

/** Ends a request that never used a socket. @param {any} request @param {Error | undefined} error */
function closeUnsent(request, error) {
  request.destroyed = true;
  endOutgoing(request);
  const reason = error ?? request[kErrored];
  if (reason || !request.aborted) failRequest(request, reason ?? hangUp());
  emitClose(request);
}

class ClientExchange extends MessageReader {
  #request;
  #asyncContext;
  /** @type {Map<string, Function>} */
  #listeners = new Map();
  #isParsing = false;
  #isResponseRead = false;

  /** @param {any} request @param {any} socket @param {AsyncContextHandle} asyncContext the request's */
  constructor(request, socket, asyncContext) {
    super(socket, false, request);
    this.#request = request;
    this.#asyncContext = asyncContext;
    this.#enter(STAGE.inTransit);
  }

  /** @param {string[]} stage */
  #enter(stage) {
    for (const [event, listener] of this.#listeners) {
      if (stage.includes(event)) continue;
      this.socket.removeListener(event, listener);
      this.#listeners.delete(event);
    }
    for (const event of stage) {
      if (this.#listeners.has(event)) continue;
      this.#listeners.set(event, (/** @type {unknown} */ value) => this.#hear(event, value));
      this.socket.on(event, this.#listeners.get(event));
    }
  }

  /** @param {string} event @param {any} value */
  #hear(event, value) {
    const request = this.#request;
    // A pooled socket's events carry the context of the request that opened it.
    const outer = context.swap(this.#asyncContext);
    try {
      if (event === 'data') this.#parse(value);
      else if (event === 'drain') emitDrain(request);
      else if (event === 'timeout') request.res?.emit('timeout');
      else if (event === 'close') this.#close();
      else if (!request._closed) this.#lose(value);
    } finally {
      context.swap(outer);
    }
  }

  start() {
    const { socket } = this;
    const request = this.#request;
    this.maxFields = request.maxHeadersCount;
    request.socket = socket;
    request.parser = socket.parser = this;
    socket._httpMessage = request;
    awaitReply(request, this.handle);
    this.#enter(STAGE.asking);
  }

  /** The request was destroyed while it waited, or its agent failed. @param {Error | undefined} error */
  decline(error) {
    const { socket } = this;
    const request = this.#request;
    this.#enter(STAGE.over);
    if (request.agent && !error && !socket.destroyed) {
      socket.emit('free');
      closeUnsent(request, undefined);
    } else {
      request.destroyed = true;
      finished(socket.destroy(error ?? request[kErrored]), () => closeUnsent(request, error ?? socket.errored));
    }
  }

  /** @param {Uint8Array} bytes */
  #parse(bytes) {
    this.feed(bytes);
    // A listener can make a stand-in socket emit more at once.
    if (this.#isParsing) return;
    this.#isParsing = true;
    try {
      while (!this.released && this.#take(this.step()));
    } finally {
      this.#isParsing = false;
    }
    if (!this.released && this.#request.res?.complete) this.#stopParsing(STAGE.settling);
  }

  /** Returns whether there may be more. @param {number} step */
  #take(step) {
    switch (step & KIND) {
      case HEAD:
        this.#route(step);
        return true;
      case BODY:
        this.pushBody();
        return true;
      case END:
        this.endMessage(step);
        if (this.socket.readable) this.socket.resume();
        return true;
      case FAULT:
        this.#lose(this.fault());
        return false;
      default:
        return false;
    }
  }

  /** @param {number} step a `HEAD` */
  #route(step) {
    const request = this.#request;
    // A response that nothing asked for would be taken for the answer to the next request.
    if (request.res) return this.#lose(undefined);
    /** @type {any} */
    const response = new IncomingMessage(this.socket);
    this.beginResponse(response, step);
    const { statusCode } = response;
    if (request.method === 'CONNECT') this.#handOver(response, 'connect');
    else if (response.upgrade) this.#handOver(response, 'upgrade');
    else if (statusCode >= 100 && statusCode < 200 && statusCode !== 101) this.#inform(response);
    else this.#answer(response, request.method === 'HEAD' ? wire.skipBody(this.handle) : (step & KEEPS_ALIVE) !== 0);
  }

  /** @param {any} interim */
  #inform(interim) {
    if (interim.statusCode === 100) this.#request.emit('continue');
    this.#request.emit('information', Object.fromEntries(INFORMATION.map((name) => [name, interim[name]])));
  }

  /** @param {any} response @param {boolean} keepsAlive */
  #answer(response, keepsAlive) {
    const request = this.#request;
    request.shouldKeepAlive &&= keepsAlive;
    if (clientResponseFinish.hasSubscribers) clientResponseFinish.publish({ request, response });
    request.res = Object.assign(response, { req: request });
    this.#enter(STAGE.receiving);
    request.on('finish', () => this.#settle(true));
    response.on('end', () => {
      this.#isResponseRead = true;
      this.#settle(request.writableFinished && !response.aborted);
    });
    const isWanted = !request.aborted && request.emit('response', response);
    if (!isWanted) response._dump();
  }

  /** @param {string[]} stage */
  #stopParsing(stage) {
    this.#enter(stage);
    this.#request.parser = null;
    endOutgoing(this.#request);
    this.release();
  }

  #stopTiming() {
    const { timeoutCb } = this.#request;
    if (timeoutCb) this.socket.removeListener('timeout', timeoutCb);
  }

  /** @param {any} response @param {'connect' | 'upgrade'} event */
  #handOver(response, event) {
    const { socket } = this;
    const request = this.#request;
    request.res = Object.assign(response, { upgrade: true });
    const rest = this.leaveProtocol();
    this.#stopTiming();
    if (request.listenerCount(event) === 0) return this.#lose(undefined);
    this.#stopParsing(STAGE.over);
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    Object.assign(socket, { _httpMessage: null, readableFlowing: null });
    request.emit(event, response, socket, rest);
    emitClose(request);
  }

  /** Once the response is read, a socket closes, or waits for the request to be sent. @param {boolean} isSent */
  #settle(isSent) {
    const { socket } = this;
    const request = this.#request;
    if (!this.#isResponseRead) return;
    this.#stopTiming();
    if (request.shouldKeepAlive && isSent && !request.destroyed) this.#giveBack();
    else if (!request.shouldKeepAlive && socket.writable) (socket.destroySoon ?? socket.end).call(socket);
  }

  #giveBack() {
    const { socket } = this;
    const request = this.#request;
    this.#stopParsing(STAGE.inTransit);
    if (request.timeoutCb) socket.setTimeout(0);
    Object.assign(request, { timeoutCb: null, destroyed: true });
    request.res.socket = null;
    // The response's other listeners hear of its end first.
    nextTick(() => {
      emitClose(request);
      // A socket whose last write failed has yet to say so, and no agent will keep it.
      if (socket.writable) this.#enter(STAGE.over);
      socket.emit('free');
    });
  }

  /**
   * The connection can carry no more. With no error, that is a fault only if no response has begun.
   *
   * @param {Error | undefined} error
   */
  #lose(error) {
    const { socket } = this;
    const request = this.#request;
    const wasParsing = !this.released;
    request.socket ??= socket;
    this.#enter(STAGE.settling);
    try {
      if (error || !(request.res || socket._hadError)) failRequest(request, error ?? hangUp());
      // Some bodies end only with their connection.
      const step = wasParsing && !request.res?.complete ? wire.finish(this.handle) : 0;
      if ((step & KIND) === END) this.endMessage(step);
    } finally {
      this.#stopParsing(STAGE.settling);
      socket.destroy();
    }
  }

  #close() {
    const request = this.#request;
    request.destroyed = true;
    if (!request.res) this.#lose(undefined);
    else if (!request.res.complete) request.res.destroy(errors.reset('aborted'));
    this.#stopParsing(STAGE.inTransit);
    emitClose(request);
  }
}

module.exports = { ClientExchange, closeUnsent };
