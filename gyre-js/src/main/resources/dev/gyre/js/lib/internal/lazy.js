'use strict';

/**
 * Defines a property whose value is made when it is first read. It then becomes a plain one.
 *
 * @param {object} target
 * @param {string | symbol} key
 * @param {() => unknown} load
 */
function defineLazy(target, key, load, enumerable = true) {
  /** @param {object} owner @param {unknown} value */
  const settle = (owner, value) => {
    Reflect.defineProperty(owner, key, { value, writable: true, configurable: true, enumerable });
    return value;
  };
  Object.defineProperty(target, key, {
    configurable: true,
    enumerable,
    get: () => settle(target, load()),
    set(value) {
      settle(this ?? target, value);
    },
  });
}

module.exports = { defineLazy };
