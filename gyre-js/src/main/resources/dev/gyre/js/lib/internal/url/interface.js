'use strict';

/** Makes classes look like Web IDL interfaces: enumerable members and a string tag. @param {Function[]} classes */
function asInterfaces(...classes) {
  for (const { name, prototype } of classes) {
    for (const key of Object.getOwnPropertyNames(prototype)) {
      if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
    }
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
}

module.exports = { asInterfaces };
