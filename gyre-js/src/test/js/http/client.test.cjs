'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { subscribe } = require('node:diagnostics_channel');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { buffer, text } = require('node:stream/consumers');
const { test } = require('../harness.cjs');
const { serving } = require('./helpers.cjs');

const host = '127.0.0.1';
const OK = 'HTTP/1.1 200 OK\r\n';

const responseTo = async (request) => (await once(request, 'response'))[0];
const replying = (reply) =>
  net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(reply)));
const fetchFrom = (reply, options) =>
  serving(replying(reply), async (port) => text(await responseTo(http.get({ host, port, agent: false, ...options }))));

test('sends a body that is larger than any buffer, and reads it back', async () => {
  const body = Buffer.alloc(3_000_000, 'abcdefg');
  await serving(
    http.createServer((request, response) => request.pipe(response)),
    async (port) => {
      const response = await responseTo(http.request({ host, port, method: 'PUT', agent: false }).end(body));
      assert.ok(body.equals(await buffer(response)));
    },
  );
});

test('reads every framing', async () => {
  assert.strictEqual(await fetchFrom(`${OK}\r\nto the end`), 'to the end');
  assert.strictEqual(await fetchFrom(`HTTP/1.1 102 Wait\r\n\r\n${OK}Content-Length: 1\r\n\r\na`), 'a');
  assert.strictEqual(await fetchFrom(`${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n`), 'a');
  assert.strictEqual(await fetchFrom(`${OK}Content-Length: 9\r\n\r\n`, { method: 'HEAD' }), '');
});

test('reports broken responses', async () => {
  await assert.rejects(fetchFrom(''), { code: 'ECONNRESET', message: 'socket hang up' });
  await assert.rejects(fetchFrom(`${OK}Content-Length: 2\r\n\r\na`), { code: 'ECONNRESET', message: 'aborted' });
  await assert.rejects(fetchFrom('SMTP'), { code: 'HPE_INVALID_CONSTANT' });
  const large = `${OK}a: ${'b'.repeat(200)}\r\n\r\n`;
  await assert.rejects(fetchFrom(large, { maxHeaderSize: 100 }), { code: 'HPE_HEADER_OVERFLOW' });
});

test('refuses text that could split a request', () => {
  const options = { createConnection: () => assert.fail('connected') };
  assert.throws(() => http.get({ ...options, path: '/ HTTP/1.1\r\n' }), { code: 'ERR_UNESCAPED_CHARACTERS' });
  assert.throws(() => http.get({ ...options, method: 'GET /' }), { code: 'ERR_INVALID_HTTP_TOKEN' });
  assert.throws(() => http.get({ ...options, host: 'a\r\nb' }), { code: 'ERR_INVALID_CHAR' });
  assert.throws(() => http.get({ ...options, headers: { a: '\n' } }), { code: 'ERR_INVALID_CHAR' });
});

test('queued requests share a socket, and each keeps its own context', async () => {
  const agent = http.Agent({ keepAlive: true, maxSockets: 1 });
  const storage = new AsyncLocalStorage();
  const server = http.createServer((request, response) => response.end(`${request.socket.remotePort}`));
  await serving(server, async (port) => {
    const call = () =>
      new Promise((resolve) => {
        http.get({ host, port, agent }, async (response) => resolve([storage.getStore(), await text(response)]));
      });
    const answers = await Promise.all([1, 2, 3].map((id) => storage.run(id, call)));
    assert.deepStrictEqual(
      answers,
      [1, 2, 3].map((id) => [id, answers[0][1]]),
    );
  });
  agent.destroy();
});

test('a signal and a timeout each reach a waiting request', async () => {
  await serving(
    http.createServer(() => {}),
    async (port) => {
      const controller = new AbortController();
      const request = http.get({ host, port, agent: false, timeout: 10, signal: controller.signal });
      request.on('timeout', () => controller.abort());
      await assert.rejects(responseTo(request), { name: 'AbortError' });
    },
  );
});

test('waits for 100 Continue, and takes an upgrade', async () => {
  const server = http.createServer((request, response) => request.pipe(response));
  server.on('upgrade', (_, socket) => socket.end('HTTP/1.1 101 Yes\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nhello'));
  await serving(server, async (port) => {
    const request = http.request({ host, port, agent: false, method: 'PUT', headers: { Expect: '100-continue' } });
    await once(request, 'continue');
    assert.strictEqual(await text(await responseTo(request.end('body'))), 'body');
    const headers = { Connection: 'upgrade', Upgrade: 'x' };
    const [, socket, head] = await once(http.get({ host, port, headers }), 'upgrade');
    assert.strictEqual(head + (await text(socket)), 'hello');
  });
});

test('publishes each stage to its diagnostics channel', async () => {
  const stages = ['client.request.created', 'client.request.start', 'server.response.created', 'server.request.start'];
  stages.push('server.response.finish', 'client.response.finish');
  const seen = [];
  for (const stage of stages) subscribe(`http.${stage}`, ({ request }) => seen.push(`${stage} ${request.method}`));
  await serving(
    http.createServer((_, response) => response.end()),
    async (port) => {
      await text(await responseTo(http.get({ host, port, agent: false })));
    },
  );
  assert.deepStrictEqual(
    seen,
    stages.map((stage) => `${stage} GET`),
  );
});
