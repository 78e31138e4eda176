'use strict';
// One HTTP exchange of a fetch.

const { Buffer } = require('../buffer/index.js');
const { nextTick } = require('../../base/microtask.js');
const { HeaderList } = require('../../web/fetch/headers.js');
const { CHUNKED, HAS_BODY, KEEP_ALIVE, LAST, MAY_CHUNK, SELF_DELIMITING } = require('../http/head-flags.js');
const { Connection } = require('./connection.js');
const { Download } = require('./download.js');
const { invalidHeader, lengthMismatch, networkError } = require('./errors.js');
const { admitted, targetOf } = require('./filter.js');
const { outgoingHeaders } = require('./outgoing-headers.js');
const { startTracing } = require('./tracing.js');

const wire = binding('node.http.Parser');
const writer = binding('node.http.Writer');
const context = binding('node.hooks.AsyncContext');

/** @typedef {import('../../web/fetch/request.js').RequestState} RequestState */
/** @typedef {import('../../web/fetch/fetching.js').Reply} Reply */
/** @typedef {import('./filter.js').Outgoing} Outgoing */

const NOTHING = new Uint8Array(0);

/** Tells the loop's observers, which may add headers. @param {Outgoing} outgoing @param {string} path */
function startReport({ url, method, lines }, path) {
  const isSecure = url.protocol === 'https:';
  const report = wire.reportOutgoing(method, `${url.hostname}:${url.port || (isSecure ? 443 : 80)}`, path, isSecure);
  if (report === undefined) return undefined;
  for (const [name, value] of Object.entries(wire.addedHeaders(report))) {
    if (!lines.some(([given]) => given.toLowerCase() === name.toLowerCase())) lines.push([name, value]);
  }
  return report;
}

/** @param {Outgoing} outgoing @param {string} path */
function startHead({ method, lines }, path) {
  const head = writer.startRequest(method, path);
  for (let index = 0; index < lines.length; index++) {
    if (!writer.add(head, lines[index][0], lines[index][1], false)) throw invalidHeader(lines[index][0]);
  }
  return head;
}

class Exchange {
  /** @type {PromiseWithResolvers<Reply>} */
  #answer = Promise.withResolvers();
  /** Until the response has all arrived, or never will. @type {InstanceType<typeof Connection> | undefined} */
  #connection;
  /** Until it is written. @type {Handle<'HeadWriter'> | undefined} */
  #head;
  #flags = 0;
  #tracing;
  #status = 0;
  /** @type {InstanceType<typeof Download> | undefined} */
  #download;
  /** Takes the body as it was sent. @type {import('./download.js').Sink | undefined} */
  #sink;
  /** The body of the request, while it is being sent. @type {import('../../web/fetch/body.js').Feed | undefined} */
  #upload;
  /** @type {(() => void) | undefined} */
  #resumeUpload;
  reply = this.#answer.promise;
  asyncContext = context.current();
  leavesConnectionUsable = false;

  /** @param {RequestState} request */
  constructor(request) {
    const { url, method, body } = request;
    const outgoing = admitted({ url, method, lines: outgoingHeaders(request) });
    const path = targetOf(outgoing.url);
    this.method = outgoing.method;
    this.#tracing = startTracing(outgoing, path);
    this.report = wire.isObserved() ? startReport(outgoing, path) : undefined;
    try {
      this.#head = startHead(outgoing, path);
      const flags = KEEP_ALIVE | SELF_DELIMITING | (body ? HAS_BODY | MAY_CHUNK : 0);
      this.#flags = writer.finish(this.#head, flags, body?.length ?? -1, -1, 0);
      this.#connection = Connection.for(outgoing, this);
    } catch (error) {
      this.#endUnfinished(error, 0);
      throw error;
    }
    this.#upload = body?.take();
    // A request that is aborted at once is never sent.
    nextTick(Exchange.#start, this, body?.parts);
  }

  /** @param {Exchange} exchange @param {Uint8Array[] | undefined} parts */
  static #start(exchange, parts) {
    const upload = exchange.#upload;
    if (!exchange.#connection) return;
    if (!upload) exchange.#write(NOTHING, true);
    else if (parts?.length === 1) exchange.#write(parts[0], true);
    else exchange.#stream(upload).catch((error) => exchange.broken(error));
  }

  /** Gives whether there is room for more. @param {Uint8Array} bytes @param {boolean} isLast @returns {boolean} */
  #write(bytes, isLast) {
    const head = this.#head;
    const socket = this.#connection?.socket;
    this.#head = undefined;
    if (head) this.#tracing?.sendingHead(writer.text(head), socket);
    const hasRoom = socket.write(writer.join(head, bytes, (this.#flags & CHUNKED) !== 0, isLast));
    if (isLast) {
      this.#upload = undefined;
      this.leavesConnectionUsable = !(this.#flags & LAST);
      this.#tracing?.sentBody();
    }
    return hasRoom;
  }

  /** @param {import('../../web/fetch/body.js').Feed} feed */
  async #stream(feed) {
    const declared = this.#head ? writer.declaredLength(this.#head) : -1;
    let remaining = declared < 0 ? NaN : declared;
    for (let chunk; (chunk = await feed.next()) !== null && this.#upload;) {
      remaining -= chunk.length;
      if (remaining < 0) throw lengthMismatch();
      if (!this.#write(chunk, false)) await new Promise((resolve) => (this.#resumeUpload = () => resolve(undefined)));
    }
    if (!this.#upload) return;
    if (remaining > 0) throw lengthMismatch();
    this.#write(NOTHING, true);
  }

  /** @param {unknown} reason */
  #stopUpload(reason) {
    this.#upload?.cancel(reason);
    this.#upload = undefined;
    this.drained();
  }

  drained() {
    this.#resumeUpload?.();
  }

  /** @param {number} status @param {string} reason @param {Handle<'MessageHead'>} head */
  answered(status, reason, head) {
    const statusText = /[\x80-\xff]/.test(reason) ? Buffer.from(reason, 'latin1').toString() : reason;
    this.#status = status;
    this.#tracing?.answered(status, statusText, head);
    const content = new Download(this);
    const coding = this.method === 'HEAD' ? undefined : wire.field(head, 'content-encoding');
    try {
      this.#sink = coding ? require('./content-coding.js').decodeInto(content, coding, this) : content;
    } catch (error) {
      return this.fail(error);
    }
    this.#download = content;
    const headers = new HeaderList(() => wire.fields(head, 0));
    this.#answer.resolve({ status, statusText, headers, content });
  }

  /** @param {Uint8Array} chunk */
  received(chunk) {
    return Boolean(this.#sink?.push(chunk));
  }

  /** @param {Handle<'MessageHead'> | undefined} trailers */
  completed(trailers) {
    this.#connection = undefined;
    // A server that has answered in full reads no more of the request.
    this.#stopUpload(undefined);
    if (this.report) wire.endReport(this.report, this.#status);
    this.#tracing?.completed(trailers);
    this.#sink?.push(null);
  }

  resume() {
    this.#connection?.resume();
  }

  /** Nobody wants the rest. A program that hangs up on a body has still had its answer. @param {unknown} reason */
  abandon(reason) {
    if (!this.#connection) return;
    this.#connection.close();
    this.#endUnfinished(reason, this.#status);
  }

  /** @param {unknown} reason @param {number} status as observers are told it */
  #endUnfinished(reason, status) {
    this.#connection = undefined;
    this.#stopUpload(reason);
    if (this.report) wire.endReport(this.report, status);
    this.#tracing?.failed(reason ?? networkError('AbortError', 'ABORTED', 'Request aborted'));
  }

  timedOut() {
    if (!this.#download) this.fail(networkError('HeadersTimeoutError', 'HEADERS_TIMEOUT', 'Headers Timeout Error'));
    else if (!this.#download.isFull)
      this.broken(networkError('BodyTimeoutError', 'BODY_TIMEOUT', 'Body Timeout Error'));
  }

  /** @param {unknown} cause */
  broken(cause) {
    this.#status = 0;
    this.abandon(cause);
    this.fail(this.#download ? new TypeError('terminated', { cause }) : cause);
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#answer.reject(reason);
    this.abandon(reason);
    this.#download?.fail(reason);
  }
}

/** @param {RequestState} request @returns {import('../../web/fetch/fetching.js').Attempt} */
const send = (request) => new Exchange(request);

/** @param {ConstructorParameters<typeof import('./websocket.js').Connection>} values */
const connectWebSocket = (...values) => new (require('./websocket.js').Connection)(...values);

module.exports = { connectWebSocket, send };
