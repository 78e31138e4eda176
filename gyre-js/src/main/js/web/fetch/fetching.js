'use strict';
// One call of `fetch`: picks the scheme, follows redirects, and ties the abort signal to whatever is under way.

const { hooks } = require('../../base/lazy.js');
const { requireArguments } = require('../idl/index.js');
const { URL } = require('../url/index.js');
const { Body } = require('./body.js');
const { refuseDispatcher } = require('./dispatcher.js');
const { requestState, withoutFragment } = require('./request.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, sealedResponse } = require('./response.js');

/** @typedef {import('./request.js').RequestState} RequestState */
/**
 * The answer to one request. Content that is still arriving calls `whenDone` once nothing is left to abort.
 * @typedef {{status: number, statusText: string, headers: RequestState['headers'],
 *   content: import('./body.js').Feed & {isArriving?: boolean, whenDone?: () => void}}} Reply
 */
/** @typedef {{reply: Promise<Reply>, fail(reason: unknown): void}} Attempt */

const MAX_REDIRECTS = 20;
const PROXY_AUTHENTICATION_REQUIRED = 407;
/** The Fetch standard sends such a request once more. */
const MISDIRECTED = 421;
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const CREDENTIAL_HEADERS = ['authorization', 'proxy-authorization', 'cookie'];

/** @param {{protocol: string}} url */
const isHttp = (url) => url.protocol === 'http:' || url.protocol === 'https:';

/** @param {any} signal */
const reasonOf = (signal) =>
  signal.reason ?? new (require('../idl/dom-exception.js').DOMException)('This operation was aborted', 'AbortError');

/** The next request. @param {RequestState} request @param {number} status @param {string} location */
function redirected(request, status, location) {
  // A header is read as Latin-1, but servers send UTF-8 in this one.
  const url = new URL(
    location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
    request.url,
  );
  if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username || url.password) throw new Error('URL cannot contain credentials');
  if (status !== 303 && request.body && !request.body.parts) throw new Error('cannot send a streamed body again');
  const next = { ...request, url, headers: request.headers.copy() };
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (becomesGet) {
    next.method = 'GET';
    for (const name of BODY_HEADERS) next.headers.delete(name);
  }
  next.body = request.body && !becomesGet ? new Body({ parts: request.body.parts }) : null;
  if (url.origin !== request.url.origin) {
    if (request.mode === 'same-origin') throw new Error('request mode cannot be "same-origin"');
    for (const name of CREDENTIAL_HEADERS) next.headers.delete(name);
  }
  return next;
}

/**
 * Frees the connection of a body once nothing can read it. It watches the feed, which a response shares with its
 * stream, its readers and its clones.
 * @type {FinalizationRegistry<Reply['content']> | undefined}
 */
let unread;

/** @param {Reply['content']} content */
const cancel = (content) => void content.cancel();

/**
 * The registry would keep a body that has arrived, and its bytes, past the next collection.
 *
 * @param {Reply['content']} content
 * @param {() => void} stopListening
 */
function releaseOnArrival(content, stopListening) {
  content.whenDone = () => {
    unread?.unregister(content);
    stopListening();
  };
}

/** @type {ReturnType<typeof hooks.transport> | undefined} */
let transport;

class Fetch {
  #request;
  /** @type {Attempt | undefined} */
  #attempt;
  #type = 'basic';

  /** @param {RequestState} request */
  constructor(request) {
    this.#request = request;
  }

  async run() {
    const { signal } = this.#request;
    if (signal?.aborted) {
      this.#request.body?.take().cancel(reasonOf(signal));
      throw reasonOf(signal);
    }
    const stopListening = this.#failOnAbort(signal);
    try {
      const { reply, redirects } = await this.#followRedirects();
      const response = await this.#respond(reply, redirects > 0);
      if (signal?.aborted) throw reasonOf(signal);
      if (reply.content.isArriving) releaseOnArrival(reply.content, stopListening);
      else stopListening();
      return response;
    } catch (cause) {
      stopListening();
      this.#attempt?.fail(cause);
      throw signal?.aborted ? reasonOf(signal) : new TypeError('fetch failed', { cause });
    }
  }

  /** A closure made in `run` would let the signal keep the response alive. @param {any} signal */
  #failOnAbort(signal) {
    return listenForAbort(signal, () => this.#attempt?.fail(reasonOf(signal)));
  }

  #exchange() {
    const request = this.#request;
    this.#attempt = isHttp(request.url)
      ? (transport ??= hooks.transport()).send(request)
      : require('./local.js').read(request);
    return this.#attempt.reply;
  }

  async #followRedirects() {
    for (let redirects = 0; ; redirects++) {
      const request = this.#request;
      let reply = await this.#exchange();
      if (reply.status === MISDIRECTED && (!request.body || request.body.parts) && !request.signal?.aborted) {
        reply.content.cancel();
        this.#request = { ...request, body: request.body && new Body({ parts: request.body.parts }) };
        reply = await this.#exchange();
      }
      if (reply.status === PROXY_AUTHENTICATION_REQUIRED) throw new Error('proxy authentication required');
      if (!REDIRECT_STATUSES.includes(reply.status) || request.redirect === 'manual') return { reply, redirects };
      if (request.redirect === 'error') throw new Error('unexpected redirect');
      const location = reply.headers.get('location');
      if (location === null) return { reply, redirects };
      reply.content.cancel();
      if (request.signal?.aborted) throw reasonOf(request.signal);
      if (redirects === MAX_REDIRECTS) throw new Error('redirect count exceeded');
      this.#request = redirected(request, reply.status, location);
      if (this.#request.url.origin !== request.url.origin) this.#type = 'cors';
    }
  }

  /** @param {Reply} reply @param {boolean} wasRedirected */
  async #respond({ status, statusText, headers, content }, wasRedirected) {
    const { method, integrity, signal, url } = this.#request;
    // A body that has arrived no longer listens to the signal, which would keep it alive. It asks when it is read.
    const next = () => (signal?.aborted ? Promise.reject(reasonOf(signal)) : content.next());
    const feed = { next, cancel: () => content.cancel() };
    let body = method === 'HEAD' || BODILESS_STATUSES.includes(status) ? null : new Body({ feed });
    if (!body) content.cancel();
    else if (content.isArriving) (unread ??= new FinalizationRegistry(cancel)).register(feed, content, content);
    if (integrity) {
      const bytes = await body?.readAll();
      if (!bytes || !require('./integrity.js').matchesIntegrity(bytes, integrity))
        throw new Error('integrity mismatch');
      body = new Body({ parts: [bytes] });
    }
    return sealedResponse({
      status,
      statusText,
      headers,
      body,
      type: this.#type,
      url: withoutFragment(url),
      redirected: wasRedirected,
    });
  }
}

/** @param {any} signal @param {() => void} listener @returns {() => void} stops listening */
function listenForAbort(signal, listener) {
  if (!signal) return () => {};
  // One signal often serves many requests at once, which is no leak.
  const state = require('../abort.js').findStateOfSignal(signal);
  if (state && state.limit === hooks.web().events.listenerLimit?.()) state.limit = 0;
  signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}

/** @param {unknown[]} args */
async function startFetch(args) {
  requireArguments(args.length, 1, 'fetch');
  const request = requestState(args[0], args[1]);
  refuseDispatcher(request.dispatcher);
  return await new Fetch(request).run();
}

module.exports = { startFetch };
