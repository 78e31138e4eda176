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
