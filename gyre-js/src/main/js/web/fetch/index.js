'use strict';
// The globals of the Fetch standard. Each loads only what it needs.

const { defineLazy } = require('../../base/lazy.js');

/** @type {typeof import('./fetching.js') | undefined} */
let fetching;

/** @param {unknown[]} args the resource, and options for a `Request` */
exports.fetch = function fetch(...args) {
  return (fetching ??= require('./fetching.js')).startFetch(args);
};

defineLazy(exports, 'Headers', () => require('./headers.js').Headers);
defineLazy(exports, 'Request', () => require('./request.js').Request);
defineLazy(exports, 'Response', () => require('./response.js').Response);
defineLazy(exports, 'FormData', () => require('./form-data.js').FormData);
