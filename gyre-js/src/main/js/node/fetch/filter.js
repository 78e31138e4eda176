'use strict';
// Everything that fetch sends passes through here, each step of a redirect included. An embedding host may see, change
// or refuse it before it connects.

const { withoutFragment } = require('../../web/fetch/request.js');
const { envProxy } = require('../http/proxy-setting.js');

/** @typedef {Record<string, string>} Fields */
/**
 * @typedef {(method: string, url: string, headers: Fields) => {method: string, uri: string, headers: Fields}} Filter
 */
/** @typedef {{url: any, method: string, lines: [string, string][]}} Outgoing its first line is `host` */

/** @type {{filter?: Filter}} */
const state = {};

/** Characters that a URL may hold and `java.net.URI` may not. */
const NOT_IN_URI = /[ "<>\\^`{|}[\]]|%(?![\da-f]{2})/gi;

/** The Fetch standard keeps requests away from these ports, whose services could take one for their own protocol. */
const BAD_PORTS = new Set([
  1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110,
  111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532,
  540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061,
  6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
]);

/** @param {Outgoing} outgoing @param {Filter} filter @returns {Outgoing} */
function filtered({ url, method, lines }, filter) {
  const shown = url.origin + (url.pathname + url.search).replace(NOT_IN_URI, encodeURIComponent);
  const wanted = filter(method, shown, Object.fromEntries(lines));
  const target = wanted.uri === shown ? url : new (require('../../web/url/index.js').URL)(wanted.uri);
  const named = Object.entries(wanted.headers).map(([name, value]) => [name.toLowerCase(), value]);
  const { host = url.host, ...others } = Object.fromEntries(named);
  // An object would put a name that is a number before `host`.
  /** @type {Outgoing['lines']} */
  const sent = [['host', host === url.host ? target.host : host], ...Object.entries(others)];
  return { url: target, method: wanted.method, lines: sent };
}

/** What is to be sent. Throws if it may not be. @param {Outgoing} asked */
function admitted(asked) {
  const outgoing = state.filter ? filtered(asked, state.filter) : asked;
  if (BAD_PORTS.has(Number(outgoing.url.port))) throw new Error('bad port');
  const refusal = envProxy()?.refusalOfFetch(outgoing.url);
  if (refusal) throw refusal;
  return outgoing;
}

/** A URL as a request line has it. An empty query keeps its `?`. @param {any} url @returns {string} */
const targetOf = (url) => withoutFragment(url).slice(url.origin.length);

module.exports = { admitted, state, targetOf };
