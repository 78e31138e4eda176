'use strict';
// A client's use of one socket, from when its request is given it until it is closed, handed over or freed.

const { nextTick } = require('../process/microtask.js');
const { clientRequestError, clientResponseFinish } = require('./channels.js');
const errors = require('./errors.js');
const { IncomingMessage } = require('./incoming.js');
const { emitClose, emitDrain } = require('./outgoing.js');
const { BODY, END, FAULT, HEAD, KEEPS_ALIVE, KIND, MessageReader } = require('./parser.js');
const { awaitReply, endOutgoing } = require('./reports.js');

const wire = binding('node.http.Parser');
const context = binding('node.AsyncContext');

const INFORMATION = 'statusCode statusMessage httpVersion httpVersionMajor httpVersionMinor headers rawHeaders'.split(
  ' ',
);

/** @param {number} status */
const isInterim = (status) => status >= 100 && status < 200 && status !== 101;

/** @param {any} request @param {Error} error */
function failRequest(request, error) {
  if (request.socket) request.socket._hadError = true;
  if (clientRequestError.hasSubscribers) clientRequestError.publish({ request, error });
  request.emit('error', error);
}

class ClientExchange extends MessageReader {
  /**
   * Errors are heard from now on.
   *
   * @param {any} request
   * @param {any} socket
   * @param {unknown} asyncContext the request's
   */
  constructor(request, socket, asyncContext) {
    super(socket, false, request);
    this.request = request;
    this.isReading = false;
    this.isReceived = false;
    /**
     * A pooled socket's events carry the context of the request that opened it.
     *
     * @param {(value: any) => void} listener
     */
    const inContext = (listener) => (/** @type {unknown} */ value) => {
      const outer = context.swap(asyncContext);
      try {
        listener(value);
      } finally {
        context.swap(outer);
      }
    };
    this.listeners = {
      data: inContext((bytes) => this.read(bytes)),
      end: inContext(() => this.peerEnded()),
      close: inContext(() => this.closed()),
      drain: inContext(() => emitDrain(request)),
    };
    this.onError = inContext((error) => this.failed(error));
    this.onTimeout = () => request.res?.emit('timeout');
    socket.on('error', this.onError);
  }

  start() {
    const { request, socket } = this;
    this.maxFields = request.maxHeadersCount;
    request.socket = socket;
    request.parser = socket.parser = this;
    socket._httpMessage = request;
    awaitReply(request, this.handle);
    for (const [name, listener] of Object.entries(this.listeners)) socket.on(name, listener);
  }

  /** @param {Uint8Array} bytes */
  read(bytes) {
    this.feed(bytes);
    // A listener can make a stand-in socket emit more at once.
    if (this.isReading) return;
    this.isReading = true;
    try {
      while (!this.released && this.handleStep(this.step()));
    } finally {
      this.isReading = false;
    }
    if (!this.released && this.request.res?.complete) this.stopReading();
  }

  /** Returns whether to go on. @param {number} step */
  handleStep(step) {
    switch (step & KIND) {
      case HEAD:
        return this.receive(step);
      case BODY:
        this.pushBody();
        return true;
      case END:
        this.endMessage(step);
        if (this.socket.readable) this.socket.resume();
        return true;
      case FAULT:
        this.malformed(this.fault());
        return false;
      default:
        return false;
    }
  }

  /** @param {Error} error */
  malformed(error) {
    this.stopReading();
    this.socket.destroy();
    failRequest(this.request, error);
  }

  /** @param {number} step */
  receive(step) {
    const { request, socket } = this;
    if (request.res) {
      // A response that nothing asked for would be taken for the answer to the next request.
      this.stopReading();
      socket.destroy();
      return false;
    }
    /** @type {any} */
    const response = new IncomingMessage(socket);
    this.beginResponse(response, step);
    if (response.upgrade || request.method === 'CONNECT') {
      this.handOver(response);
      return false;
    }
    if (isInterim(response.statusCode)) {
      if (response.statusCode === 100) request.emit('continue');
      request.emit('information', Object.fromEntries(INFORMATION.map((name) => [name, response[name]])));
      return true;
    }
    const keepsAlive = request.method === 'HEAD' ? wire.skipBody(this.handle) : (step & KEEPS_ALIVE) !== 0;
    if (!keepsAlive) request.shouldKeepAlive = false;
    if (clientResponseFinish.hasSubscribers) clientResponseFinish.publish({ request, response });
    request.res = response;
    response.req = request;
    response.on('end', () => this.responseRead());
    request.on('finish', () => this.isReceived && this.free());
    socket.on('timeout', this.onTimeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
    return true;
  }

  /** Gives the socket to whoever handles an upgrade or a tunnel. @param {any} response */
  handOver(response) {
    const { request, socket } = this;
    response.upgrade = true;
    request.res = response;
    const rest = this.leaveProtocol();
    this.stopReading();
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    socket.removeListener('close', this.listeners.close);
    socket.removeListener('error', this.onError);
    socket.removeListener('drain', this.listeners.drain);
    socket._httpMessage = null;
    socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    emitClose(request);
  }

  stopReading() {
    this.socket.removeListener('data', this.listeners.data);
    this.socket.removeListener('end', this.listeners.end);
    this.request.parser = null;
    endOutgoing(this.request);
    this.release();
  }

  responseRead() {
    const { request, socket } = this;
    this.isReceived = true;
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.free();
    } else if (socket.writable) {
      if (typeof socket.destroySoon === 'function') socket.destroySoon();
      else socket.end();
    }
  }

  /** Both messages are whole, so the socket can carry another pair. */
  free() {
    const { request, socket } = this;
    if (!request.shouldKeepAlive || request.destroyed) return;
    this.stopReading();
    if (request.timeoutCb) {
      socket.setTimeout(0, request.timeoutCb);
      request.timeoutCb = null;
    }
    socket.removeListener('close', this.listeners.close);
    socket.removeListener('drain', this.listeners.drain);
    socket.removeListener('timeout', this.onTimeout);
    request.destroyed = true;
    request.res.socket = null;
    nextTick(() => {
      emitClose(request);
      socket.removeListener('error', this.onError);
      socket.emit('free');
    });
  }

  /** Some bodies end only with their connection. */
  finishReading() {
    if (this.released) return;
    const step = wire.finish(this.handle);
    if ((step & KIND) === END) this.endMessage(step);
    this.stopReading();
  }

  peerEnded() {
    const { request, socket } = this;
    if (!request.res && !socket._hadError) failRequest(request, errors.reset('socket hang up'));
    this.finishReading();
    socket.destroy();
  }

  /** @param {Error} error */
  failed(error) {
    if (this.request._closed) return;
    this.request.socket ??= this.socket;
    failRequest(this.request, error);
    this.finishReading();
    this.socket.destroy();
  }

  closed() {
    const { request, socket } = this;
    const response = request.res;
    request.destroyed = true;
    if (response) {
      if (!response.complete) response.destroy(errors.reset('aborted'));
    } else if (!socket._hadError) {
      failRequest(request, errors.reset('socket hang up'));
    }
    this.stopReading();
    emitClose(request);
  }
}

module.exports = { ClientExchange, failRequest };
