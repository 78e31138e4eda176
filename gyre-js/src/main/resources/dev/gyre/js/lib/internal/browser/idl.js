'use strict';
// What the browser's interfaces have in common. A property whose name starts with `$` is internal.

const { defineLazy } = require('../lazy.js');

/** The first argument of a constructor that only Gyre may call. */
const INTERNAL = Symbol('internal');

/** @param {unknown} key */
function checkInternal(key) {
  if (key !== INTERNAL) throw new TypeError('Illegal constructor');
}

/** @param {string} message @param {string} name @returns {Error} */
const exception = (message, name) => new (require('../web/dom-exception.js').DOMException)(message, name);

/** @param {unknown} callback @param {string} method */
function checkCallback(callback, method) {
  if (typeof callback !== 'function') throw new TypeError(`${method}: the callback is not a function.`);
}

/** Gives classes their string tags. @param {Record<string, Function>} classes */
function tagAll(classes) {
  for (const [value, Class] of Object.entries(classes)) {
    Object.defineProperty(Class.prototype, Symbol.toStringTag, { value, configurable: true });
  }
}

/** Copies methods and accessors. @param {object} members @param {Function[]} classes */
function mixIn(members, ...classes) {
  for (const Class of classes) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @param {(path: string) => any} load @param {Record<string, string>} namesByPath */
function defineGlobals(load, namesByPath) {
  for (const [path, names] of Object.entries(namesByPath)) {
    for (const name of names.split(' ')) defineLazy(globalThis, name, () => load(path)[name], name[0] >= 'a');
  }
}

module.exports = { INTERNAL, checkCallback, checkInternal, defineGlobals, exception, mixIn, tagAll };
