'use strict';
// Lists of nodes, and of the tokens in an attribute.

const { exception, tagAll } = require('../idl.js');

/** Counts changes to any tree, so that a live list knows when to look again. */
const changes = { count: 0 };

/** Its items are its indexed properties. */
class NodeList {
  constructor() {
    /** @type {readonly any[]} */
    this.$items = [];
  }

  get length() {
    return this.$items.length;
  }
  item(/** @type {number} */ index) {
    return this.$items[index >>> 0] ?? null;
  }
}
const { entries, forEach, keys, values } = Array.prototype;
Object.assign(NodeList.prototype, { entries, forEach, keys, values, [Symbol.iterator]: values });

class HTMLCollection {
  /** @type {readonly any[]} */
  $items = [];

  get length() {
    return this.$items.length;
  }
  item(/** @type {number} */ index) {
    return this.$items[index >>> 0] ?? null;
  }

  /** @param {string} name */
  namedItem(name) {
    return this.$items.find((item) => item.id === name || item.getAttribute('name') === name) ?? null;
  }
}
Object.assign(HTMLCollection.prototype, { [Symbol.iterator]: values });

/** A list that does not change. @param {any} items an array, or already such a list @returns {any} */
function listOf(items) {
  if (items instanceof NodeList) return items;
  // Most mutations are of one node, and the engine is slow to assign to an index of anything but an array.
  if (items.length === 1) return { __proto__: NodeList.prototype, 0: items[0], $items: items };
  /** @type {any} */
  const list = new NodeList();
  list.$items = items;
  for (let index = 0; index < items.length; index++) list[index] = items[index];
  return list;
}

/** @param {string | symbol} key @returns {key is string} */
const isIndex = (key) => typeof key === 'string' && `${Number(key) >>> 0}` === key;

/** @param {new () => {$items: readonly any[]}} Class @param {() => any[]} collect @returns {any} */
function liveList(Class, collect) {
  const list = new Class();
  let seen = -1;
  const items = () => {
    if (seen !== changes.count) list.$items = collect();
    seen = changes.count;
    return list.$items;
  };
  return new Proxy(list, {
    get(target, key) {
      const now = items();
      if (isIndex(key)) return now[Number(key)];
      const isName = typeof key === 'string' && !(key in target) && target instanceof HTMLCollection;
      return isName ? (target.namedItem(key) ?? undefined) : Reflect.get(target, key);
    },
    has: (target, key) => (isIndex(key) ? Number(key) < items().length : key in target),
    ownKeys: () => Object.keys(items()),
    getOwnPropertyDescriptor: (target, key) =>
      isIndex(key) ? Object.getOwnPropertyDescriptor(items(), key) : undefined,
  });
}

/** @param {string | null} text */
const tokensOf = (text) => (text ? text.split(/[\t\n\f\r ]+/).filter(Boolean) : []);

/** @param {unknown} value */
function toToken(value) {
  const token = `${value}`;
  if (token === '') throw exception('A token must not be empty.', 'SyntaxError');
  if (/[\t\n\f\r ]/.test(token)) throw exception(`The token '${token}' has white space.`, 'InvalidCharacterError');
  return token;
}

class DOMTokenList {
  #element;

  /** @param {import('./element.js').Element} element */
  constructor(element) {
    this.#element = element;
  }

  #tokens() {
    return [...new Set(tokensOf(this.value))];
  }

  /** @param {string[]} tokens */
  #store(tokens) {
    if (tokens.length > 0 || this.#element.hasAttribute('class')) this.value = [...new Set(tokens)].join(' ');
  }

  get value() {
    return this.#element.$attribute('class') ?? '';
  }
  set value(text) {
    this.#element.$setAttribute('class', `${text}`);
  }
  get length() {
    return this.#tokens().length;
  }
  item(/** @type {number} */ index) {
    return this.#tokens()[index] ?? null;
  }
  contains(/** @type {string} */ token) {
    return tokensOf(this.value).includes(`${token}`);
  }
  add(/** @type {string[]} */ ...tokens) {
    this.#store([...tokensOf(this.value), ...tokens.map(toToken)]);
  }
  toString() {
    return this.value;
  }
  values() {
    return this.#tokens().values();
  }
  [Symbol.iterator]() {
    return this.values();
  }

  /** @param {string[]} tokens */
  remove(...tokens) {
    const unwanted = tokens.map(toToken);
    this.#store(tokensOf(this.value).filter((token) => !unwanted.includes(token)));
  }

  /** @param {string} token @param {boolean} [force] */
  toggle(token, force = undefined) {
    const has = this.contains(toToken(token));
    const wanted = force === undefined ? !has : !!force;
    if (wanted !== has) this[wanted ? 'add' : 'remove'](token);
    return wanted;
  }

  /** @param {string} token @param {string} replacement */
  replace(token, replacement) {
    const [from, to] = [token, replacement].map(toToken);
    if (!this.contains(from)) return false;
    this.#store(this.#tokens().map((each) => (each === from ? to : each)));
    return true;
  }

  /** @param {Function} callback */
  forEach(callback, receiver = undefined) {
    this.#tokens().forEach((token, index) => callback.call(receiver, token, index, this));
  }
}

tagAll({ DOMTokenList, HTMLCollection, NodeList });

module.exports = { DOMTokenList, HTMLCollection, NodeList, changes, listOf, liveList, tokensOf };
