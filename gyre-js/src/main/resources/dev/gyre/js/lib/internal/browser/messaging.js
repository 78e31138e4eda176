'use strict';
// Ports and posted messages. Each message is a task of its own.

const { EventTarget, defineHandlers, fireFromTask } = require('./events.js');
const { INTERNAL, checkInternal, tagAll } = require('./idl.js');
const events = require('./event-types.js');
const clone = require('../web/messaging/clone.js');

const loop = binding('browser.Loop');
const native = binding('node.messaging.Messaging');

/** @typedef {{data: any, ports: readonly MessagePort[]}} Contents */

/** Told of each message to a port that may be on another thread. @type {Set<() => void>} */
const remoteWatchers = new Set();

/** @param {any} argument a list, or options that hold one @returns {any[]} */
const transferListOf = (argument) => clone.listOf(argument) ?? [...(argument?.transfer ?? [])];

/** @param {unknown} value @param {unknown} [transfer] */
function pack(value, transfer = undefined) {
  const list = transferListOf(transfer);
  if (list.some((item) => `${item?.[Symbol.toStringTag]}`.endsWith('Stream'))) {
    throw require('../errors.js').unsupported('Transferring a stream from a page');
  }
  const message = clone.pack(value, list);
  for (const item of list) if (item instanceof MessagePort) item.$part();
  return message;
}

/** @param {unknown} message @returns {Contents} */
function unpack(message) {
  const mailboxes = native.mailboxesOf(message) ?? [];
  const ports = mailboxes.map((/** @type {unknown} */ mailbox) => new MessagePort(INTERNAL, mailbox));
  return { data: clone.unpack(message, ports), ports: Object.freeze(ports) };
}

/** Call it in the message's task. @param {unknown} target @param {unknown} message @param {object} [init] */
function deliver(target, message, init = undefined) {
  fireMessage(target, unpack(message), init);
}

/** @param {unknown} target @param {Contents} contents @param {object} [init] */
function fireMessage(target, { data, ports }, init = undefined) {
  const event = new events.MessageEvent('message', { ...init, ports });
  // The constructor would turn a posted `undefined` into null.
  event.$fields.data = data;
  fireFromTask(target, event);
}

class MessagePort extends EventTarget {
  /** @param {symbol} key @param {unknown} mailbox */
  constructor(key, mailbox) {
    checkInternal(key);
    super();
    /**
     * The other end, while it is on this thread. A message's task is then queued as it is posted.
     *
     * @type {MessagePort | null}
     */
    this.$peer = null;
    this.$isStarted = false;
    this.$isClosed = false;
    /** Messages from that end that came before `start`. */
    this.$early = 0;
    const arrived = (/** @type {unknown} */ message) => loop.queuePortTask(() => this.$deliver(message));
    const arrivedUnpacked = (/** @type {unknown} */ data) =>
      loop.queuePortTask(() => this.$isClosed || fireMessage(this, { data, ports: Object.freeze([]) }));
    this.$handle = native.open(mailbox, arrivedUnpacked, arrived, () => {});
    clone.portHandles.set(this, this.$handle);
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer = undefined) {
    const list = transferListOf(transfer);
    if (list.includes(this)) throw clone.cloneError('A port cannot be transferred through itself.');
    native.post(this.$handle, pack(value, list));
    if (this.$peer) this.$peer.$expect();
    else for (const watcher of remoteWatchers) watcher();
  }

  start() {
    if (this.$isStarted) return;
    this.$isStarted = true;
    if (!this.$peer) native.setStarted(this.$handle, true);
    else for (; this.$early > 0; this.$early--) this.$expect();
  }

  close() {
    this.$isClosed = true;
    native.close(this.$handle);
  }

  $expect() {
    if (this.$isStarted) loop.queuePortTask(() => this.$takeNext());
    else this.$early++;
  }

  $takeNext() {
    // Once the ends have parted, messages come through `arrived`, and taking one here could overtake those.
    if (this.$peer) this.$deliver(native.take(this.$handle));
  }

  /** @param {unknown} message */
  $deliver(message) {
    if (message !== undefined && !this.$isClosed) deliver(this, message);
  }

  /** This end has been transferred. */
  $part() {
    const peer = this.$peer;
    if (!peer) return;
    this.$peer = peer.$peer = null;
    native.setStarted(peer.$handle, peer.$isStarted);
  }

  /** @param {string} type */
  $handlerSet(type) {
    if (type === 'message') this.start();
  }
}
defineHandlers(MessagePort.prototype, 'message messageerror');

class MessageChannel {
  #ports;

  constructor() {
    const [first, second] = native.pair().map((/** @type {unknown} */ end) => new MessagePort(INTERNAL, end));
    first.$peer = second;
    second.$peer = first;
    this.#ports = [first, second];
  }

  get port1() {
    return this.#ports[0];
  }
  get port2() {
    return this.#ports[1];
  }
}

/** @param {unknown} value @param {any} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw new TypeError('structuredClone: 1 argument required, but 0 found.');
  return unpack(pack(value, options?.transfer)).data;
}

/** The window's own. @param {unknown} value @param {any} [target] an origin, or options @param {unknown} [transfer] */
function postMessage(value, target = undefined, transfer = undefined) {
  const { origin } = require('./site.js');
  const hasOptions = typeof target === 'object';
  const wanted = `${(hasOptions ? target?.targetOrigin : target) ?? '/'}`;
  const isForUs = wanted === '*' || wanted === '/' || originOf(wanted) === origin;
  const message = pack(value, hasOptions ? target : transfer);
  if (isForUs) loop.queueWindowMessage(() => deliver(globalThis, message, { origin, source: globalThis }));
}

/** @param {string} text */
function originOf(text) {
  const url = require('../web/url.js').URL.parse(text);
  if (!url) throw require('./idl.js').exception(`'${text}' is not a valid target origin.`, 'SyntaxError');
  return url.origin;
}

tagAll({ MessageChannel, MessagePort });

module.exports = { MessageChannel, MessagePort, deliver, pack, postMessage, remoteWatchers, structuredClone, unpack };
