'use strict';

const assert = require('node:assert/strict');
const vm = require('node:vm');
const { test } = require('../harness.cjs');

/** One loop serves every case, so that it meets each kind of object after the others. */
function keysOf(object, onKey = () => {}) {
  const keys = [];
  for (const key in object) {
    keys.push(key);
    onKey(key, object);
  }
  return keys;
}

test('own keys come with indexes first, and without symbols or hidden ones', () => {
  const object = Object.defineProperty({ b: 1, 2: 1, [Symbol('s')]: 1, a: 1, 1: 1 }, 'hidden', { value: 1 });
  assert.deepEqual(keysOf(object), ['1', '2', 'b', 'a']);
  assert.deepEqual(keysOf({}), []);
  assert.deepEqual(keysOf({ __proto__: null, a: 1 }), ['a']);
});

test('inherited keys follow, unless a nearer one hides them', () => {
  const object = Object.create({ a: 1, b: 1, c: 1 }, { b: { value: 1 }, c: { value: 1, enumerable: true } });
  assert.deepEqual(keysOf(object), ['c', 'a']);
  assert.deepEqual(keysOf({ __proto__: ['x'], a: 1 }), ['a', '0']);
});

test('a key that a prototype gains shows in the next loop', () => {
  class Point {
    x = 1;
    move() {}
  }
  assert.deepEqual(keysOf(new Point()), ['x']);
  for (const [prototype, key] of [
    [Point.prototype, 'y'],
    [Object.prototype, 'z'],
    [Object.prototype, '0'],
  ]) {
    prototype[key] = 1;
    const keys = keysOf(new Point());
    delete prototype[key];
    assert.deepEqual(keys, ['x', key]);
  }
});

test('other values give what they always did', () => {
  assert.deepEqual(keysOf('hi'), ['0', '1']);
  assert.deepEqual(keysOf(Object.assign([7], { a: 1 })), ['0', 'a']);
  assert.deepEqual(keysOf(new Proxy({}, { ownKeys: () => [] })), []);
  for (const value of [null, undefined, 7]) assert.deepEqual(keysOf(value), []);
});

test('an object that has grown into a dictionary gives every key', () => {
  for (const keyOf of [(index) => `key${index}`, String]) {
    const keys = Array.from({ length: 3000 }, (_, index) => keyOf(index));
    const object = {};
    for (const key of keys) object[key] = 1;
    assert.deepEqual(keysOf(object), keys);
    assert.deepEqual(keysOf({ __proto__: object }), keys);
  }
});

test('a key that is deleted is passed over, and one that is added is not reached', () => {
  const changing = (change) => keysOf({ a: 1, b: 1, c: 1 }, (key, object) => key === 'a' && change(object));
  assert.deepEqual(
    changing((object) => delete object.b),
    ['a', 'c'],
  );
  assert.deepEqual(
    changing((object) => delete object.b && delete object.c),
    ['a'],
  );
  assert.deepEqual(
    changing((object) => Object.assign(object, { d: 1, b: 'text' })),
    ['a', 'b', 'c'],
  );
});

test('a loop can be left early, nested, and paused', async () => {
  function* pairs(object) {
    for (const first in yield) {
      for (const second in object) {
        if (second === first) break;
        yield first + second;
      }
    }
  }
  const object = { a: 1, b: 1, c: 1 };
  const paused = pairs(object);
  paused.next();
  assert.deepEqual([paused.next(object).value, ...paused], ['ba', 'ca', 'cb']);

  const reads = [];
  for (const key in await object) reads.push(await (() => key));
  assert.deepEqual(
    reads.map((read) => read()),
    ['a', 'b', 'c'],
  );
});

test('it works inside the other loops, and in evaluated code', async () => {
  const keys = [];
  for await (const object of [{ a: 1 }]) for (const copy of [object]) for (const key in copy) keys.push(key);
  assert.deepEqual(keys, ['a']);
  assert.equal(vm.runInNewContext('with ({ object: { a: 1, b: 1 } }) for (var key in object) key'), 'b');
});
