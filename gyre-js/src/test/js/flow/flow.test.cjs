'use strict';

const assert = require('node:assert');
const { EventEmitter } = require('node:events');
const { AsyncQueue, LoadShedder, RateLimiter, Semaphore } = require('gyre:flow');
const { test } = require('../harness.cjs');

test('a full queue makes puts wait, up to a bound', async () => {
  const queue = new AsyncQueue(1, { maxWaiting: 1 });
  await queue.put('a');
  const waiting = queue.put(undefined);
  await assert.rejects(queue.put('c'), { code: 'ERR_TOO_MANY_WAITING' });
  assert.strictEqual(await queue.take(), 'a');
  await waiting;
  queue.close();
  const rest = [];
  for await (const item of queue) rest.push(item);
  assert.deepStrictEqual(rest, [undefined]);
});

test('an aborted wait takes no permit', async () => {
  const semaphore = new Semaphore(1);
  await semaphore.acquire();
  const controller = new AbortController();
  const wait = semaphore.acquire({ signal: controller.signal });
  controller.abort();
  await assert.rejects(wait, { name: 'AbortError' });
  semaphore.release();
  assert.strictEqual(semaphore.available, 1);
  assert.throws(() => semaphore.release(), /more often/);
});

test('a limiter spaces what follows its burst', async () => {
  const start = process.hrtime.bigint();
  const limiter = new RateLimiter(1, { period: 10 });
  await Promise.all([1, 2, 3, 4].map(() => limiter.acquire()));
  assert.ok(process.hrtime.bigint() - start >= 30_000_000n);
});

test('a shedder answers 503 while too many responses are open', () => {
  const seen = [];
  const respond = () =>
    Object.assign(new EventEmitter(), {
      writeHead: (status, headers) => ({ end: () => seen.push([status, headers['Retry-After']]) }),
    });
  const handler = new LoadShedder({ maxQueueDepth: 1, retryAfter: 1500 }).wrap(() => seen.push('served'));
  const first = respond();
  handler({}, first);
  handler({}, respond());
  first.emit('close');
  handler({}, respond());
  assert.deepStrictEqual(seen, ['served', [503, 2], 'served']);
});

test('a shedder sheds on a stalled loop', () => {
  const shedder = new LoadShedder({ maxLoopDelay: 5 });
  const end = Date.now() + 30;
  while (Date.now() < end);
  assert.ok(shedder.check() >= 1000);
  shedder.close();
  assert.strictEqual(shedder.check(), 0);
});
