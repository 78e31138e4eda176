'use strict';

const { coded, invalidThis, missingArgs } = require('../../errors.js');
const { Event } = require('../event-target.js');
const { inspectAs, isObject } = require('../idl.js');
const { cloneError, listOf, pack, portHandles, portsOf, postPlain, unpack } = require('./clone.js');
const { messageEvent, MessageEvent } = require('./event.js');
const { PortEvents, defineHandler, deliverBare } = require('./port-events.js');

const native = binding('node.messaging.Messaging');

/** @param {object} port */
function handleOf(port) {
  const handle = portHandles.get(port);
  if (handle === undefined) throw invalidThis('MessagePort');
  return handle;
}

/** The second argument of `postMessage` is a list, or options that hold one. @param {any} argument */
function transferListOf(argument) {
  if (argument === undefined || argument === null) return undefined;
  /** @param {string} name */
  const notIterable = (name) =>
    coded(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  if (!isObject(argument)) throw notIterable('transferList');
  const list = listOf(argument) ?? (argument.transfer === undefined ? [] : listOf(argument.transfer));
  if (!list) throw notIterable('options.transfer');
  return list;
}

/** @param {any} target @param {unknown} value @param {readonly object[]} [ports] */
function dispatchValue(target, value, ports) {
  if (!deliverBare(target, value)) target.dispatchEvent(messageEvent(value, ports ?? []));
}

/** @param {any} target @param {unknown} message */
function dispatchMessage(target, message) {
  const ports = portsOf(message);
  let value;
  try {
    value = unpack(message, ports);
  } catch (error) {
    return void target.dispatchEvent(new MessageEvent('messageerror', { data: error }));
  }
  return dispatchValue(target, value, ports);
}

/** Has a mailbox's messages go to a port's or a channel's listeners, and gives the Java port.
 * @param {unknown} mailbox @param {object} target @param {() => void} onClose */
function connect(mailbox, target, onClose) {
  const onValue = (/** @type {unknown} */ value) => dispatchValue(target, value);
  return native.open(mailbox, onValue, (/** @type {unknown} */ message) => dispatchMessage(target, message), onClose);
}

/** The class behind `MessagePort`, whose own constructor only throws. */
class Port extends PortEvents {
  /** As in `portHandles`, but quicker to reach. */
  #handle;

  /** @param {unknown} mailbox */
  constructor(mailbox) {
    super((isListening) => {
      native.setStarted(handleOf(this), isListening);
      native.setRef(handleOf(this), isListening);
    });
    this.#handle = connect(mailbox, this, () => this.dispatchEvent(new Event('close')));
    portHandles.set(this, this.#handle);
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer = undefined) {
    const handle = isObject(this) && #handle in this ? this.#handle : handleOf(this);
    if (arguments.length === 0) throw missingArgs('value');
    if (transfer === undefined) return void postPlain(handle, value);
    const list = transferListOf(transfer);
    if (list?.includes(this) && native.isOpen(handle)) throw cloneError('Transfer list contains source port');
    native.post(handle, pack(value, list));
  }

  start() {
    native.setStarted(handleOf(this), true);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    native.close(handleOf(this));
  }

  ref() {
    native.setRef(handleOf(this), true);
  }

  unref() {
    native.setRef(handleOf(this), false);
  }

  /** @returns {boolean} */
  hasRef() {
    return native.hasRef(handleOf(this));
  }
}

function MessagePort() {
  throw coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}
MessagePort.prototype = Object.defineProperty(Port.prototype, 'constructor', { value: MessagePort });
defineHandler(Port.prototype, 'message');
defineHandler(Port.prototype, 'messageerror');
inspectAs(MessagePort, (port) => ({ active: native.isOpen(handleOf(port)), refed: port.hasRef() }));

/** Takes charge of a mailbox on this thread. @param {unknown} mailbox */
const openPort = (mailbox) => new Port(mailbox);

/** @this {{port1: Port, port2: Port}} */
function MessageChannel() {
  if (!new.target) throw coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  [this.port1, this.port2] = native.pair().map(openPort);
}

module.exports = { MessageChannel, MessagePort, connect, openPort };
