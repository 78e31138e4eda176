'use strict';
// Tells tracing tools of each exchange, on the channels and in the shape that Node's fetch has from `undici`.

const { Buffer } = require('../buffer/index.js');
const { channel } = require('../diagnostics_channel.js');

const { fields } = binding('node.http.Parser');

const created = channel('undici:request:create');
const headSent = channel('undici:client:sendHeaders');
const bodySent = channel('undici:request:bodySent');
const answered = channel('undici:request:headers');
const completed = channel('undici:request:trailers');
const failed = channel('undici:request:error');
const CHANNELS = [created, headSent, bodySent, answered, completed, failed];

/** Tools are not shown these among a request's headers. */
const FRAMING = ['host', 'connection', 'content-length', 'transfer-encoding'];

/** @param {Handle<'MessageHead'> | undefined} block */
const rawFields = (block) => (block ? fields(block, 0).map((text) => Buffer.from(text, 'latin1')) : []);

class Tracing {
  #request;

  /** @param {import('./filter.js').Outgoing} outgoing which gains the headers that tools add @param {string} path */
  constructor({ url, method, lines }, path) {
    const headers = lines.filter(([name]) => !FRAMING.includes(name)).flat();
    const request = {
      origin: url.origin,
      method,
      path,
      headers,
      completed: false,
      /** @param {string} name @param {unknown} value */
      addHeader(name, value) {
        headers.push(name, `${value}`);
        return request;
      },
    };
    this.#request = request;
    const given = headers.length;
    created.publish({ request });
    for (let index = given; index < headers.length; index += 2)
      lines.push([`${headers[index]}`, `${headers[index + 1]}`]);
  }

  /** @param {string} head @param {unknown} socket */
  sendingHead(head, socket) {
    headSent.publish({ request: this.#request, headers: head.slice(0, -'\r\n'.length), socket });
  }

  sentBody() {
    bodySent.publish({ request: this.#request });
  }

  /** @param {number} statusCode @param {string} statusText @param {Handle<'MessageHead'>} head */
  answered(statusCode, statusText, head) {
    answered.publish({ request: this.#request, response: { statusCode, headers: rawFields(head), statusText } });
  }

  /** @param {Handle<'MessageHead'> | undefined} trailers */
  completed(trailers) {
    this.#request.completed = true;
    completed.publish({ request: this.#request, trailers: rawFields(trailers) });
  }

  /** @param {unknown} error */
  failed(error) {
    failed.publish({ request: this.#request, error });
  }
}

/** @param {{hasSubscribers: boolean}} each */
const isHeard = (each) => each.hasSubscribers;

/** Nothing, unless a tool listens. @param {import('./filter.js').Outgoing} outgoing @param {string} path */
const startTracing = (outgoing, path) => (CHANNELS.some(isHeard) ? new Tracing(outgoing, path) : undefined);

module.exports = { startTracing };
