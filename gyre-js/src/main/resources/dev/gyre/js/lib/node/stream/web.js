'use strict';

const { defineLazy } = require('../../internal/lazy.js');
require('../../internal/web/streams/interop.js');

/** @type {Record<string, any>} */
const web = { ...require('../../internal/web/streams/library.js') };

for (const name of /** @type {const} */ (['TextEncoderStream', 'TextDecoderStream'])) {
  defineLazy(web, name, () => require('../../internal/web/streams/text.js')[name]);
}
for (const name of /** @type {const} */ (['CompressionStream', 'DecompressionStream'])) {
  defineLazy(web, name, () => require('../../internal/web/streams/compression.js')[name]);
}

module.exports = web;
