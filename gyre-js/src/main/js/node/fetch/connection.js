'use strict';
// The connections of fetch. As in Node, `node:http` and its agents have no part in them.

const net = require('../net/index.js');
const { clearTimeout, setImmediate, setTimeout } = require('../timers/index.js');
const { advertisedIdleTime, tlsNameOf } = require('../http/fields.js');
const { BODY, END, FAULT, HAS_INPUT, HEAD, KEEPS_ALIVE, KIND, methodOrStatus } = require('../http/steps.js');
const { networkError, parseError, socketError } = require('./errors.js');

const wire = binding('node.http.Parser');
const context = binding('node.hooks.AsyncContext');

const CONNECT_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 300_000;
const IDLE_TIMEOUT_MS = 4_000;
/** A connection is given up this long before its server would close it. */
const IDLE_MARGIN_MS = 1_000;
const TCP_PROBE_DELAY_MS = 1_000;
const MAX_IDLE_PER_ORIGIN = 256;

/**
 * The exchange that has a connection.
 * @typedef {object} User
 * @property {string} method
 * @property {AsyncContextHandle} asyncContext
 * @property {Handle<'Report'> | undefined} report
 * @property {boolean} leavesConnectionUsable the whole request has been written, and did not ask for a close
 * @property {(status: number, reason: string, head: Handle<'MessageHead'>) => void} answered
 * @property {(chunk: Uint8Array) => boolean} received gives whether it has room for more
 * @property {(trailers: Handle<'MessageHead'> | undefined) => void} completed
 * @property {() => void} drained
 * @property {() => void} timedOut
 * @property {(error: unknown) => void} broken
 */

/** By origin, with the latest last. @type {Map<string, Connection[]>} */
const idle = new Map();

/** @param {any} url @param {string} hostHeader @returns {any} */
function openSocket(url, hostHeader) {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const options = { host, noDelay: true, keepAlive: true, keepAliveInitialDelay: TCP_PROBE_DELAY_MS };
  if (url.protocol !== 'https:') return net.connect({ ...options, port: Number(url.port || 80) });
  const servername = tlsNameOf(hostHeader, host);
  return require('../tls/index.js').connect({ ...options, port: Number(url.port || 443), servername });
}

class Connection {
  #origin;
  #parser = wire.create(false, wire.maxHeaderSize, 0);
  /** @type {User | undefined} */
  #user;
  /** Whether the message that is arriving is the answer, and not an interim one. */
  #isAnswering = false;
  /** How long it may wait for another request after this one. */
  #idleTime = 0;
  #isPaused = false;
  /** Whether bytes go straight to the parser, past the socket's stream. */
  #isTapped = false;
  #isOpen = true;

  /** @param {string} origin @param {any} socket */
  constructor(origin, socket) {
    this.#origin = origin;
    this.socket = socket;
    const giveUp = () => this.#lose(networkError('ConnectTimeoutError', 'CONNECT_TIMEOUT', 'Connect Timeout Error'));
    const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref();
    socket.once(socket.encrypted ? 'secureConnect' : 'connect', () => {
      clearTimeout(timer);
      this.#isTapped = wire.tap(this.#parser, socket._handle, () => this.#read());
    });
    socket.setTimeout(SILENCE_TIMEOUT_MS);
    socket.on('data', (/** @type {Uint8Array} */ bytes) => {
      wire.feed(this.#parser, bytes);
      this.#read();
    });
    socket.on('drain', () => this.#user?.drained());
    socket.on('timeout', () => this.#timedOut());
    socket.on('error', (/** @type {unknown} */ error) => this.#lose(error));
    socket.on('end', () => this.#peerEnded());
    socket.on('close', () => {
      clearTimeout(timer);
      this.#leavePool();
      this.#hungUp();
    });
  }

  /** An idle connection to the URL's origin, or else a new one. @param {import('./filter.js').Outgoing} outgoing
   * @param {User} user */
  static for({ url, lines }, user) {
    const hostHeader = lines[0][1];
    // A filter may ask one address for several hosts, each with its own certificate.
    const origin = hostHeader === url.host ? url.origin : `${url.origin} ${hostHeader}`;
    const waiting = idle.get(origin);
    let connection = waiting?.pop();
    while (connection && !connection.#isOpen) connection = waiting?.pop();
    connection ??= new Connection(origin, openSocket(url, hostHeader));
    connection.#user = user;
    connection.socket.ref();
    if (user.report) wire.awaitReplyTo(connection.#parser, user.report);
    return connection;
  }

  resume() {
    if (this.#isPaused) this.#setPaused(false);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    if (this.#isTapped) wire.setFlowing(this.#parser, !isPaused);
    else if (isPaused) this.socket.pause();
    else this.socket.resume();
  }

  /** Its user hears nothing more. */
  close() {
    this.#user = undefined;
    this.#isOpen = false;
    this.socket.destroy();
  }

  #read() {
    const user = this.#user;
    // A response that nothing asked for would be taken for the answer to the next request.
    if (!user) return this.close();
    // A socket's events carry the context of the request that opened it.
    const outer = context.swap(user.asyncContext);
    try {
      while (this.#user === user && this.#take(wire.next(this.#parser), user));
    } finally {
      context.swap(outer);
    }
  }

  /** Returns whether there may be more. @param {number} step @param {User} user */
  #take(step, user) {
    const kind = step & KIND;
    if (kind === HEAD) this.#begin(step, user);
    else if (kind === BODY) this.#pass(wire.body(this.#parser), user);
    else if (kind === END) this.#end(step, user);
    else if (kind === FAULT) this.#lose(parseError(wire.fault(this.#parser)));
    else return false;
    return true;
  }

  /** @param {number} step @param {User} user */
  #begin(step, user) {
    const status = methodOrStatus(step);
    if (status <= 101) return this.#lose(socketError(status === 101 ? 'bad upgrade' : 'bad response'));
    this.#isAnswering = status >= 200;
    if (!this.#isAnswering) return;
    const head = wire.head(this.#parser);
    const keepsAlive = user.method === 'HEAD' ? wire.skipBody(this.#parser) : step & KEEPS_ALIVE;
    const safeTime = keepsAlive ? advertisedIdleTime(wire.field(head, 'keep-alive')) - IDLE_MARGIN_MS : 0;
    this.#idleTime = Math.min(IDLE_TIMEOUT_MS, safeTime);
    user.answered(status, wire.text(this.#parser), head);
  }

  /** @param {Uint8Array} chunk @param {User} user */
  #pass(chunk, user) {
    if (!user.received(chunk)) this.#setPaused(true);
  }

  /** @param {number} step @param {User} user */
  #end(step, user) {
    if (!this.#isAnswering) return;
    this.#isAnswering = false;
    const isClean = !(step & HAS_INPUT) && user.leavesConnectionUsable && this.socket.writableLength === 0;
    if (isClean && this.#idleTime > 0) this.#rest();
    else this.close();
    user.completed(wire.trailers(this.#parser));
  }

  #rest() {
    this.#user = undefined;
    this.resume();
    this.socket.unref();
    if (this.socket.timeout !== this.#idleTime) this.socket.setTimeout(this.#idleTime);
    // Some servers close after a reply without saying so. A turn's rest lets that be seen.
    setImmediate(Connection.#joinPool, this);
  }

  /** @param {Connection} connection */
  static #joinPool(connection) {
    if (!connection.#isOpen) return;
    const waiting = idle.get(connection.#origin);
    if (!waiting) idle.set(connection.#origin, [connection]);
    else if (waiting.length < MAX_IDLE_PER_ORIGIN) waiting.push(connection);
    else connection.close();
  }

  #leavePool() {
    const others = idle.get(this.#origin)?.filter((connection) => connection !== this);
    if (others?.length) idle.set(this.#origin, others);
    else idle.delete(this.#origin);
  }

  /** The idle time stays on the socket from one request to the next, which is cheaper than to change it for each. */
  #timedOut() {
    if (!this.#user) this.close();
    else if (this.socket.timeout === SILENCE_TIMEOUT_MS) this.#user.timedOut();
    else this.socket.setTimeout(SILENCE_TIMEOUT_MS);
  }

  #peerEnded() {
    // Some bodies end only with their connection.
    const step = wire.finish(this.#parser);
    if (this.#user && (step & KIND) === END) this.#end(step, this.#user);
    else this.#hungUp();
  }

  #hungUp() {
    if (this.#user) this.#lose(socketError('other side closed'));
    else this.close();
  }

  /** @param {unknown} error */
  #lose(error) {
    const user = this.#user;
    this.close();
    user?.broken(error);
  }
}

module.exports = { Connection };
