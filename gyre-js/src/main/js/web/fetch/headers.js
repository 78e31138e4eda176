'use strict';

const {
  exposeInterface,
  inspectAs,
  isObject,
  iterableOfPairs,
  requireArguments,
  toByteString,
} = require('../idl/index.js');

const TOKEN = /^[!#$%&'*+\-.^_`|~0-9A-Za-z]+$/;
const WHITESPACE = ' \t\r\n';

/** @param {string} key @param {string[]} values */
const joined = (key, values) => (values.length === 1 ? values[0] : values.join(key === 'cookie' ? '; ' : ', '));

/** Headers that are known to be valid, in the order and the case in which they were added. */
class HeaderList {
  /** By lower-case name. @type {Map<string, {name: string, values: string[]}> | undefined} */
  #table;
  #readFields;
  /** @type {[string, string][] | null} */
  #sorted = null;
  immutable = false;

  /** @param {() => string[]} [readFields] gives a reply's names and values in turn, if they are ever needed */
  constructor(readFields) {
    this.#readFields = readFields;
  }

  #byKey() {
    if (this.#table) return this.#table;
    this.#table = new Map();
    const fields = this.#readFields?.() ?? [];
    this.#readFields = undefined;
    for (let index = 0; index < fields.length; index += 2) {
      const key = fields[index].toLowerCase();
      this.#add(key, key, fields[index + 1]);
    }
    return this.#table;
  }

  get #isBlank() {
    return !this.#table && !this.#readFields;
  }

  /** @param {string} name @param {string} value */
  append(name, value) {
    this.#add(name.toLowerCase(), name, value);
  }

  /** @param {string} key @param {string} name @param {string} value */
  #add(key, name, value) {
    const header = this.#byKey().get(key);
    if (header) header.values.push(value);
    else this.#byKey().set(key, { name, values: [value] });
    this.#sorted = null;
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.#byKey().set(name.toLowerCase(), { name, values: [value] });
    this.#sorted = null;
  }

  /** @param {string} key @param {string} value */
  setDefault(key, value) {
    if (!this.has(key)) this.set(key, value);
  }

  /** @param {string} key */
  delete(key) {
    if (this.#byKey().delete(key)) this.#sorted = null;
  }

  /** @param {string} key */
  has(key) {
    return !this.#isBlank && this.#byKey().has(key);
  }

  /** The first of these that it has. @param {string[]} keys */
  firstOf(keys) {
    return this.#isBlank ? undefined : keys.find((key) => this.has(key));
  }

  /** @param {string} key */
  get(key) {
    const header = this.#isBlank ? undefined : this.#byKey().get(key);
    return header ? joined(key, header.values) : null;
  }

  /** @param {string} key */
  all(key) {
    return [...(this.#byKey().get(key)?.values ?? [])];
  }

  /** As a script iterates over them. */
  sorted() {
    return (this.#sorted ??= [...this.#byKey().keys()].sort().flatMap((key) => {
      const values = key === 'set-cookie' ? this.all(key) : [this.get(key)];
      return values.map((value) => /** @type {[string, string]} */ ([key, value]));
    }));
  }

  /** As they are sent. @param {(key: string, name: string, value: string) => void} visit */
  forEach(visit) {
    if (!this.#isBlank) this.#byKey().forEach(({ name, values }, key) => visit(key, name, joined(key, values)));
  }

  /** A copy that can be changed. */
  copy() {
    const copy = new HeaderList();
    for (const [key, { name, values }] of this.#byKey()) copy.#byKey().set(key, { name, values: [...values] });
    return copy;
  }
}

/** @param {unknown} name @param {string} method */
function validName(name, method) {
  const text = `${name}`;
  if (TOKEN.test(text)) return text;
  throw new TypeError(`Headers.${method}: "${toByteString(text)}" is an invalid header name.`);
}

/** @param {unknown} value @param {string} method */
function validValue(value, method) {
  const text = toByteString(value);
  let start = 0;
  let end = text.length;
  while (start < end && WHITESPACE.includes(text[start])) start++;
  while (start < end && WHITESPACE.includes(text[end - 1])) end--;
  const trimmed = text.slice(start, end);
  if (/[\0\r\n]/.test(trimmed)) throw new TypeError(`Headers.${method}: "${trimmed}" is an invalid header value.`);
  return trimmed;
}

/** @param {HeaderList} list @param {unknown} name @param {unknown} value */
const appendChecked = (list, name, value) => list.append(validName(name, 'append'), validValue(value, 'append'));

/** @param {unknown} init a `Headers`, a sequence of pairs, a record, or undefined */
function toHeaderList(init) {
  const list = new HeaderList();
  if (init === undefined) return list;
  if (!isObject(init)) throw new TypeError('Headers constructor: expected a sequence of pairs or a record.');
  if (init instanceof Headers && Reflect.get(init, Symbol.iterator) === iterateHeaders) return listOf(init).copy();
  if (Reflect.get(init, Symbol.iterator) == null) {
    for (const name of Object.keys(init)) appendChecked(list, name, Reflect.get(init, name));
    return list;
  }
  for (const item of /** @type {any} */ (init)) {
    if (!isObject(item)) throw new TypeError('Headers constructor: expected a name/value pair.');
    const pair = [.../** @type {any} */ (item)];
    if (pair.length !== 2) {
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    }
    appendChecked(list, pair[0], pair[1]);
  }
  return list;
}

/** The list behind a `Headers`. @type {(headers: any) => HeaderList} */
let listOf;

class Headers {
  #list;

  static {
    listOf = (headers) => headers.#list;
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#list = init instanceof HeaderList ? init : toHeaderList(init);
  }

  #changeable() {
    if (this.#list.immutable) throw new TypeError('immutable');
    return this.#list;
  }

  /** @param {string} name @param {string} value */
  append(name, value) {
    requireArguments(arguments.length, 2, 'Headers.append');
    appendChecked(this.#changeable(), name, value);
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'Headers.delete');
    this.#changeable().delete(validName(name, 'delete').toLowerCase());
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'Headers.get');
    return this.#list.get(validName(name, 'get').toLowerCase());
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1, 'Headers.has');
    return this.#list.has(validName(name, 'has').toLowerCase());
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    requireArguments(arguments.length, 2, 'Headers.set');
    this.#changeable().set(validName(name, 'set'), validValue(value, 'set'));
  }

  getSetCookie() {
    return this.#list.all('set-cookie');
  }
}

iterableOfPairs(Headers, (headers) => listOf(headers).sorted());
const iterateHeaders = Reflect.get(Headers.prototype, Symbol.iterator);
exposeInterface(Headers);
inspectAs(Headers, (headers) => {
  /** @type {[string, string][]} */
  const lines = [];
  listOf(headers).forEach((_, name, value) => lines.push([name, value]));
  return Object.fromEntries(lines);
});

module.exports = { HeaderList, Headers, TOKEN, toHeaderList };
