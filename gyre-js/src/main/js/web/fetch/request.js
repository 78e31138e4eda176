'use strict';

const { exposeInterface, fields, inspectAs, isObject, requireArguments, toByteString } = require('../idl/index.js');
const { URL } = require('../url/index.js');
const { addBodyMethods, extractBody } = require('./body.js');
const { Headers, TOKEN, toHeaderList } = require('./headers.js');

/**
 * @typedef {import('./body.js').Message & typeof DEFAULTS & {url: any, signal: any, dispatcher: unknown}} RequestState
 */

const DEFAULTS = {
  method: 'GET',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};

const CHOICES = {
  referrerPolicy:
    ' no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin ' +
    'strict-origin-when-cross-origin unsafe-url',
  mode: 'same-origin no-cors cors',
  credentials: 'omit same-origin include',
  cache: 'default no-store reload no-cache force-cache only-if-cached',
  redirect: 'follow manual error',
  duplex: 'half',
};

const USUAL_METHODS = ['DELETE', 'GET', 'HEAD', 'OPTIONS', 'POST', 'PUT'];

const abort = () => require('../abort.js');

/** @param {unknown} input */
function parseUrl(input) {
  const text = `${input}`;
  try {
    return new URL(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

/** @param {{href: string}} url */
function withoutFragment({ href }) {
  const start = href.indexOf('#');
  return start < 0 ? href : href.slice(0, start);
}

/** @param {unknown} input @returns {RequestState} */
function initialState(input) {
  const url = parseUrl(input);
  if (url.username || url.password) {
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  }
  return { ...DEFAULTS, url, headers: toHeaderList(undefined), body: null, signal: null, dispatcher: undefined };
}

/** @param {unknown} value */
function validMethod(value) {
  if (USUAL_METHODS.includes(/** @type {string} */ (value))) return `${value}`;
  const method = toByteString(value);
  const upper = method.toUpperCase();
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (['CONNECT', 'TRACE', 'TRACK'].includes(upper)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return USUAL_METHODS.includes(upper) ? upper : method;
}

/** Signals from packages count too. @param {any} signal */
function validSignal(signal) {
  if (signal === null || (typeof signal.aborted === 'boolean' && typeof signal.addEventListener === 'function')) {
    return signal;
  }
  throw new TypeError(`RequestInit: Expected signal ("${String(signal)}") to be an instance of AbortSignal.`);
}

/** @param {RequestState} state @param {keyof typeof CHOICES} name @param {unknown} given */
function choose(state, name, given) {
  if (given === undefined) return;
  const choice = `${given}`;
  const choices = CHOICES[name].split(' ');
  if (!choices.includes(choice)) {
    throw new TypeError(
      `RequestInit.${name}: ${choice} is not an accepted type. Expected one of ${choices.join(', ')}.`,
    );
  }
  Reflect.set(state, name, choice);
}

/** @param {RequestState} state @param {Record<string, any>} init */
function applyOptions(state, init) {
  choose(state, 'referrerPolicy', init.referrerPolicy);
  choose(state, 'mode', init.mode);
  choose(state, 'credentials', init.credentials);
  choose(state, 'cache', init.cache);
  choose(state, 'redirect', init.redirect);
  choose(state, 'duplex', init.duplex);
  const { method, referrer, integrity, keepalive, signal, dispatcher } = init;
  if (method !== undefined) state.method = validMethod(method);
  if (referrer !== undefined) state.referrer = referrer === '' ? '' : parseUrl(referrer).href;
  if (integrity != null) state.integrity = `${integrity}`;
  if (keepalive !== undefined) state.keepalive = Boolean(keepalive);
  if (signal !== undefined) state.signal = validSignal(signal);
  if (dispatcher !== undefined) state.dispatcher = dispatcher;
  if (state.cache === 'only-if-cached' && state.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  if (state.mode === 'no-cors' && !['GET', 'HEAD', 'POST'].includes(state.method)) {
    throw new TypeError(`'${state.method}' is unsupported in no-cors mode.`);
  }
}

/** @param {RequestState} state with the body of any request that it copies @param {Record<string, any>} init */
function applyBody(state, { body: given, duplex }) {
  if (given == null && !state.body) return;
  if (state.method === 'GET' || state.method === 'HEAD') {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (given == null && state.body) {
    if (state.body.unusable) {
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    }
    state.body = state.body.move();
    return;
  }
  const { body, type } = extractBody(given);
  if (!body.parts && !duplex) throw new TypeError('RequestInit: duplex option is required when sending a body.');
  if (!body.parts && state.keepalive) throw new TypeError('A keepalive request cannot have a stream as its body.');
  if (type) state.headers.setDefault('content-type', type);
  state.body = body;
}

/** What `new Request(input, init)` means. @param {unknown} input @param {any} init */
function requestState(input, init) {
  if (init != null && !isObject(init)) throw new TypeError('RequestInit: Expected an object.');
  const original = isRequest(input) && stateOf(input);
  const state = original ? { ...original, headers: original.headers.copy() } : initialState(input);
  if (init) applyOptions(state, init);
  if (init?.headers !== undefined) state.headers = toHeaderList(init.headers);
  applyBody(state, init ?? {});
  return state;
}

/** A signal of the request's own, which follows the one that it was given. @param {any} given */
function following(given) {
  if (given instanceof abort().AbortSignal) return abort().AbortSignal.any([given]);
  const controller = new (abort().AbortController)();
  if (given?.aborted) controller.abort(given.reason);
  else given?.addEventListener('abort', () => controller.abort(given.reason), { once: true });
  return controller.signal;
}

/** @type {(request: any) => RequestState} */
let stateOf;
/** @type {(value: unknown) => boolean} */
let isRequest;

class Request {
  #state;
  /** @type {unknown} */
  #headers;
  /** @type {unknown} */
  #signal;

  static {
    stateOf = (request) => request.#state;
    isRequest = (value) => isObject(value) && #state in value;
  }

  /** @param {unknown} input @param {object} [init] */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1, 'Request constructor');
    this.#state = requestState(input, init);
  }

  get url() {
    return this.#state.url.href;
  }

  get headers() {
    return (this.#headers ??= new Headers(this.#state.headers));
  }

  get signal() {
    return (this.#signal ??= following(this.#state.signal));
  }

  get body() {
    return this.#state.body?.stream ?? null;
  }

  get bodyUsed() {
    return this.#state.body?.used ?? false;
  }

  clone() {
    const { body, headers, url } = this.#state;
    if (body?.unusable) throw new TypeError('unusable');
    const clone = new Request(url);
    clone.#state = { ...this.#state, headers: headers.copy(), body: body?.clone() ?? null };
    return clone;
  }

  static {
    // Outside a browser, these have only one possible value.
    const fixed = { destination: '', isReloadNavigation: false, isHistoryNavigation: false, duplex: 'half' };
    for (const name of Object.keys({ ...DEFAULTS, ...fixed })) {
      Object.defineProperty(Request.prototype, name, {
        configurable: true,
        /** @this {Request} */
        get() {
          return Reflect.get(name in fixed ? fixed : this.#state, name);
        },
      });
    }
  }
}

addBodyMethods(Request, stateOf);
exposeInterface(Request);
inspectAs(
  Request,
  fields(
    'method url headers destination referrer referrerPolicy mode credentials cache redirect integrity keepalive ' +
      'isReloadNavigation isHistoryNavigation signal',
  ),
);

module.exports = { Request, parseUrl, requestState, withoutFragment };
