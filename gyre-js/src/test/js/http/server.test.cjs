'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { Writable, duplexPair } = require('node:stream');
const { text } = require('node:stream/consumers');
const { finished } = require('node:stream/promises');
const { test } = require('../harness.cjs');
const { raw, serving } = require('./helpers.cjs');

const GET = 'GET / HTTP/1.1\r\nHost: a\r\n';
const POST = 'POST / HTTP/1.1\r\nHost: a\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
const CLOSE = 'Connection: close\r\n';
const KEPT = 'Connection: keep-alive\r\nKeep-Alive: timeout=5\r\n';
const OK = 'HTTP/1.1 200 OK\r\n';

const exchange = (request, handler, options = {}) =>
  serving(http.createServer(options, handler), (port) => raw(port, request));

test('frames each kind of reply', async () => {
  const reply = (handler, request = `${GET}${CLOSE}\r\n`) => exchange(request, (_, response) => handler(response));
  assert.strictEqual(await reply((response) => response.end('é')), `${OK}${CLOSE}Content-Length: 2\r\n\r\n\xc3\xa9`);
  const inHex = (response) => response.end('6162', 'hex');
  assert.strictEqual(await reply(inHex), `${OK}${CLOSE}Content-Length: 2\r\n\r\nab`);
  assert.strictEqual(
    await reply((response) => response.writeHead(200, { A: [1, 2] }).end(Buffer.from('ab'))),
    `${OK}A: 1\r\nA: 2\r\n${CLOSE}Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n`,
  );
  const streamed = (response) => {
    response.write('');
    response.addTrailers({ T: 'v' });
    response.write('a', () => response.end('b'));
  };
  const chunks = '1\r\na\r\n1\r\nb\r\n0\r\nT: v\r\n\r\n';
  assert.strictEqual(await reply(streamed), `${OK}${CLOSE}Transfer-Encoding: chunked\r\n\r\n${chunks}`);
  assert.strictEqual(await reply(streamed, 'GET / HTTP/1.0\r\n\r\n'), `${OK}${CLOSE}\r\nab`);
  assert.strictEqual(await reply(streamed, `HEAD / HTTP/1.1\r\nHost: a\r\n${CLOSE}\r\n`), `${OK}${CLOSE}\r\n`);
});

test('answers pipelined requests in order', async () => {
  const held = [];
  const reply = await exchange(`${GET}\r\n${GET}\r\n${GET}${CLOSE}\r\n`, (_, response) => {
    if (held.push(response) === 3) for (const index of [2, 0, 1]) held[index].end(`${index}`);
  });
  const one = (connection, body) => `${OK}${connection}Content-Length: 1\r\n\r\n${body}`;
  assert.strictEqual(reply, one(KEPT, 0) + one(KEPT, 1) + one(CLOSE, 2));
});

test('a client that does not read stops its pipeline, and gets every answer when it does', async () => {
  const count = 6000;
  const body = Buffer.alloc(16 * 1024);
  let handled = 0;
  let stall;
  const server = http.createServer((_, response) => {
    handled++;
    response.end(body);
  });
  server.on('connection', (socket) => socket.on('pause', () => stall(handled)));
  await serving(server, async (port) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.write(`${`${GET}\r\n`.repeat(count - 1)}${GET}${CLOSE}\r\n`);
    assert.ok((await new Promise((resolve) => (stall = resolve))) < count / 2);
    let size = 0;
    for await (const data of socket) size += data.length;
    assert.strictEqual(Math.floor(size / count) >> 8, body.length >> 8);
    assert.strictEqual(handled, count);
  });
});

test('reports malformed requests with their codes', async () => {
  const faults = [
    ['Oops', 'HPE_INVALID_METHOD'],
    ['GET / HTTP/1.2\r\n', 'HPE_INVALID_VERSION'],
    ['GET /\x01 ', 'HPE_INVALID_URL'],
    [`${GET}a : b\r\n`, 'HPE_INVALID_HEADER_TOKEN'],
    [`${GET}a: b\r\n c\r\n`, 'HPE_INVALID_HEADER_TOKEN'],
    [`${GET}a: b\n`, 'HPE_CR_EXPECTED'],
    [`${GET}a: b\rc`, 'HPE_LF_EXPECTED'],
    [`${GET}Content-Length: +1\r\n\r\n`, 'HPE_INVALID_CONTENT_LENGTH'],
    [`${GET}Content-Length: 1\r\nContent-Length: 1\r\n\r\n`, 'HPE_UNEXPECTED_CONTENT_LENGTH'],
    [`${GET}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`, 'HPE_INVALID_TRANSFER_ENCODING'],
    [`${GET}Transfer-Encoding: chunked, gzip\r\n\r\n`, 'HPE_INVALID_TRANSFER_ENCODING'],
    [`${CHUNKED}1 \r\n`, 'HPE_INVALID_CHUNK_SIZE'],
    [`${CHUNKED}1;a\nb`, 'HPE_CR_EXPECTED'],
    [`${CHUNKED}1\r\nab`, 'HPE_STRICT'],
    [`${GET}${CLOSE}\r\n${GET}`, 'HPE_CLOSED_CONNECTION'],
  ];
  for (const [request, code] of faults) {
    const server = http.createServer(() => {});
    const [near, far] = duplexPair();
    server.emit('connection', near);
    far.write(request, 'latin1');
    assert.strictEqual((await once(server, 'clientError'))[0].code, code, JSON.stringify(request));
  }
});

test('answers bad, large and slow requests', async () => {
  const status = async (request, options) => (await exchange(request, () => {}, options)).slice(9, 12);
  assert.strictEqual(await status('nonsense'), '400');
  assert.strictEqual(await status('GET / HTTP/1.1\r\n\r\n'), '400');
  assert.strictEqual(await status(`${GET}a: ${'b'.repeat(200)}\r\n\r\n`, { maxHeaderSize: 100 }), '431');
  const impatient = { requestTimeout: 30, connectionsCheckingInterval: 10 };
  assert.strictEqual(await status(GET, impatient), '408');
  assert.strictEqual(await status(`${POST}Content-Length: 2\r\n\r\na`, impatient), '408');
});

test('closes an idle connection', async () => {
  const options = { keepAliveTimeout: 20, keepAliveTimeoutBuffer: 0 };
  const reply = await exchange(`${GET}\r\n`, (_, response) => response.end(), options);
  assert.ok(reply.startsWith(OK));
});

test('refuses text that could split a reply', () => {
  const fresh = () => new http.ServerResponse({ method: 'GET' });
  assert.throws(() => fresh().setHeader('a', 'b\r\nc: d'), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => fresh().writeHead(200, { a: ['b', '\u010a'] }), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => fresh().writeHead(200, ['a\n', 'b']), { code: 'ERR_INVALID_HTTP_TOKEN' });
  assert.throws(() => fresh().writeHead(200, 'OK\r\n'), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => fresh().addTrailers({ a: '\n' }), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => fresh().writeEarlyHints({ link: '</a>', b: '\n' }), { code: 'ERR_INVALID_CHAR' });
});

test('merges repeated headers by their kind', async () => {
  let seen;
  const lines = 'Cookie: a\r\ncookie: b\r\nSet-Cookie: c\r\nETag: d\r\nETag: e\r\nX: f\r\nx: g\r\nconstructor: h\r\n';
  await exchange(`${GET}${lines}${CLOSE}\r\n`, (request, response) => {
    seen = request;
    response.end();
  });
  const expected = { host: 'a', cookie: 'a; b', 'set-cookie': ['c'], etag: 'd', x: 'f, g', constructor: 'h' };
  assert.deepStrictEqual({ ...seen.headers }, { ...expected, connection: 'close' });
  assert.deepStrictEqual(seen.headersDistinct.etag, ['d', 'e']);
  // Nothing treated it as a stream while it was open.
  assert.deepStrictEqual([seen.complete, seen.readableEnded, seen.destroyed, seen.aborted], [true, true, true, false]);
  await finished(seen);
});

test('a request that is first watched as its response finishes still ends and closes', async () => {
  const events = [];
  await exchange(`${GET}${CLOSE}\r\n`, (request, response) => {
    response.end(() => ['end', 'close'].forEach((name) => request.on(name, () => events.push(name))));
  });
  assert.deepStrictEqual(events, ['end', 'close']);
});

test('microtasks run between a body and its end', async () => {
  const events = [];
  await exchange(`${POST}${CLOSE}Content-Length: 1\r\n\r\na`, async (request, response) => {
    request.on('data', () => events.push('data'));
    await null;
    events.push(`complete ${request.complete}`);
    request.on('end', () => response.end());
  });
  assert.deepStrictEqual(events, ['data', 'complete false']);
});

test('a client that leaves aborts the request and closes the response', async () => {
  const server = http.createServer();
  await serving(server, async (port) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.write(`${POST}Content-Length: 2\r\n\r\na`);
    const [request, response] = await once(server, 'request');
    socket.destroy();
    await Promise.all([assert.rejects(text(request), { code: 'ECONNRESET' }), once(response, 'close')]);
    assert.strictEqual(response.writableEnded, false);
  });
});

test('a listener on the socket sees the bytes too', async () => {
  let seen = '';
  const server = http.createServer((_, response) => response.end());
  server.on('connection', (socket) => socket.on('data', (data) => (seen += data)));
  assert.ok((await serving(server, (port) => raw(port, `${GET}${CLOSE}\r\n`))).startsWith(OK));
  assert.strictEqual(seen, `${GET}${CLOSE}\r\n`);
});

test('an upgrade hands over the socket with what followed the head', async () => {
  const server = http.createServer();
  server.on('upgrade', (request, socket, head) => {
    socket.write(`${request.headers.upgrade} ${head}`);
    socket.pipe(socket);
  });
  await serving(server, async (port) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.write(`${GET}Connection: Upgrade\r\nUpgrade: echo\r\n\r\nfirst`);
    assert.strictEqual(String((await once(socket, 'data'))[0]), 'echo first');
    assert.strictEqual(await text(socket.end('second')), 'second');
  });
});

test('middleware can swap prototypes and wrap the methods', async () => {
  const calls = [];
  const prototype = Object.create(http.ServerResponse.prototype);
  const reply = await exchange(`${GET}${CLOSE}\r\n`, (request, response) => {
    Object.setPrototypeOf(request, Object.create(http.IncomingMessage.prototype));
    Object.setPrototypeOf(response, prototype);
    for (const name of ['writeHead', 'write', 'end']) {
      response[name] = function (...args) {
        calls.push(name);
        if (name === 'writeHead') this.setHeader('Late', request.headers.host);
        return prototype[name].apply(this, args);
      };
    }
    response.end('a');
    calls.push(response._header.split('\r\n')[1]);
  });
  assert.deepStrictEqual(calls, ['end', 'writeHead', 'Late: a']);
  assert.strictEqual(reply, `${OK}Late: a\r\n${CLOSE}Content-Length: 1\r\n\r\na`);
});

test('a response writes to any stream that it is given', async () => {
  let written = '';
  const response = new http.ServerResponse({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
  response.sendDate = false;
  response.assignSocket(new Writable({ write: (data, _, done) => done(void (written += data)) }));
  await once(response.end('a'), 'finish');
  assert.strictEqual(written, `${OK}Connection: keep-alive\r\nContent-Length: 1\r\n\r\na`);
});
