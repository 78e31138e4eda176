'use strict';

const { Event } = require('../event-target.js');
const { exposeInterface, requireArguments, webProfile } = require('../idl/index.js');

/** @param {unknown} value */
const shown = (value) => require('../../base/inspect/index.js').inspect(value);

/** @param {any} value @param {string} name */
function checkPort(value, name) {
  if (require('./clone.js').portHandles.has(value)) return value;
  throw new TypeError(
    `MessageEvent constructor: Expected ${name} ("${shown(value)}") to be an instance of MessagePort.`,
  );
}

/** @param {any} ports */
function checkPorts(ports) {
  if (typeof ports?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${shown(ports)}) is not iterable.`);
  }
  return [...ports].map((port, index) => checkPort(port, `eventInitDict.ports[${index}]`));
}

class MessageEvent extends Event {
  #data;
  #origin;
  #lastEventId;
  #source;
  /** @type {readonly object[]} */
  #ports;

  /** @param {string} type @param {any} [init] */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'MessageEvent constructor');
    super(type, init ?? undefined);
    const { data = null, origin = '', lastEventId = '', source = null, ports } = init ?? {};
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source =
      source === null || source === webProfile().globalTarget ? source : checkPort(source, 'eventInitDict.source');
    this.#ports = ports === undefined ? [] : checkPorts(ports);
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    return Object.freeze(this.#ports);
  }

  /**
   * A posted `undefined` stays so, where the constructor would make it null.
   *
   * @param {unknown} data
   * @param {readonly object[]} ports
   * @param {{origin: string, source: unknown}} [sender]
   */
  static #arrived(data, ports, sender = undefined) {
    const event = new MessageEvent('message', sender);
    event.#data = data;
    event.#ports = ports;
    return event;
  }

  static {
    exports.messageEvent = MessageEvent.#arrived;
  }
}
exposeInterface(MessageEvent);

exports.MessageEvent = MessageEvent;
