'use strict';
const assert = require('node:assert/strict');
const channels = require('node:diagnostics_channel');
const dns = require('node:dns/promises');
const { once } = require('node:events');
const http = require('node:http');
const { Worker } = require('node:worker_threads');
const { test } = require('../harness.cjs');

async function exchange() {
  const server = http.createServer((request, response) => response.writeHead(201).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const [reply] = await once(http.get({ host: '127.0.0.1', port, path: '/x?y', agent: false }), 'response');
  await reply.toArray();
  await once(server.close(), 'close');
  return port;
}

const nextTurn = () => new Promise(setImmediate);

test('http, net and dns make entries only for an observer', async () => {
  const entries = new Map();
  const observer = new PerformanceObserver((list) => list.getEntries().forEach((one) => entries.set(one.name, one)));
  observer.observe({ entryTypes: ['http', 'net', 'dns'] });
  const port = await exchange();
  await dns.lookup('localhost');
  await nextTurn();
  await nextTurn();
  observer.disconnect();
  assert.equal(entries.get('HttpRequest').detail.req.url, '/x?y');
  assert.equal(entries.get('HttpClient').detail.res.statusCode, 201);
  assert.deepEqual(entries.get('connect').detail, { host: '127.0.0.1', port });
  assert.equal(entries.get('lookup').detail.hostname, 'localhost');
  assert.deepEqual(performance.getEntriesByType('http'), []);
});

test('a garbage collection is an entry', async () => {
  let entry;
  const observer = new PerformanceObserver((list) => ([entry] = list.getEntries()));
  observer.observe({ type: 'gc' });
  for (; !entry; await nextTurn()) assert.ok(new Array(1e6).fill(0.5));
  observer.disconnect();
  assert.ok(entry.duration >= 0 && entry.startTime <= performance.now() && entry.detail.kind > 0);
});

test('a measure takes any two of start, end and duration', () => {
  performance.mark('a', { startTime: 5 });
  const spans = [
    { start: 'a', end: 8 },
    { start: 'a', duration: 3 },
    { end: 8, duration: 3 },
  ];
  for (const span of spans) {
    const { startTime, duration } = performance.measure('m', span);
    assert.deepEqual([startTime, duration], [5, 3]);
  }
  performance.clearMarks('a');
  assert.throws(() => performance.measure('m', 'a'), { name: 'SyntaxError' });
});

test('a full buffer of resource entries asks for room', async () => {
  performance.setResourceTimingBufferSize(1);
  performance.addEventListener('resourcetimingbufferfull', () => performance.clearResourceTimings(), { once: true });
  for (const url of ['/1', '/2']) performance.markResourceTiming({ startTime: 1, endTime: 3 }, url, 'fetch', {}, '');
  await nextTurn();
  assert.deepEqual(
    performance.getEntriesByType('resource').map(({ name, duration }) => [name, duration]),
    [['/2', 2]],
  );
});

test("a worker counts from its parent's time origin", async () => {
  const before = performance.now();
  const source = "require('worker_threads').parentPort.postMessage([performance.timeOrigin, performance.now()])";
  const [[origin, now]] = await once(new Worker(source, { eval: true }), 'message');
  assert.equal(origin, performance.timeOrigin);
  assert.ok(now >= before && now <= performance.now());
});

test('built-in modules publish to their channels', async () => {
  const names = [
    'tracing:module.require:start',
    'tracing:net.server.listen:asyncEnd',
    'net.client.socket',
    'net.server.socket',
    'http.server.request.start',
    'http.client.response.finish',
  ];
  const heard = new Set();
  const hear = (message, name) => heard.add(name);
  for (const name of names) channels.subscribe(name, hear);
  require('node:os');
  await exchange();
  for (const name of names) channels.unsubscribe(name, hear);
  assert.deepEqual([...heard], names);
});
