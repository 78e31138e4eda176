'use strict';
// The connection under a `WebSocket`. It opens as a fetch does, so the same grant and filter apply.

const { Buffer } = require('../buffer/index.js');
const { clearTimeout, setTimeout } = require('../timers/index.js');
const random = require('../../base/random.js');
const { admitted, targetOf } = require('./filter.js');

const frames = binding('web.socket.Frames');
const hashes = binding('web.crypto.Crypto');

const [FAULT, TEXT, BINARY, CLOSE, PING, PONG] = [0, 1, 2, 8, 9, 10];
const NO_STATUS = 1005;
const MAX_MESSAGE_BYTES = 128 << 20;
/** How long a server may take to finish closing. */
const CLOSING_MS = 30_000;
const HANDSHAKE_MS = 300_000;
const ACCEPT_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';

/**
 * @typedef {object} Listener
 * @property {(protocol: string) => void} opened
 * @property {(data: string | Uint8Array<ArrayBuffer>) => void} received
 * @property {() => void} closing
 * @property {(ending: {code: number, reason: string} | undefined, error: unknown) => void} closed
 * @property {((resume: () => void) => void) | undefined} catchUp calls back once it has dealt with all that it was told
 */

/** Why a reply does not open the connection, if it does not.
 * @param {Record<string, string>} headers @param {string} key @param {string[]} protocols */
function refusalOf(headers, key, protocols) {
  const accept = hashes.hash(undefined, 'SHA1', Buffer.from(key + ACCEPT_SUFFIX)).toString('base64');
  const protocol = headers['sec-websocket-protocol'];
  if (headers.upgrade?.toLowerCase() !== 'websocket') return 'The server did not upgrade to "websocket".';
  if (headers['sec-websocket-accept'] !== accept) return 'The Sec-WebSocket-Accept header is wrong.';
  if (headers['sec-websocket-extensions']) return 'The server chose an extension that was not offered.';
  if (protocol === undefined ? protocols.length > 0 : !protocols.includes(protocol)) {
    return 'The server did not choose one of the protocols that were offered.';
  }
  return undefined;
}

/** @param {import('./filter.js').Outgoing} outgoing @returns {any} a `ClientRequest` */
function openRequest({ url, method, lines }) {
  /** @type {any} */
  const client = url.protocol === 'https:' ? require('../https.js') : require('../http/index.js');
  return client.request({
    agent: new client.Agent({ keepAlive: true }),
    hostname: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port || undefined,
    path: targetOf(url),
    method,
    headers: Object.fromEntries(lines),
    timeout: HANDSHAKE_MS,
  });
}

class Connection {
  #listener;
  #codec = frames.open(MAX_MESSAGE_BYTES);
  /** The request, and then its socket. @type {any} */
  #carrier;
  /** @type {{code: number, reason: string} | undefined} */
  #ending;
  /** @type {unknown} */
  #error;
  #hasSentClose = false;
  #isOver = false;
  /** Only the latest ping needs an answer, so a server that never reads cannot fill the memory. @type {unknown} */
  #unansweredPing;
  /** @type {any} */
  #closingTimer;

  /**
   * @param {any} url an HTTP one
   * @param {string[]} protocols
   * @param {object} extraHeaders
   * @param {Listener} listener
   */
  constructor(url, protocols, extraHeaders, listener) {
    this.#listener = listener;
    const key = Buffer.from(random.fill(new Uint8Array(16))).toString('base64');
    const headers = {
      ...extraHeaders,
      host: url.host,
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-key': key,
      'sec-websocket-version': '13',
      ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
    };
    try {
      this.#carrier = openRequest(admitted({ url, method: 'GET', lines: Object.entries(headers) }));
    } catch (error) {
      setTimeout(() => this.#finish(), 0);
      this.#error = error;
      return;
    }
    const request = this.#carrier;
    request.on('error', (/** @type {unknown} */ error) => (this.#error ??= error));
    request.on('timeout', () => this.fail('The server did not answer the handshake.'));
    request.on('response', (/** @type {any} */ reply) =>
      this.fail(`The server answered with status ${reply.statusCode}, not 101.`),
    );
    request.on('close', () => this.#carrier === request && this.#finish());
    request.on('upgrade', (/** @type {any} */ reply, /** @type {any} */ socket, /** @type {Uint8Array} */ head) => {
      this.#adopt(socket, head);
      const refusal = refusalOf(reply.headers, key, protocols);
      if (refusal) return this.fail(refusal);
      // As a job, so that whoever awaits `open` can listen before the first message comes.
      return void Promise.resolve().then(() => this.#start(reply.headers['sec-websocket-protocol'] ?? ''));
    });
    request.end();
  }

  /** @param {any} socket @param {Uint8Array} head */
  #adopt(socket, head) {
    this.#carrier = socket;
    socket.setTimeout(0);
    socket.on('error', (/** @type {unknown} */ error) => this.#ending || (this.#error ??= error));
    socket.on('close', () => this.#finish());
    socket.on('drain', () => this.#answerPing());
    if (head.length > 0) socket.unshift(head);
  }

  /** @param {string} protocol */
  #start(protocol) {
    if (this.#error) return;
    const socket = this.#carrier;
    this.#listener.opened(protocol);
    socket.on('data', (/** @type {Uint8Array} */ bytes) => {
      const events = this.#ending || this.#error ? [] : frames.decode(this.#codec, bytes);
      for (let index = 0; index < events.length && !this.#ending; index += 2)
        this.#receive(events[index], events[index + 1]);
      if (events.length === 0 || !this.#listener.catchUp) return;
      socket.pause();
      this.#listener.catchUp(() => socket.resume());
    });
  }

  /** @param {number} opcode @param {any} value */
  #receive(opcode, value) {
    if (opcode === TEXT || opcode === BINARY) {
      this.#listener.received(value);
    } else if (opcode === PING) {
      this.#unansweredPing = value;
      if (!this.#carrier.writableNeedDrain) this.#answerPing();
    } else if (opcode === FAULT) {
      this.close(value[0], new Uint8Array(0));
      this.#error ??= new Error(value[1]);
      this.#carrier.destroySoon();
    } else {
      this.#ending = {
        code: value.length === 0 ? NO_STATUS : value.readUInt16BE(0),
        reason: value.toString('utf8', 2),
      };
      this.#listener.closing();
      this.close(value.length === 0 ? undefined : this.#ending.code, new Uint8Array(0));
      this.#carrier.end();
    }
  }

  #answerPing() {
    if (this.#unansweredPing) this.#write(PONG, this.#unansweredPing);
    this.#unansweredPing = undefined;
  }

  /** @param {number} opcode @param {any} payload @param {(error?: unknown) => void} [done] */
  #write(opcode, payload, done) {
    if (!this.#hasSentClose && this.#carrier.writable)
      this.#carrier.write(frames.encode(this.#codec, opcode, payload), done);
  }

  /** @param {boolean} isText @param {Uint8Array} payload @param {(error?: unknown) => void} done */
  send(isText, payload, done) {
    this.#write(isText ? TEXT : BINARY, payload, done);
  }

  /** @param {number | undefined} code @param {Uint8Array} reason */
  close(code, reason) {
    if (this.#hasSentClose || this.#isOver) return;
    this.#write(CLOSE, new Uint8Array(code === undefined ? [] : [code >> 8, code, ...reason]));
    this.#hasSentClose = true;
    this.#closingTimer = setTimeout(() => this.#carrier.destroy(), CLOSING_MS).unref();
  }

  /** @param {string} why */
  fail(why) {
    this.#error ??= new Error(why);
    this.#carrier?.destroy();
  }

  #finish() {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#closingTimer);
    this.#listener.closed(this.#ending, this.#error);
  }
}

module.exports = { Connection };
