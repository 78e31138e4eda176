'use strict';

const assert = require('node:assert');
const diagnostics = require('node:diagnostics_channel');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { test } = require('../harness.cjs');
const { serving } = require('../http/helpers.cjs');

const OK = 'HTTP/1.1 200 OK\r\n';
const ONE_BYTE = 'Content-Length: 1\r\n\r\na';

const turn = () => new Promise(setImmediate);
const fetchText = async (...args) => (await fetch(...args)).text();
const withServer = (server, use) => serving(server, (port) => use(`http://127.0.0.1:${port}`));

/** How many connections two requests take, when each gets this reply. */
async function connectionsFor(reply, init) {
  const sockets = [];
  const server = net.createServer((socket) => {
    sockets.push(socket.on('error', () => {}).on('data', () => socket.write(reply)));
  });
  await withServer(server, async (origin) => {
    await fetchText(origin, init);
    await turn();
    await fetchText(origin, init);
  });
  for (const socket of sockets) socket.destroy();
  return sockets.length;
}

test('a connection is used again only if both ends allow it', async () => {
  assert.strictEqual(await connectionsFor(`HTTP/1.1 103 Hints\r\n\r\n${OK}${ONE_BYTE}`), 1);
  assert.strictEqual(await connectionsFor(`${OK}Content-Length: 300000\r\n\r\n${'a'.repeat(300_000)}`), 1);
  assert.strictEqual(await connectionsFor(`${OK}Connection: close\r\n${ONE_BYTE}`), 2);
  assert.strictEqual(await connectionsFor(`${OK}Keep-Alive: timeout=1\r\n${ONE_BYTE}`), 2);
  assert.strictEqual(await connectionsFor(`${OK}${ONE_BYTE}`, { headers: { connection: 'close' } }), 2);
});

test('a request that is aborted at once is not sent', async () => {
  const seen = [];
  const server = http.createServer(({ url }, response) => response.end(`${seen.push(url)}`));
  await withServer(server, async (origin) => {
    await fetchText(`${origin}/first`);
    await turn();
    const controller = new AbortController();
    const pending = fetch(`${origin}/aborted`, { signal: controller.signal });
    controller.abort();
    await assert.rejects(pending, { name: 'AbortError' });
    await fetchText(`${origin}/last`);
  });
  assert.deepStrictEqual(seen, ['/first', '/last']);
});

test('a method keeps its case, and a control character in a header is refused', async () => {
  const server = net.createServer((socket) =>
    socket.once('data', (head) => socket.end(`${OK}\r\n${head.toString().split(' ')[0]}`)),
  );
  await withServer(server, async (origin) => {
    assert.strictEqual(await fetchText(origin, { method: 'Purge' }), 'Purge');
    await assert.rejects(
      fetch(origin, { headers: { a: '\x01' } }),
      ({ cause }) => cause.message === 'invalid a header',
    );
  });
});

test('a replaced http.request does not see a fetch', async () => {
  const { request } = http;
  http.request = () => assert.fail('called');
  try {
    const server = http.createServer((_, response) => response.end('a'));
    assert.strictEqual(await withServer(server, fetchText), 'a');
  } finally {
    http.request = request;
  }
});

test("tracing tools hear of a fetch on undici's channels, and may add a header", async () => {
  const heard = [];
  const listeners = Object.entries({
    'undici:request:create': ({ request }) => heard.push(request.addHeader('traceparent', 'id').path),
    'undici:client:sendHeaders': ({ headers }) => heard.push(headers.split('\r\n')[0]),
    'undici:request:headers': ({ response }) => heard.push(response.statusCode),
    'undici:request:trailers': ({ request }) => heard.push(request.completed),
    'undici:request:error': ({ error }) => heard.push(error.code),
    'http.client.request.start': () => heard.push('http'),
  });
  for (const [name, listener] of listeners) diagnostics.subscribe(name, listener);
  const server = http.createServer(({ url, socket, headers }, response) =>
    url === '/cut' ? socket.end() : response.end(headers.traceparent),
  );
  await withServer(server, async (origin) => {
    assert.strictEqual(await fetchText(`${origin}/a?b`), 'id');
    await assert.rejects(fetch(`${origin}/cut`));
  });
  for (const [name, listener] of listeners) diagnostics.unsubscribe(name, listener);
  assert.deepStrictEqual(heard, [
    '/a?b',
    'GET /a?b HTTP/1.1',
    200,
    true,
    '/cut',
    'GET /cut HTTP/1.1',
    'UND_ERR_SOCKET',
  ]);
});

test('an upload waits for a slow server, and stops when the server has answered', () => {
  const server = http.createServer();
  return withServer(server, async (origin) => {
    let pulls = 0;
    const chunk = new Uint8Array(1 << 20);
    const body = new ReadableStream({ pull: (source) => (++pulls < 200 ? source.enqueue(chunk) : source.close()) });
    const pending = fetchText(origin, { method: 'POST', body, duplex: 'half' });
    const [, response] = await once(server, 'request');
    for (let count = 0; count < 200; count++) await turn();
    assert.ok(pulls < 64, `${pulls} MB were taken`);
    response.end('enough');
    assert.strictEqual(await pending, 'enough');
  });
});
