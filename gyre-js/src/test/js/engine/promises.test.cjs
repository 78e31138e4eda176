'use strict';
const assert = require('node:assert/strict');
const { test } = require('../harness.cjs');

test('then looks like the built-in', () => {
  const { value: then, ...flags } = Object.getOwnPropertyDescriptor(Promise.prototype, 'then');
  assert.deepEqual([then.name, then.length], ['then', 2]);
  assert.deepEqual(flags, { writable: true, enumerable: false, configurable: true });
  assert.throws(() => then.call({}), TypeError);
  assert.throws(() => new then(), TypeError);
});

test('each derived promise gets its own outcome', async () => {
  const source = Promise.resolve(1);
  const cycle = source.then(() => cycle);
  const outcomes = await Promise.allSettled([
    source.then((n) => n + 1),
    source.then(),
    source.then(() => ({ then: (resolve) => resolve('thenable') })),
    source.then(() => Promise.reject('adopted')),
    source
      .then(() => {
        throw 'thrown';
      })
      .then(assert.fail),
    source.then(() => ({
      get then() {
        throw 'getter';
      },
    })),
    cycle.catch((error) => error.name),
  ]);
  assert.deepEqual(
    outcomes.map((outcome) => outcome.value ?? `!${outcome.reason}`),
    [2, 1, 'thenable', '!adopted', '!thrown', '!getter', 'TypeError'],
  );
});

test('a derived promise takes many reactions, in order', async () => {
  const derived = Promise.resolve().then();
  const seen = [];
  await Promise.all(Array.from({ length: 20 }, (_, i) => derived.then(() => seen.push(i))));
  assert.deepEqual(seen, [...Array(20).keys()]);
});

test('then honours the species', async () => {
  class Sub extends Promise {}
  const derived = Sub.resolve(1).then((n) => n + 1);
  assert.ok(derived instanceof Sub);
  assert.equal(await derived, 2);
});

test('a weak reference holds its target through the running job', () => {
  assert.deepEqual(new WeakRef({ kept: true }).deref(), { kept: true });
});
