'use strict';
// Each of these was a difference from Node that a random program found.
const assert = require('node:assert/strict');
const { AsyncLocalStorage } = require('node:async_hooks');
const { test } = require('../harness.cjs');

const store = new AsyncLocalStorage();
const nextUnhandled = () =>
  new Promise((resolve) => process.once('unhandledRejection', () => resolve(store.getStore())));

test('a thenable that a reaction returns has the context of the reaction', async () => {
  const thenable = { then: (resolve) => resolve(store.getStore()) };
  assert.equal(await store.run('inner', () => Promise.resolve().then(() => thenable)), 'inner');
});

test('a rejection that passes through a then is reported in its context', async () => {
  const rejected = Promise.reject(new Error('passed on'));
  store.run('through', () => rejected.then(() => {}));
  assert.equal(await nextUnhandled(), 'through');
});

test('a module that awaits does not wait for the promise in its last statement', async () => {
  const module = await import('data:text/javascript,export const x = await 1; new Promise(() => {})');
  assert.equal(module.x, 1);
});

test('ticks that a throw leaves over run before the immediates', async () => {
  const order = [];
  await new Promise((resolve) => {
    process.once('uncaughtException', () => order.push('caught'));
    setTimeout(() => {
      setImmediate(() => resolve(order.push('immediate')));
      process.nextTick(() => {
        process.nextTick(() => order.push('tick'));
        throw new Error('in a tick');
      });
    });
  });
  assert.deepEqual(order, ['caught', 'tick', 'immediate']);
});

test('an I/O callback that throws leaves its ticks until after the next one', async () => {
  const [net, { once }] = [require('node:net'), require('node:events')];
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  const [[accepted]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  server.close();
  for (const [event, cause] of [
    ['data', (socket) => socket.write('x')],
    ['close', (socket) => socket.destroy()],
  ]) {
    const order = [];
    process.once('uncaughtException', () => order.push('caught'));
    await new Promise((resolve) => {
      function heard() {
        if (order.length > 0) return order.push('second');
        process.nextTick(() => resolve(order.push('tick')));
        throw new Error('in a listener');
      }
      for (const socket of [client, accepted]) socket.once(event, heard);
      setImmediate(() => [client, accepted].forEach(cause));
    });
    assert.deepEqual(order, ['caught', 'second', 'tick'], event);
  }
});

/** How many microtasks pass before a promise's reaction runs. */
async function microtasksUntil(promise) {
  let [count, isSettled] = [0, false];
  promise.catch(() => (isSettled = true));
  for (; !isSettled; count++) await undefined;
  return count;
}

test('an aborted wait rejects as late as in Node', async () => {
  const controller = new AbortController();
  const waiting = require('node:timers/promises').setImmediate(0, { signal: controller.signal });
  controller.abort();
  assert.equal(await microtasksUntil(waiting), 6);
});

test('a listener that is added during an event hears it, unless the last listener added it', () => {
  const [target, heard] = [new EventTarget(), []];
  const addAnother = (event) => target.addEventListener(event.type, () => heard.push(event.type));
  target.addEventListener('first', addAnother);
  target.addEventListener('first', () => {});
  target.addEventListener('last', addAnother);
  for (const type of ['first', 'last']) target.dispatchEvent(new Event(type));
  assert.deepEqual(heard, ['first']);
});

test("a stream's iterator gives a waiting chunk at once, and answers calls in order", async () => {
  const source = require('node:stream').Readable.from([1, Promise.resolve(2), 3]);
  const chunks = source[Symbol.asyncIterator]();
  const first = chunks.next();
  assert.deepEqual(await Promise.race([first, 'later']), { value: 1, done: false });
  const rest = await Promise.all([chunks.next(), chunks.return('end'), chunks.next()]);
  assert.deepEqual([...rest.map(({ value }) => value), source.destroyed], [2, 'end', undefined, true]);
});

test('a timer that had ended takes the context that refreshes it', async () => {
  const contexts = [];

  const fired = () => new Promise((resolve) => setTimeout(resolve, 1));
  const timer = store.run('first', () => setTimeout(() => contexts.push(store.getStore()), 1));
  await fired();
  store.run('second', () => timer.refresh());
  await fired();
  assert.deepEqual(contexts, ['first', 'second']);
});

test('finished reports a closed stream after its last events, and keeps an empty context', async () => {
  const { Writable, finished } = require('node:stream');
  const [closed, open, heard] = [new Writable(), new Writable(), []];
  closed.on('error', () => heard.push('error')).on('close', () => heard.push('close'));
  closed.destroy(new Error('broken'));
  process.nextTick(() => heard.push('tick'));
  finished(closed, (error) => heard.push(error.message));
  store.exit(() => finished(open, () => heard.push(store.getStore())));
  store.run('ender', () => open.destroy());
  await new Promise(setImmediate);
  assert.deepEqual(heard, ['error', 'close', 'tick', 'broken', undefined]);
});
