'use strict';
// A server's end of one connection: it reads requests, and gives the socket to their responses in turn.

const net = require('../net/index.js');
const { setImmediate, setTimeout } = require('../timers/index.js');
const { coded } = require('../../base/errors.js');
const { wanted } = require('../perf_hooks/entries.js');
const { serverRequestStart, serverResponseFinish } = require('./channels.js');
const errors = require('./errors.js');
const { strictnessOf } = require('./fields.js');
const { isUntouched, kSpent, signalAbort } = require('./incoming.js');
const { emitClose, emitDrain, emitFinish, kConnection, kUnsent } = require('./outgoing.js');
const { kHead, kRelaxed, kUniqueKeys } = require('./outgoing-head.js');
const { MessageReader } = require('./parser.js');
const { timeServed } = require('./reports.js');
const { STATUS_CODES } = require('./status-codes.js');
const steps = require('./steps.js');

const { BODY, END, FAULT, HAS_EXPECT, HAS_HOST, HAS_INPUT, HEAD, IN_MESSAGE, KEEPS_ALIVE, KIND, NO_BODY } = steps;
const { IS_REPORTED } = steps;
const wire = binding('node.http.Parser');
const { endOldestReport } = wire;
const { nextTick } = binding('web.runtime.Process');
const { send } = binding('node.http.Writer');

/** @typedef {{request: any, response: any, isReported: boolean}} Exchange */

// What `send` gives. Otherwise it will call back.
const WITHIN_MARK = 0;
const HAS_LEFT = 1;

/** With this many pipelined requests waiting for their turn, the connection is not read. */
const MAX_WAITING = 1024;

/** @type {Record<string, number>} */
const STATUS_OF_FAULT = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };

const { write: plainWrite } = net.Socket.prototype;

/** @param {unknown} stream @returns {boolean} */
const isNetSocket = (stream) => stream instanceof net.Socket;

function ignore() {}

function refuseEncoding() {
  throw coded(Error, 'ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.');
}

class ServerConnection extends MessageReader {
  /** @param {any} server @param {import('./server.js').Settings} settings @param {any} socket */
  constructor(server, settings, socket) {
    super(socket, true, server);
    this.server = server;
    this.settings = settings;
    this.isRelaxed = strictnessOf(server) > 0;
    /** The request whose response has the socket. @type {any} */
    this.request = null;
    /** @type {any} */
    this.response = null;
    /** Whether the loop's observers know of that exchange. */
    this.isReported = false;
    /** Pipelined requests. @type {Exchange[]} */
    this.waiting = [];
    this.waitingBytes = 0;
    this.requestCount = 0;
    /** When the request that has not all arrived began, or else -1. */
    this.startedAt = wire.now();
    this.isBetweenRequests = true;
    this.isReading = false;
    this.isHeldBack = false;
    this.hasPeerEnded = false;
    /** @type {any} */
    this.idleTimer = null;
    this.idleTime = 0;
    this.isIdleTimeOnSocket = false;
    this.whenLastSent = (/** @type {Error | undefined} */ error) => this.lastSent(error);
    /** @type {Record<string, (...args: any[]) => void>} */
    this.listeners = {
      data: (bytes) => {
        this.feed(bytes);
        this.read(false);
      },
      end: () => this.peerEnded(),
      close: () => this.closed(),
      drain: () => this.drained(),
      error: (error) => this.fail(error),
      timeout: () => this.timedOut(),
      pause: () => wire.setFlowing(this.handle, false),
      resume: () => this.resumed(),
      newListener: (name) => (name === 'data' || name === 'readable') && this.untap(),
    };
    this.isTapped =
      isNetSocket(socket) &&
      socket.listenerCount('data') + socket.listenerCount('readable') + socket.readableLength === 0 &&
      wire.tap(this.handle, socket._handle, () => this.read(true));
    if (socket.encrypted) wire.markSecure(this.handle);
    socket.server = server;
    socket.parser = this;
    socket._paused = false;
    socket._httpMessage = null;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of Object.entries(this.listeners)) socket.on(name, listener);
    settings.connections.add(this);
  }

  /** From now on bytes come through the socket, where others can see them. */
  untap() {
    this.isTapped = false;
    wire.untap(this.handle);
  }

  /**
   * Handles what has been fed.
   *
   * @param {boolean} mayYield whether to return true after a piece of a body, to be called again after a checkpoint
   */
  read(mayYield) {
    if (this.isReading) return false;
    this.isReading = true;
    let threw = true;
    try {
      const yielded = this.readSteps(mayYield);
      threw = false;
      return yielded;
    } finally {
      this.isReading = false;
      // If the program survives its listener's error, the rest of the packet is still owed.
      if (threw) setImmediate(() => this.read(false));
    }
  }

  /** @param {boolean} mayYield */
  readSteps(mayYield) {
    while (!this.released && !(this.isBetweenRequests && this.holdBackIfBehind())) {
      const step = this.step();
      const kind = step & KIND;
      if (kind === HEAD) {
        this.isBetweenRequests = false;
        this.receive(step);
      } else if (kind === END) {
        this.isBetweenRequests = true;
        this.startedAt = -1;
        this.endMessage(step);
        if (this.socket._readableState?.flowing === false && !this.isHeldBack) this.socket.resume();
        if (!(step & HAS_INPUT) && !this.hasPeerEnded) break;
      } else if (kind === BODY) {
        this.pushBody();
        if (mayYield) return true;
      } else {
        if (kind === FAULT) this.fail(this.fault());
        else if (step & IN_MESSAGE) this.awaitRest();
        if (this.hasPeerEnded) this.finishReading();
        break;
      }
    }
    return false;
  }

  awaitRest() {
    if (this.startedAt < 0) this.startedAt = wire.now();
    if (this.response === null) this.idleTimer?.refresh();
  }

  /** Stops reading while the client is not taking its responses. */
  holdBackIfBehind() {
    if (this.response === null) return false;
    const { socket } = this;
    const isFull = this.waiting.length >= MAX_WAITING || this.waitingBytes > socket.writableHighWaterMark;
    const isBehind = isFull || socket.writableNeedDrain;
    // The first pipelined request is let through, so that a connection with none still notices its peer leaving.
    if (!isBehind || this.waiting.length === 0) return false;
    this.isHeldBack = socket._paused = true;
    socket.pause();
    return true;
  }

  catchUp() {
    if (!this.isHeldBack || this.holdBackIfBehind()) return;
    this.isHeldBack = this.socket._paused = false;
    this.socket.resume();
    nextTick(() => this.read(false));
  }

  resumed() {
    if (this.isHeldBack) this.socket.pause();
    else if (!this.socket.isPaused()) wire.setFlowing(this.handle, true);
  }

  /** @param {number} step */
  receive(step) {
    const { server, settings, socket } = this;
    if (this.isIdleTimeOnSocket) {
      this.isIdleTimeOnSocket = false;
      socket.setTimeout(server.timeout || 0);
    }
    const request = new settings.IncomingMessage(socket);
    this.beginRequest(request, step);
    if (request.upgrade) {
      request.upgrade = request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
      if (request.upgrade) {
        this.handOver(request);
        return;
      }
    }
    if (step & NO_BODY && settings.optimizeEmptyRequests) request._dumpAndCloseReadable();
    const response = this.respondTo(request, step);
    const isUsual = (step & (HAS_HOST | HAS_EXPECT)) === HAS_HOST && !(server.maxRequestsPerSocket > 0);
    if (isUsual || request.httpVersion !== '1.1' || !this.intercept(request, response, step)) {
      server.emit('request', request, response);
    }
  }

  /** @param {any} request @param {number} step */
  respondTo(request, step) {
    const { server, settings } = this;
    const isReported = (step & IS_REPORTED) !== 0;
    const response = new settings.ServerResponse(request, settings.responseOptions);
    if (wanted.http) timeServed(request, response);
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.shouldKeepAlive = (step & KEEPS_ALIVE) !== 0;
    if (server.maxRequestsPerSocket) response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    if (settings.uniqueKeys !== null) response[kUniqueKeys] = settings.uniqueKeys;
    if (this.isRelaxed) response[kRelaxed] = true;
    if (serverRequestStart.hasSubscribers) {
      serverRequestStart.publish({ request, response, socket: this.socket, server });
    }
    if (this.response === null) {
      this.giveSocketTo(request, response, isReported);
    } else {
      response._onPendingData = (/** @type {number} */ change) => (this.waitingBytes += change);
      this.waiting.push({ request, response, isReported });
    }
    return response;
  }

  /** @param {any} request @param {any} response @param {boolean} isReported */
  giveSocketTo(request, response, isReported) {
    this.isReported = isReported;
    this.request = request;
    this.response = response;
    response[kConnection] = this;
    response.assignSocket(this.socket);
  }

  /** Returns whether the request was dealt with. @param {any} request @param {any} response @param {number} step */
  intercept(request, response, step) {
    const { server } = this;
    if (!(step & HAS_HOST) && server.requireHostHeader) {
      response.writeHead(400, ['Connection', 'close']).end();
      return true;
    }
    const limit = server.maxRequestsPerSocket;
    if (limit > 0) response.maxRequestsOnConnectionReached = ++this.requestCount >= limit;
    if (limit > 0 && this.requestCount > limit) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
      return true;
    }
    if (!(step & HAS_EXPECT)) return false;
    if (!/\b100-continue\b/i.test(request.headers.expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
      return true;
    }
    response._expect_continue = true;
    if (server.emit('checkContinue', request, response)) return true;
    response.writeContinue();
    return false;
  }

  /** Gives the socket to whoever handles an upgrade or a tunnel. @param {any} request */
  handOver(request) {
    const { server, socket } = this;
    const rest = this.leaveProtocol();
    wire.abandonReports(this.handle, true);
    for (const [name, listener] of Object.entries(this.listeners)) socket.removeListener(name, listener);
    delete socket.setEncoding;
    this.release();
    socket.readableFlowing = null;
    if (!server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, rest)) socket.destroy();
  }

  /** Whether bytes may go straight to the connection: nothing is ahead of them in the socket, or spies on it. */
  isUnobserved() {
    const { socket } = this;
    return this.isTapped && socket.write === plainWrite && socket._writableState.isClear;
  }

  /**
   * Writes past the socket. Returns true if the bytes count as sent; if not, `whenSent` is called later.
   *
   * @param {any} response
   * @param {string | Uint8Array} body
   * @param {Maybe<string>} encoding
   * @param {boolean} isLast
   * @param {(error?: Error) => void} whenSent
   * @returns {boolean}
   */
  sendDirectly(response, body, encoding, isLast, whenSent) {
    const head = response._headerSent ? undefined : response[kHead];
    const chunked = response.chunkedEncoding && response._hasBody;
    // A write must not be reported before an earlier one.
    const mark = response[kUnsent] > 0 ? -1 : this.socket.writableHighWaterMark;
    const outcome = send(this.handle, head, body, encoding, chunked, mark, whenSent, isLast);
    response._headerSent = true;
    if (outcome === HAS_LEFT) nextTick(whenSent);
    return outcome === WITHIN_MARK;
  }

  /**
   * @param {any} response
   * @param {any} body
   * @param {Maybe<string>} encoding
   * @param {(error?: Error) => void} [callback]
   */
  sendPiece(response, body, encoding, callback) {
    const size = body.length || 1;
    const isSent = this.sendDirectly(response, body, encoding, false, (error) => {
      response[kUnsent] -= size;
      if (error) this.socket.destroy(error);
      else if (response[kUnsent] === 0) emitDrain(response);
      callback?.(error);
    });
    if (!isSent) response[kUnsent] += size;
    else if (callback) nextTick(callback, null);
    return isSent;
  }

  /** @param {any} response @param {string | Uint8Array} body @param {Maybe<string>} encoding */
  sendLast(response, body, encoding) {
    if (this.sendDirectly(response, body, encoding, true, this.whenLastSent)) nextTick(emitFinish, response);
    else response[kUnsent] += body.length || 1;
  }

  /** @param {Error | undefined} error */
  lastSent(error) {
    const { response } = this;
    if (error) this.socket.destroy(error);
    if (!response?.[kUnsent]) return;
    response[kUnsent] = 0;
    emitFinish(response);
  }

  /** @param {any} response */
  responseFinished(response) {
    const { request, socket } = this;
    if (serverResponseFinish.hasSubscribers) {
      serverResponseFinish.publish({ request, response, socket, server: this.server });
    }
    if (this.isReported) endOldestReport(this.handle, response.statusCode);
    this.isReported = false;
    this.request = this.response = null;
    if (isUntouched(request) && request.complete) request._dumped = true;
    else if (!request._consuming) request._dump();
    if (this.incoming === request) this.forgetOnceRead(request);
    response.detachSocket(socket);
    nextTick(closeExchange, request, response);
    if (response._last) {
      if (typeof socket.destroySoon === 'function') socket.destroySoon();
      else socket.end();
      // Whatever else was pipelined never gets the socket.
      this.response = response;
    } else if (this.waiting.length > 0) {
      const next = /** @type {Exchange} */ (this.waiting.shift());
      this.giveSocketTo(next.request, next.response, next.isReported);
      this.catchUp();
    } else {
      this.startIdling();
    }
  }

  /** An idle connection must not keep its last request in memory. @param {any} request */
  forgetOnceRead(request) {
    if ((isUntouched(request) && request.complete) || request.readableEnded) {
      this.incoming = null;
    } else {
      request.on('end', () => {
        if (this.incoming === request) this.incoming = null;
      });
    }
  }

  startIdling() {
    const { server, socket } = this;
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = server;
    const slack = keepAliveTimeoutBuffer >= 0 && keepAliveTimeoutBuffer < Infinity ? keepAliveTimeoutBuffer : 1000;
    const time = keepAliveTimeout > 0 && keepAliveTimeout < Infinity ? keepAliveTimeout + slack : 0;
    const isOnSocket = time > 0 && (!this.isTapped || socket.timeout > 0);
    if (this.idleTimer !== null && (isOnSocket || time !== this.idleTime)) {
      this.idleTimer.close();
      this.idleTimer = null;
    }
    if (isOnSocket) {
      this.isIdleTimeOnSocket = typeof socket.setTimeout === 'function';
      socket.setTimeout?.(time);
    } else if (this.idleTimer !== null) {
      this.idleTimer.refresh();
    } else if (time > 0 && !this.released) {
      // One timer that is left running is cheaper than setting and clearing the socket's for every request.
      this.idleTime = time;
      this.idleTimer = setTimeout(() => this.response === null && socket.emit('timeout'), time).unref();
    }
  }

  get isIdle() {
    return this.startedAt < 0 && this.isBetweenRequests && (this.response === null || this.response.finished);
  }

  /** @param {number} now */
  enforceDeadlines(now) {
    if (this.startedAt < 0 || this.isHeldBack) return;
    const { headersTimeout, requestTimeout } = this.server;
    const elapsed = now - this.startedAt;
    const isHeadLate = this.isBetweenRequests && headersTimeout > 0 && elapsed > headersTimeout;
    if (isHeadLate || (requestTimeout > 0 && elapsed > requestTimeout)) {
      this.startedAt = -1;
      this.fail(coded(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }

  drained() {
    this.catchUp();
    if (this.socket._httpMessage) emitDrain(this.socket._httpMessage);
  }

  timedOut() {
    const { incoming, socket } = this;
    const heard = [
      incoming !== null && !incoming.complete && incoming.emit('timeout', socket),
      socket._httpMessage?.emit('timeout', socket),
      this.server.emit('timeout', socket),
    ];
    if (!heard.some(Boolean)) socket.destroy();
  }

  /** @param {Error & {code?: string}} error */
  fail(error) {
    const { socket } = this;
    socket.removeListener('error', this.listeners.error);
    if (socket.listenerCount('error', ignore) === 0) socket.on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_FAULT[error.code ?? ''] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, 'latin1');
    }
    socket.destroy(error);
  }

  peerEnded() {
    this.hasPeerEnded = true;
    this.read(false);
  }

  finishReading() {
    this.hasPeerEnded = false;
    const step = wire.finish(this.handle);
    if ((step & KIND) === FAULT) {
      this.fail(this.fault());
      return;
    }
    if ((step & KIND) === END) this.endMessage(step);
    const last = this.waiting.at(-1)?.response ?? this.socket._httpMessage;
    if (this.server.httpAllowHalfOpen && last) last._last = true;
    else this.socket.end();
  }

  closed() {
    wire.abandonReports(this.handle, false);
    /** @type {{request: any, response: any}[]} */
    const exchanges = this.waiting.splice(0);
    if (this.request !== null) exchanges.unshift({ request: this.request, response: this.response });
    // A body may still be arriving after its response has gone.
    const unfinished = this.incoming?.complete === false ? this.incoming : null;
    this.release();
    for (const { request } of exchanges) {
      request.destroy(errors.reset('aborted'));
      signalAbort(request);
    }
    unfinished?.destroy(errors.reset('aborted'));
    for (const { response } of exchanges) emitClose(response);
  }

  release() {
    super.release();
    this.untap();
    this.idleTimer?.close();
    this.idleTimer = null;
    this.settings.connections.delete(this);
  }
}

/** @param {any} request @param {any} response */
function closeExchange(request, response) {
  emitClose(response);
  // By now it would have been read to its end and closed, with nobody watching.
  if (request._dumped && isUntouched(request)) request[kSpent] = true;
}

module.exports = { ServerConnection };
