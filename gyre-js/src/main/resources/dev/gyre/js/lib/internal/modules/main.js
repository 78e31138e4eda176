'use strict';

/** @param {string} source */
exports.runSource = (source) => new Function('require', 'binding', source)(require, binding);
