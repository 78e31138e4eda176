'use strict';
// Fetches `data:` and `blob:` URLs.

const { LATIN1 } = require('../../base/bytes/encodings.js');
const { atob } = require('../base64.js');
const { resolveObjectURL } = require('../url/object-urls.js');
const { partsOf } = require('../blob.js');
const { Body } = require('./body.js');
const { toHeaderList } = require('./headers.js');
const { withoutFragment } = require('./request.js');

/** @typedef {import('./request.js').RequestState} RequestState */

/** @param {Uint8Array[] | null} parts @param {Record<string, unknown>} headers */
function replyWith(parts, headers, status = 200, statusText = 'OK') {
  const content = new Body({ parts: parts ?? [] }).take();
  return { status, statusText, headers: toHeaderList(headers), content };
}

/** @param {RequestState} request */
function readData({ url }) {
  const text = withoutFragment(url).slice('data:'.length);
  const comma = text.indexOf(',');
  if (comma < 0) throw new Error('failed to fetch the data URL');
  const label = text.slice(0, comma).trim();
  const typeText = label.replace(/; *base64$/i, '');
  const latin1 = text.slice(comma + 1).replace(/%([\da-f]{2})/gi, (/** @type {string} */ match) => unescape(match));
  const bytes = binding('web.buffer.Buffer').encode(LATIN1, typeText === label ? latin1 : atob(latin1));
  const type = require('./media-type.js').parseMediaType(typeText[0] === ';' ? `text/plain${typeText}` : typeText);
  return replyWith([bytes], { 'content-type': type ?? 'text/plain;charset=US-ASCII' });
}

/** @param {RequestState} request */
function readBlob({ url, method, headers }) {
  const blob = resolveObjectURL(url.href);
  if (!blob) throw new Error('no blob has this URL');
  if (method !== 'GET') throw new Error('invalid method');
  const range = headers.get('range');
  if (range === null) return replyWith(partsOf(blob), { 'content-length': blob.size, 'content-type': blob.type });
  const [, first = '', last = ''] = range.match(/^bytes[ \t]*=[ \t]*(\d*)[ \t]*-[ \t]*(\d*)$/) ?? [];
  const start = first ? Number(first) : Math.max(blob.size - Number(last), 0);
  const end = first && last ? Math.min(Number(last) + 1, blob.size) : blob.size;
  if (start >= end) throw new Error(`the range is not within the blob: ${range}`);
  const described = {
    'content-length': end - start,
    'content-type': blob.type,
    'content-range': `bytes ${start}-${end - 1}/${blob.size}`,
  };
  return replyWith(partsOf(blob.slice(start, end)), described, 206, 'Partial Content');
}

/** @param {RequestState} request @returns {import('./fetching.js').Attempt} */
function read(request) {
  const { protocol } = request.url;
  if (protocol !== 'data:' && protocol !== 'blob:') throw new Error('unknown scheme');
  return { reply: Promise.resolve(protocol === 'data:' ? readData(request) : readBlob(request)), fail() {} };
}

module.exports = { read };
