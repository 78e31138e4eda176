'use strict';
// Each case runs often enough for its shapes to become hot, and must give the same before and after.

const assert = require('node:assert/strict');
const { test } = require('../harness.cjs');

const TIMES = 80;
const symbol = Symbol('s');
const often = (name, check) =>
  test(name, async () => {
    for (let time = 0; time < TIMES; time++) await check(time);
  });
const plain = (value) => ({ value, writable: true, enumerable: true, configurable: true });

often('spread copies enumerable properties in order, as plain data', (time) => {
  const value = [time, time + 0.5, `${time}`, null][time % 4];
  const copy = { b: 0, ...Object.freeze({ [symbol]: 1, a: value, b: 2 }), ...null, ...undefined, ...7, c: 3 };
  assert.deepEqual(Reflect.ownKeys(copy), ['b', 'a', 'c', symbol]);
  assert.deepEqual(Object.getOwnPropertyDescriptor(copy, 'a'), plain(value));
  assert.equal(copy.b, 2);
});

often('spread reads getters, indexes and strings, and skips what is hidden or inherited', (time) => {
  const source = Object.create({ inherited: 1 }, { hidden: { value: 1 }, got: { get: () => time, enumerable: true } });
  assert.deepEqual({ ...source, ...{ 1: 'x', a: 1 }, ...'h' }, { 0: 'h', 1: 'x', got: time, a: 1 });
});

often('spread runs no setter, not even that of __proto__', () => {
  const copy = {
    set a(value) {
      assert.fail(`The setter got ${value}.`);
    },
    ...JSON.parse('{"a":1,"__proto__":{"b":2}}'),
  };
  assert.equal(Object.getPrototypeOf(copy), Object.prototype);
  assert.deepEqual(Object.getOwnPropertyDescriptors(copy), { a: plain(1), ['__proto__']: plain({ b: 2 }) });
});

class Private {
  #secret = 1;
  shown = 2;
  static secretOf = (object) => (#secret in object ? object.#secret : undefined);
}

often('a private field is not copied', () => {
  for (const copy of [{ ...new Private() }, Object.assign({}, new Private())]) {
    assert.deepEqual([copy, Private.secretOf(copy)], [{ shown: 2 }, undefined]);
  }
});

often('rest leaves out the keys that were named', (time) => {
  const { a, [time % 2 ? 'b' : symbol]: other, ...rest } = { a: 1, b: 2, c: 3, [symbol]: 4 };
  const { ...all } = rest;
  assert.deepEqual([a, other, all], time % 2 ? [1, 2, { c: 3, [symbol]: 4 }] : [1, 4, { b: 2, c: 3 }]);
});

often('spread and rest may wait', async (time) => {
  const { [await 'a']: a, ...rest } = { ...(await { a: time }), b: await 2, ...(await { c: 3 }) };
  assert.deepEqual([a, rest], [time, { b: 2, c: 3 }]);
});

often('Object.assign runs setters, and sees what they do to the source', (time) => {
  const source = { a: 1, b: 2, c: 3, d: 4 };
  const target = Object.create({
    set a(value) {
      source.d += value;
      if (time % 2) delete source.b;
    },
  });
  assert.equal(Object.assign(target, null, source, { e: 5 }), target);
  assert.deepEqual({ ...target }, time % 2 ? { c: 3, d: 5, e: 5 } : { b: 2, c: 3, d: 5, e: 5 });
});

often('Object.assign stops at what it cannot write', () => {
  const target = Object.defineProperty({}, 'b', { value: 0 });
  assert.throws(() => Object.assign(target, { a: 1, b: 2, c: 3 }), TypeError);
  assert.deepEqual(target, { a: 1 });
  assert.throws(() => Object.assign(Object.preventExtensions({}), { a: 1 }), TypeError);
  assert.throws(() => Object.assign(null, { a: 1 }), TypeError);
  assert.equal(Object.assign(1, { a: 1 }).a, 1);
  assert.deepEqual(Object.assign([1, 2], { length: 1 }), [1]);
});

const parents = [{ kind: 0 }, { kind: 1 }, null, Array.prototype, new Proxy({}, {})];

often('Object.setPrototypeOf keeps every property as it was', (time) => {
  const object = Object.defineProperties(new Private(), {
    got: { get: () => time },
    fixed: { value: time % 3 ? time : 0.5 },
    [symbol]: plain('s'),
  });
  const names = new WeakMap([[object, 'name']]);
  const before = Object.entries(Object.getOwnPropertyDescriptors(object));
  const parent = parents[time % parents.length];
  assert.equal(Object.setPrototypeOf(object, parent), object);
  assert.equal(Object.getPrototypeOf(object), parent);
  assert.deepEqual(Object.entries(Object.getOwnPropertyDescriptors(object)), before);
  assert.deepEqual([object[symbol], Private.secretOf(object), names.get(object)], ['s', 1, 'name']);
});

often('Object.setPrototypeOf refuses a cycle and a closed object, and leaves them whole', () => {
  const [object, closed] = [{ a: 1 }, Object.preventExtensions({ a: 1 })];
  assert.throws(() => Object.setPrototypeOf(object, object), TypeError);
  assert.throws(() => Object.setPrototypeOf(closed, parents[0]), TypeError);
  assert.throws(() => Object.setPrototypeOf(object, 1), TypeError);
  assert.deepEqual([object, closed], [{ a: 1 }, { a: 1 }]);
});

often('children see a change of their grandparent', () => {
  const parent = Object.setPrototypeOf({ own: 1 }, parents[0]);
  const child = Object.create(parent);
  const read = () => [child.own, child.kind];
  assert.deepEqual(read(), [1, 0]);
  Object.setPrototypeOf(parent, parents[1]).own = 2;
  assert.deepEqual(read(), [2, 1]);
});

test('thousands of shapes are each copied right', () => {
  for (let kind = 0; kind < 2500; kind++) {
    const source = { [`a${kind % 50}`]: kind, [`b${Math.floor(kind / 50)}`]: 0 };
    assert.equal(JSON.stringify({ ...source }), JSON.stringify(source));
  }
});
