'use strict';
// Lists of nodes, and of the tokens in an attribute.

const { INTERNAL, checkInternal, exception, tagAll } = require('../../web/idl/index.js');

const SPACE = /[\t\n\f\r ]/;

/** Counts changes to any tree, so that a live list knows when to look again. */
const changes = { count: 0 };

/** How each live list gets its items. @type {WeakMap<object, () => any[]>} */
const liveItems = new WeakMap();

/** Its items are its indexed properties. */
class NodeList {
  #length;

  /** @param {symbol} [key] @param {readonly any[]} [items] */
  constructor(key = undefined, items = []) {
    checkInternal(key);
    this.#length = items.length;
    for (let index = 0; index < items.length; index++) /** @type {any} */ (this)[index] = items[index];
  }

  /** @returns {number} */
  get length() {
    // A list that the constructor did not make is a live one, or a list of one.
    return #length in this ? this.#length : (liveItems.get(this)?.().length ?? 1);
  }
}

class HTMLCollection {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    checkInternal(key);
  }

  get length() {
    return liveItems.get(this)?.().length ?? 0;
  }
  namedItem(/** @type {string} */ name) {
    return findNamed(liveItems.get(this)?.() ?? [], name) ?? null;
  }
}

/** @param {any[]} items @param {string} name */
const findNamed = (items, name) =>
  name === '' ? undefined : items.find((item) => item.id === name || item.getAttribute('name') === name);

/** @this {any} @param {number} index */
function item(index) {
  return this[index >>> 0] ?? null;
}

const { entries, forEach, keys, values } = Array.prototype;
Object.assign(NodeList.prototype, { entries, forEach, item, keys, values, [Symbol.iterator]: values });
Object.assign(HTMLCollection.prototype, { item, [Symbol.iterator]: values });

// Most mutations are of one node, and the engine is slow to assign to an index of anything but an array.
/** @param {unknown} node @returns {any} */
const listOfOne = (node) => ({ __proto__: NodeList.prototype, 0: node });

/** A list that does not change. @param {readonly any[]} items @returns {any} */
const listOf = (items) => (items.length === 1 ? listOfOne(items[0]) : new NodeList(INTERNAL, items));

/** @param {string | symbol} key @returns {key is string} */
const isIndex = (key) => typeof key === 'string' && key < ':' && `${Number(key) >>> 0}` === key;

/**
 * @param {Function} Class
 * @param {() => any[]} collect
 * @param {() => number} [versionOf] what makes it look again
 * @returns {any}
 */
function liveList(Class, collect, versionOf = () => changes.count) {
  /** @type {any[]} */
  let known = [];
  let seen = -1;
  const items = () => {
    if (seen !== versionOf()) known = collect();
    seen = versionOf();
    return known;
  };
  const list = new Proxy(Object.create(Class.prototype), {
    get(target, key) {
      if (key === 'length') return items().length;
      if (isIndex(key)) return items()[Number(key)];
      const isName = typeof key === 'string' && !(key in target) && Class === HTMLCollection;
      return isName ? findNamed(items(), key) : Reflect.get(target, key);
    },
    has: (target, key) => (isIndex(key) ? Number(key) < items().length : key in target),
    ownKeys: () => Object.keys(items()),
    getOwnPropertyDescriptor: (target, key) =>
      isIndex(key) ? Object.getOwnPropertyDescriptor(items(), key) : undefined,
  });
  liveItems.set(list, items);
  return list;
}

/** @param {string | null} text */
const tokensOf = (text) => (text ? (text.match(/[^\t\n\f\r ]+/g) ?? []) : /** @type {string[]} */ ([]));

/** Either end of a text counts as a space. @param {string | undefined} character */
const isSpace = (character) => character === undefined || character === ' ' || '\t\n\f\r'.includes(character);

/** Whether a list has a token. @param {string} text @param {string} token */
function hasToken(text, token) {
  if (token === '') return false;
  for (let at = text.indexOf(token); at >= 0; at = text.indexOf(token, at + 1)) {
    if ((at === 0 || isSpace(text[at - 1])) && isSpace(text[at + token.length])) return !SPACE.test(token);
  }
  return false;
}

/** Each once, in order. @param {string} text */
function uniqueTokensOf(text) {
  const all = tokensOf(text);
  // A set is dearer than a search, for the few tokens that an element has.
  return all.length > 32 ? [...new Set(all)] : all.filter((token, index) => all.indexOf(token) === index);
}

/** @param {unknown} value */
function toToken(value) {
  const token = `${value}`;
  if (token === '') throw exception('A token must not be empty.', 'SyntaxError');
  if (SPACE.test(token)) throw exception(`The token '${token}' has white space.`, 'InvalidCharacterError');
  return token;
}

class DOMTokenList {
  #element;
  #attribute;

  /** @param {import('./element.js').Element} element */
  constructor(element, attribute = 'class') {
    this.#attribute = attribute;
    this.#element = element;
  }

  #tokens() {
    return uniqueTokensOf(this.value);
  }

  /** @param {string[]} tokens */
  #store(tokens) {
    if (tokens.length > 0 || this.#element.hasAttribute(this.#attribute)) this.value = tokens.join(' ');
  }

  get value() {
    return this.#element.getAttribute(this.#attribute) ?? '';
  }
  set value(text) {
    this.#element.setAttribute(this.#attribute, `${text}`);
  }
  get length() {
    return this.#tokens().length;
  }
  item(/** @type {number} */ index) {
    return this.#tokens()[index] ?? null;
  }
  contains(/** @type {string} */ token) {
    return hasToken(this.value, `${token}`);
  }
  add(/** @type {string[]} */ ...tokens) {
    const added = tokens.map(toToken);
    const all = this.#tokens();
    for (let index = 0; index < added.length; index++) if (!all.includes(added[index])) all.push(added[index]);
    this.#store(all);
  }
  toString() {
    return this.value;
  }
  values() {
    return this.#tokens().values();
  }
  keys() {
    return this.#tokens().keys();
  }
  entries() {
    return this.#tokens().entries();
  }
  [Symbol.iterator]() {
    return this.values();
  }

  /** @param {string[]} tokens */
  remove(...tokens) {
    const unwanted = tokens.map(toToken);
    this.#store(this.#tokens().filter((token) => !unwanted.includes(token)));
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
    this.#store([...new Set(this.#tokens().map((each) => (each === from ? to : each)))]);
    return true;
  }

  /** @param {Function} callback */
  forEach(callback, receiver = undefined) {
    this.#tokens().forEach((token, index) => callback.call(receiver, token, index, this));
  }
}

// Indexes are looked for behind the prototype, so that the methods need no proxy.
const BY_INDEX = /** @type {ProxyHandler<object>} */ ({
  get: (target, key, list) => (isIndex(key) ? (list.item(key) ?? undefined) : Reflect.get(target, key, list)),
});
Object.setPrototypeOf(DOMTokenList.prototype, new Proxy({}, BY_INDEX));
tagAll({ DOMTokenList, HTMLCollection, NodeList });

module.exports = {
  DOMTokenList,
  HTMLCollection,
  NodeList,
  changes,
  hasToken,
  isIndex,
  listOf,
  listOfOne,
  liveList,
  tokensOf,
};
