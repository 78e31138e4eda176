'use strict';
// Declarations, and an element's `style`. Values are kept as written.

const { INTERNAL, checkInternal, tagAll } = require('../../web/idl/index.js');
const { isIndex } = require('./collections.js');
const { attributeOf, writeStyle } = require('./element.js');

const loop = binding('browser.Loop');

/** @typedef {Map<string, string>} Declarations */
/**
 * @typedef {{read(): Declarations, readOne(name: string): string | undefined, write(all: Declarations): void}} Store
 */

const IMPORTANT = /\s*!\s*important$/i;
const DECLARATION = /(?:[^;"'(]|"[^"]*"|'[^']*'|\([^)]*\))+/g;
/** These properties also answer to their old names. */
const OLD_PREFIX = /^-webkit-(?=(filter|transform|transition|animation|flex|user-select|appearance)\b)/;
const NEEDS_UNIT =
  /^(((min|max)-)?(width|height)|top|right|bottom|left|.*gap|font-size|(margin|padding).*|border.*-radius)$/;
/** Changing one of these needs a frame, but no layout. */
const PAINT_ONLY = /^(transform|opacity|color|background|visibility|filter|box-shadow|outline|cursor|will-change)/;

/** @param {string} name */
function foldName(name) {
  if (name[0] !== '-') return name.toLowerCase();
  return name[1] === '-' ? name : name.toLowerCase().replace(OLD_PREFIX, '');
}

/** @param {string | null} text @returns {Declarations} */
function parseDeclarations(text) {
  const declarations = new Map();
  for (const item of text?.match(DECLARATION) ?? []) {
    const colon = item.indexOf(':');
    const value = item.slice(colon + 1).trim();
    if (colon > 0 && value) declarations.set(foldName(item.slice(0, colon).trim()), value);
  }
  return declarations;
}

/**
 * Compares two `style` attributes, and asks for a frame if only painting differs.
 *
 * @param {string | null} old
 * @param {string | null} text
 */
function affectsLayout(old, text) {
  const [before, after] = [parseDeclarations(old), parseDeclarations(text)];
  const changed = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
  if (changed.some((name) => !PAINT_ONLY.test(name))) return true;
  if (changed.length > 0) loop.requestFrame();
  return false;
}

/**
 * Where each style keeps its declarations. Scripts hold proxies, which private fields do not reach through.
 *
 * @type {WeakMap<object, Store>}
 */
const stores = new WeakMap();

/** @param {object} style */
function storeOf(style) {
  const store = stores.get(style);
  if (!store) throw new TypeError('Illegal invocation');
  return store;
}

class CSSStyleDeclaration {
  /** @param {symbol} key */
  constructor(key) {
    checkInternal(key);
  }

  get length() {
    return storeOf(this).read().size;
  }
  get cssText() {
    return textOf(storeOf(this).read());
  }
  set cssText(text) {
    storeOf(this).write(parseDeclarations(`${text ?? ''}`));
  }
  item(/** @type {number} */ index) {
    return [...storeOf(this).read().keys()][index] ?? '';
  }
  [Symbol.iterator]() {
    return storeOf(this).read().keys();
  }

  /** @param {string} name */
  getPropertyValue(name) {
    const value = storeOf(this).readOne(foldName(`${name}`)) ?? '';
    return value.includes('!') ? value.replace(IMPORTANT, '') : value;
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    return IMPORTANT.test(storeOf(this).read().get(foldName(name)) ?? '') ? 'important' : '';
  }

  /** @param {string} name @param {unknown} value */
  setProperty(name, value, priority = '') {
    const store = storeOf(this);
    const declarations = store.read();
    const key = foldName(name);
    const text = `${value ?? ''}`.trim();
    const wanted = text === '' ? undefined : `${text}${priority ? ' !important' : ''}`;
    if (Number(text) && NEEDS_UNIT.test(key)) return;
    if (declarations.get(key) === wanted || (wanted && !isOneDeclaration(key, wanted))) return;
    if (wanted === undefined) declarations.delete(key);
    else declarations.set(key, wanted);
    store.write(declarations);
  }

  /** @param {string} name */
  removeProperty(name) {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }
}
tagAll({ CSSStyleDeclaration });

/** Neither a name nor a value can bring a second declaration with it. @param {string} name @param {string} value */
const isOneDeclaration = (name, value) =>
  /^[\w\u0080-\uffff-]+$/.test(name) && (!/[;"'(]/.test(value) || value.match(DECLARATION)?.[0] === value);

/** @param {Declarations} declarations */
function textOf(declarations) {
  let text = '';
  declarations.forEach((value, name) => (text += `${text && ' '}${name}: ${value};`));
  return text;
}

/** @param {string} key */
function cssName(key) {
  if (key === key.toLowerCase()) return key;
  return key === 'cssFloat' ? 'float' : key.replace(/[A-Z]|^w(?=ebkit[A-Z])/g, (letter) => `-${letter}`);
}

/** Any other name is a CSS property's. @type {ProxyHandler<CSSStyleDeclaration>} */
const AS_PROPERTIES = {
  get(style, key) {
    if (typeof key === 'symbol' || key in style) return Reflect.get(style, key);
    return isIndex(key) ? style.item(Number(key)) || undefined : style.getPropertyValue(cssName(key));
  },
  has: (style, key) => key in style || (typeof key === 'string' && /^[a-z][a-zA-Z-]*$/.test(key)),
  set(style, key, value) {
    if (typeof key === 'symbol' || key in style) return Reflect.set(style, key, value);
    style.setProperty(cssName(key), value);
    return true;
  },
};

/** @param {Store['read']} read @param {Store['write']} write @param {Store['readOne']} [readOne] */
function styleOver(read, write, readOne = (name) => read().get(name)) {
  const style = new CSSStyleDeclaration(INTERNAL);
  const proxy = new Proxy(style, AS_PROPERTIES);
  const store = { read, readOne, write };
  stores.set(style, store).set(proxy, store);
  return proxy;
}

/** @param {import('./element.js').Element} element */
function inlineStyleOf(element) {
  /** What the attribute said when it was last read or written here. @type {string | null} */
  let known = null;
  /** @type {Declarations} */
  let declarations = new Map();
  return styleOver(
    () => {
      const text = attributeOf(element, 'style');
      if (text !== known) declarations = parseDeclarations((known = text));
      return declarations;
    },
    (written) => {
      declarations = written;
      writeStyle(element, (known = textOf(written)));
    },
  );
}

module.exports = { CSSStyleDeclaration, IMPORTANT, affectsLayout, inlineStyleOf, parseDeclarations, styleOver, textOf };
