'use strict';
// The headers that a request goes out with: the script's, and those that fetch adds.

const { invalidHeader, lengthMismatch } = require('./errors.js');

/** @typedef {[string, string][]} Lines */
/** @typedef {import('../../web/fetch/request.js').RequestState} RequestState */

const CONNECTION_HEADERS = ['transfer-encoding', 'keep-alive', 'upgrade', 'expect'];
const REPLACED_HEADERS = ['host', 'connection', 'content-length'];
const BODY_METHODS = ['POST', 'PUT', 'PATCH'];
const CONDITIONAL_HEADERS = ['if-modified-since', 'if-none-match', 'if-unmodified-since', 'if-match', 'if-range'];

/** What the referrer policy lets the target know, if anything. @param {RequestState} request */
function referrerFor({ referrer, referrerPolicy, url: target }) {
  if (referrer === 'about:client' || !/^https?:/.test(referrer)) return null;
  const from = new (require('../../web/url/index.js').URL)(referrer);
  const origin = `${from.origin}/`;
  const whole = from.origin + from.pathname + from.search;
  const isSameOrigin = from.origin === target.origin;
  const isDowngrade = from.protocol === 'https:' && target.protocol !== 'https:';
  const strictOrigin = isDowngrade ? null : origin;
  const byPolicy = {
    'no-referrer': null,
    'no-referrer-when-downgrade': isDowngrade ? null : whole,
    'same-origin': isSameOrigin ? whole : null,
    origin,
    'strict-origin': strictOrigin,
    'origin-when-cross-origin': isSameOrigin ? whole : origin,
    'strict-origin-when-cross-origin': isSameOrigin ? whole : strictOrigin,
    'unsafe-url': whole,
  };
  return Reflect.get(byPolicy, referrerPolicy || 'strict-origin-when-cross-origin');
}

/** @param {Lines} lines @param {RequestState['headers']} given @param {string} key @param {string} value */
function addDefault(lines, given, key, value) {
  if (!given.has(key)) lines.push([key, value]);
}

/** @param {Lines} lines @param {RequestState} request */
function addCacheHeaders(lines, { headers, cache }) {
  const isConditional = cache === 'default' && headers.firstOf(CONDITIONAL_HEADERS);
  if (cache === 'no-cache') addDefault(lines, headers, 'cache-control', 'max-age=0');
  if (cache === 'no-store' || cache === 'reload' || isConditional) {
    addDefault(lines, headers, 'pragma', 'no-cache');
    addDefault(lines, headers, 'cache-control', 'no-cache');
  }
}

/** Says how the body ends. @param {Lines} lines @param {RequestState} request */
function addFraming(lines, { headers, body, method }) {
  const declared = headers.get('content-length');
  if (declared !== null && !/^\d+$/.test(declared)) throw invalidHeader('content-length');
  const length = body ? (body.length ?? (declared === null ? undefined : Number(declared))) : 0;
  if (body && declared !== null && Number(declared) !== length) throw lengthMismatch();
  if (length === undefined) lines.push(['transfer-encoding', 'chunked']);
  else if (length > 0 || BODY_METHODS.includes(method)) lines.push(['content-length', `${length}`]);
}

/** @param {RequestState} request @returns {Lines} */
function outgoingHeaders(request) {
  const { url, headers, mode } = request;
  const connection = headers.get('connection')?.toLowerCase() ?? 'keep-alive';
  if (connection !== 'close' && connection !== 'keep-alive') throw invalidHeader('connection');
  const refused = headers.firstOf(CONNECTION_HEADERS);
  if (refused) throw invalidHeader(refused);
  /** @type {Lines} */
  const lines = [
    ['host', url.host],
    ['connection', connection],
  ];
  headers.forEach((key, name, value) => {
    if (!REPLACED_HEADERS.includes(key)) lines.push(key === 'sec-fetch-mode' ? [key, mode] : [name, value]);
  });
  addDefault(lines, headers, 'accept', '*/*');
  addDefault(lines, headers, 'accept-language', '*');
  const referrer = referrerFor(request);
  if (referrer) addDefault(lines, headers, 'referer', referrer);
  addDefault(lines, headers, 'sec-fetch-mode', mode);
  addDefault(lines, headers, 'user-agent', 'node');
  addCacheHeaders(lines, request);
  const codings = url.protocol === 'https:' ? 'br, gzip, deflate' : 'gzip, deflate';
  addDefault(lines, headers, 'accept-encoding', headers.has('range') ? 'identity' : codings);
  addFraming(lines, request);
  return lines;
}

module.exports = { outgoingHeaders };
