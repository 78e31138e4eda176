'use strict';
// Where a page lives. Its folder is served under one origin, with no socket.

const { exception, joinBytes } = require('../web/idl/index.js');

const native = binding('browser.Site');

const origin = 'http://page.localhost';
/** `name` is what stack traces call the page or the worker's script. */
const state = { folder: '', url: `${origin}/`, name: '' };
/** The page fills it in, since history stands above the DOM's links.
 * @type {{follow?: (url: string, replaces: boolean, checkpoints: boolean) => boolean}} */
const links = { follow: undefined };

/** @typedef {{url: string, name: string, text: string}} Source */

/** @param {unknown} address @param {string} [base] */
function tryResolve(address, base = state.url) {
  return require('../web/url/index.js').URL.parse(`${address}`, base);
}

/** @param {unknown} address @param {string} [base] */
function resolve(address, base = undefined) {
  const url = tryResolve(address, base);
  if (!url) throw exception(`'${address}' is not a valid URL.`, 'SyntaxError');
  return url;
}

/** @param {string} url absolute @returns {string | undefined} */
function fileAt(url) {
  if (!url.startsWith(`${origin}/`)) return undefined;
  return native.find(state.folder, url.slice(origin.length).split(/[?#]/)[0]);
}

/** @param {string} file @returns {string} */
const readText = (file) => native.readText(file).replace(/^\uFEFF/, '');

/** The text at a `blob:` or `data:` URL. @param {string} url */
function embeddedText(url) {
  const { BASE64, LATIN1, UTF8 } = require('../base/bytes/encodings.js');
  const { decode, encode } = binding('web.buffer.Buffer');
  if (url.startsWith('blob:')) {
    const blob = require('../web/url/object-urls.js').resolveObjectURL(url);
    return blob ? decode(UTF8, joinBytes(require('../web/blob.js').partsOf(blob) ?? [])) : undefined;
  }
  const [, label, body] = url.match(/^data:([^,]*),([^#]*)/) ?? [];
  if (body === undefined) return undefined;
  const bytes = body.replace(/%[\da-f]{2}/gi, (escaped) => unescape(escaped));
  return decode(UTF8, encode(/; *base64$/i.test(label) ? BASE64 : LATIN1, bytes));
}

/**
 * A script or a style sheet. One that cannot be had is logged.
 *
 * @param {string} url absolute
 * @returns {Source | undefined}
 */
function readSource(url) {
  const file = fileAt(url);
  const text = file ? readText(file) : /^(blob|data):/.test(url) ? embeddedText(url) : undefined;
  if (text !== undefined) return { url, name: file ?? url, text };
  const cause = url.startsWith(origin) ? `no such file in ${state.folder}` : "only the page's own files are loaded";
  require('./lifecycle.js').printLine(`Failed to load ${url}: ${cause}`);
  return undefined;
}

/** Code that has no file of its own. @param {string} text @returns {Source} */
const pageSource = (text) => ({ url: state.url, name: state.name, text });

const site = { fileAt, links, origin, pageSource, readSource, readText, resolve, state, tryResolve };

module.exports = site;
