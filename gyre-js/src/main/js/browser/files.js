'use strict';
// The files of an input, and the reading of a blob by events.

const { EventTarget, defineHandlers } = require('../web/event-target.js');
const { checkInternal, exception, exposeInterface, joinBytes } = require('../web/idl/index.js');
const { partsOf } = require('../web/blob.js');
const { fire } = require('./events.js');
const events = require('./event-types.js');

const loop = binding('browser.Loop');

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };

/** Gives a list its numbered properties. @param {object} list @param {unknown[]} items */
function setItems(list, items) {
  for (let index = items.length; Object.hasOwn(list, index); index++) Reflect.deleteProperty(list, index);
  items.forEach((value, index) => Object.defineProperty(list, index, { value, enumerable: true, configurable: true }));
}

/** A page has no file chooser, so only a `DataTransfer` fills one. Test tools put their lists on this prototype. */
class FileList {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    checkInternal(key);
  }

  get length() {
    let length = 0;
    while (Object.hasOwn(this, length)) length++;
    return length;
  }
  item(/** @type {number} */ index) {
    return Reflect.get(this, index >>> 0) ?? null;
  }
}
Object.assign(FileList.prototype, { [Symbol.iterator]: Array.prototype.values });

/** @param {'BASE64' | 'LATIN1'} encoding @param {Uint8Array} bytes */
const decodeAs = (encoding, bytes) =>
  binding('web.buffer.Buffer').decode(require('../base/bytes/encodings.js')[encoding], bytes);

class FileReader extends EventTarget {
  #state = STATES.EMPTY;
  /** @type {unknown} */
  #result = null;
  /** @type {unknown} */
  #error = null;
  /** @type {unknown} */
  #reading;

  get readyState() {
    return this.#state;
  }
  get result() {
    return this.#result;
  }
  get error() {
    return this.#error;
  }
  readAsArrayBuffer(/** @type {unknown} */ blob) {
    this.#read(blob, (bytes) => bytes.buffer);
  }
  readAsBinaryString(/** @type {unknown} */ blob) {
    this.#read(blob, (bytes) => decodeAs('LATIN1', bytes));
  }
  readAsDataURL(/** @type {any} */ blob) {
    this.#read(blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${decodeAs('BASE64', bytes)}`);
  }
  readAsText(/** @type {unknown} */ blob, encoding = 'utf-8') {
    const decoder = new (require('../web/encoding/index.js').TextDecoder)(encoding);
    this.#read(blob, (bytes) => decoder.decode(bytes));
  }

  abort() {
    if (this.#state !== STATES.LOADING) return;
    this.#reading = undefined;
    this.#error = exception('The read was aborted.', 'AbortError');
    this.#end('abort', 0, false);
  }

  /** @param {unknown} blob @param {(bytes: Uint8Array) => unknown} convert */
  #read(blob, convert) {
    const parts = partsOf(blob);
    if (!parts) throw new TypeError("FileReader: the argument is not of type 'Blob'.");
    if (this.#state === STATES.LOADING) throw exception('The reader is busy.', 'InvalidStateError');
    const bytes = (this.#reading = joinBytes(parts));
    this.#state = STATES.LOADING;
    this.#result = this.#error = null;
    const steps = [
      () => this.#tell('loadstart', 0, bytes.length, true),
      () => bytes.length > 0 && this.#tell('progress', bytes.length, bytes.length, true),
      () => {
        this.#result = convert(bytes);
        this.#end('load', bytes.length, true);
      },
    ];
    loop.queueTask(() => {
      for (const step of steps) loop.queueTask(() => this.#reading === bytes && step());
    });
  }

  /** @param {string} type @param {number} size @param {boolean} checkpoints */
  #end(type, size, checkpoints) {
    this.#state = STATES.DONE;
    this.#tell(type, size, size, checkpoints);
    if (this.#state === STATES.DONE) this.#tell('loadend', size, size, checkpoints);
  }

  /** @param {string} type @param {number} loaded @param {number} total @param {boolean} checkpoints */
  #tell(type, loaded, total, checkpoints) {
    fire(this, new events.ProgressEvent(type, { lengthComputable: true, loaded, total }), checkpoints);
  }
}

[FileList, FileReader].forEach(exposeInterface);
for (const holder of [FileReader, FileReader.prototype]) Object.assign(holder, STATES);
defineHandlers(FileReader.prototype, 'loadstart progress load abort error loadend');

module.exports = { FileList, FileReader, setItems };
