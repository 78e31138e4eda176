'use strict';
// What a paste or a drop carries. Only scripts make one, so it can always be read and written.

const { INTERNAL, checkInternal, exception, exposeInterface, requireArguments } = require('../web/idl/index.js');
const { File } = require('../web/blob.js');
const { FileList, setItems } = require('./files.js');
const { callGuarded } = require('./lifecycle.js');

const loop = binding('browser.Loop');

const DROP_EFFECTS = ['none', 'copy', 'link', 'move'];
const ALLOWED_EFFECTS = [...DROP_EFFECTS, 'copyLink', 'copyMove', 'linkMove', 'all', 'uninitialized'];

/** @type {(item: DataTransferItem) => any} */
let contentOf;

class DataTransferItem {
  #type;
  #content;

  static {
    contentOf = (item) => item.#content;
  }

  /** @param {symbol} key @param {string} type @param {unknown} content a string or a file */
  constructor(key, type, content) {
    checkInternal(key);
    this.#type = type;
    this.#content = content;
  }

  get kind() {
    return typeof this.#content === 'string' ? 'string' : 'file';
  }
  get type() {
    return this.#type;
  }
  getAsFile() {
    return this.kind === 'file' ? this.#content : null;
  }
  /** @param {Function | null} callback */
  getAsString(callback) {
    if (callback && this.kind === 'string') loop.queueTask(() => callGuarded(callback, undefined, this.#content));
  }
}

/** @param {Iterable<DataTransferItem>} items @param {string} kind */
const ofKind = (items, kind) => [...items].filter((item) => item.kind === kind);

/** @param {Iterable<DataTransferItem>} items @param {string} type */
const textItem = (items, type) => ofKind(items, 'string').find((item) => item.type === type);

class DataTransferItemList {
  /** @type {DataTransferItem[]} */
  #items = [];
  #files;

  /** @param {symbol} key @param {FileList} files kept in step with the items */
  constructor(key, files) {
    checkInternal(key);
    this.#files = files;
  }

  /** @param {DataTransferItem[]} items */
  #hold(items) {
    setItems(this, (this.#items = items));
    setItems(this.#files, ofKind(items, 'file').map(contentOf));
  }

  get length() {
    return this.#items.length;
  }

  /** @param {any} content @param {string} [type] */
  add(content, type = undefined) {
    const isText = arguments.length > 1;
    if (!isText && !(content instanceof File)) throw new TypeError('add: give a File, or a string and its type.');
    if (isText && textItem(this.#items, `${type}`))
      throw exception(`An item of type '${type}' exists already.`, 'NotSupportedError');
    const item = new DataTransferItem(INTERNAL, isText ? `${type}` : content.type, isText ? `${content}` : content);
    this.#hold([...this.#items, item]);
    return item;
  }
  remove(/** @type {number} */ index) {
    this.#hold(this.#items.toSpliced(index >>> 0, 1));
  }
  clear() {
    this.#hold([]);
  }
}
Object.assign(DataTransferItemList.prototype, { [Symbol.iterator]: Array.prototype.values });

/** @param {unknown} format a media type, or one of the two short names */
function typeFor(format) {
  const type = `${format}`.trim().toLowerCase();
  return type === 'text' ? 'text/plain' : type === 'url' ? 'text/uri-list' : type;
}

class DataTransfer {
  #files = new FileList(INTERNAL);
  /** @type {any} */
  #items = new DataTransferItemList(INTERNAL, this.#files);
  #dropEffect = 'none';
  #effectAllowed = 'none';

  get items() {
    return this.#items;
  }
  get files() {
    return this.#files;
  }
  get types() {
    const types = ofKind(this.#items, 'string').map((item) => item.type);
    return Object.freeze(this.#files.length > 0 ? [...types, 'Files'] : types);
  }
  get dropEffect() {
    return this.#dropEffect;
  }
  set dropEffect(effect) {
    if (DROP_EFFECTS.includes(effect)) this.#dropEffect = effect;
  }
  get effectAllowed() {
    return this.#effectAllowed;
  }
  set effectAllowed(effect) {
    if (ALLOWED_EFFECTS.includes(effect)) this.#effectAllowed = effect;
  }

  /** @param {string} format */
  getData(format) {
    requireArguments(arguments.length, 1, 'getData');
    const item = textItem(this.#items, typeFor(format));
    const text = item ? contentOf(item) : '';
    return `${format}`.toLowerCase() === 'url' ? (/^[^#\s].*/m.exec(text)?.[0] ?? '') : text;
  }

  /** @param {string} format @param {string} text */
  setData(format, text) {
    requireArguments(arguments.length, 2, 'setData');
    this.clearData(`${format}`);
    this.#items.add(text, typeFor(format));
  }

  /** Files stay. @param {string} [format] */
  clearData(format = undefined) {
    for (const item of ofKind(this.#items, 'string')) {
      if (format === undefined || item.type === typeFor(format)) this.#items.remove([...this.#items].indexOf(item));
    }
  }

  /** Only a drag by the user shows its image. */
  setDragImage() {
    requireArguments(arguments.length, 3, 'setDragImage');
  }
}

[DataTransfer, DataTransferItem, DataTransferItemList].forEach(exposeInterface);

module.exports = { DataTransfer, DataTransferItem, DataTransferItemList };
