'use strict';

const {
  INTERNAL,
  exposeInterface,
  fields,
  inspectAs,
  isObject,
  requireArguments,
  toByteString,
} = require('../idl/index.js');
const { addBodyMethods, extractBody } = require('./body.js');
const { HeaderList, Headers, toHeaderList } = require('./headers.js');

/**
 * @typedef {import('./body.js').Message & {status: number, statusText: string, type: string, url: string,
 *   redirected: boolean}} ResponseState
 */

const BODILESS_STATUSES = [101, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** @param {any} status */
const toStatus = (status) => +status & 0xffff;

/** @param {ReturnType<typeof extractBody> | null} content @param {any} init @returns {ResponseState} */
function responseState(content, init) {
  if (init != null && !isObject(init)) throw new TypeError('ResponseInit: Expected an object.');
  const { status: givenStatus = 200, statusText: givenText = '', headers: givenHeaders } = init ?? {};
  const status = toStatus(givenStatus);
  const statusText = toByteString(givenText);
  if (status < 200 || status > 599)
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('Invalid statusText');
  if (content && BODILESS_STATUSES.includes(status)) {
    throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  }
  const headers = toHeaderList(givenHeaders);
  if (content?.type) headers.setDefault('content-type', content.type);
  return { status, statusText, headers, body: content?.body ?? null, type: 'default', url: '', redirected: false };
}

/** A response that Gyre made, whose headers cannot be changed. @param {ResponseState} state */
function sealedResponse(state) {
  state.headers.immutable = true;
  return new Response(INTERNAL, state);
}

/** @type {(response: any) => ResponseState} */
let stateOf;

class Response {
  #state;
  /** @type {unknown} */
  #headers;

  static {
    stateOf = (response) => response.#state;
  }

  /** @param {unknown} [body] @param {any} [init] */
  constructor(body = null, init = undefined) {
    this.#state = body === INTERNAL ? init : responseState(body === null ? null : extractBody(body), init);
  }

  static error() {
    return sealedResponse({ ...responseState(null, null), type: 'error', status: 0 });
  }

  /** @param {unknown} data @param {object} [init] */
  static json(data, init = undefined) {
    requireArguments(arguments.length, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return new Response(INTERNAL, responseState({ body: extractBody(text).body, type: 'application/json' }, init));
  }

  /** @param {unknown} url */
  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1, 'Response.redirect');
    const headers = new HeaderList();
    headers.set('location', require('./request.js').parseUrl(url).href);
    if (!REDIRECT_STATUSES.includes(toStatus(status))) throw new RangeError(`Invalid status code ${status}`);
    return sealedResponse({ ...responseState(null, null), status: toStatus(status), headers });
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url;
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return (this.#headers ??= new Headers(this.#state.headers));
  }

  get body() {
    return this.#state.body?.stream ?? null;
  }

  get bodyUsed() {
    return this.#state.body?.used ?? false;
  }

  clone() {
    const { body, headers } = this.#state;
    if (body?.unusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return new Response(INTERNAL, {
      ...this.#state,
      headers: headers.immutable ? headers : headers.copy(),
      body: body?.clone() ?? null,
    });
  }
}

addBodyMethods(Response, stateOf);
exposeInterface(Response);
inspectAs(Response, fields('status statusText headers body bodyUsed ok redirected type url'));

module.exports = { BODILESS_STATUSES, REDIRECT_STATUSES, Response, sealedResponse };
