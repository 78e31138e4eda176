'use strict';

const assert = require('node:assert');
const { markAsUncloneable, markAsUntransferable } = require('node:worker_threads');
const { test } = require('../harness.cjs');

test('copies each kind of value', () => {
  const sparse = Object.assign([1], { 3: 4, extra: true, length: 6 });
  const values = [undefined, null, -0, NaN, 2 ** 40, 1n << 70n, 'é\ud800', sparse, new Date(5), /a\/b/giu];
  values.push(new Map([[{ a: 1 }, new Set([1, 'b'])]]), Object(1), Object('a'), Object(true), Object(1n));
  values.push(new Float64Array([1.5]), new DataView(new ArrayBuffer(4), 1, 2), JSON.parse('{"__proto__":1,"7":2}'));
  for (const value of values) assert.deepStrictEqual(structuredClone(value), value);
  assert.strictEqual(structuredClone(new Map([['a', 1]])).get('a'), 1);
});

test('copies objects that are used as tables', () => {
  const [byName, byNumber] = [{}, {}];
  for (let index = 0; index < 3000; index++) byName[`key${index}`] = { index };
  Object.assign(byNumber, { 7: 'a' }).name = 'b';
  byNumber[2 ** 31] = byNumber;
  const parsed = JSON.parse(JSON.stringify(byName));
  for (const table of [byName, byNumber, parsed]) {
    assert.deepStrictEqual(structuredClone(table), table);
    assert.deepStrictEqual(Object.keys(structuredClone(table)), Object.keys(table));
  }
});

test('keeps cycles and shared parts, and drops prototypes', () => {
  const bytes = new Uint8Array(8);
  const value = new (class Thing {})();
  Object.assign(value, { bytes, tail: bytes.subarray(4), self: value, list: [bytes] });
  const copy = structuredClone(value);
  copy.tail[0] = 9;
  assert.deepStrictEqual([copy.bytes[4], bytes[4]], [9, 0]);
  assert.ok(copy.self === copy && copy.list[0] === copy.bytes);
  assert.strictEqual(Object.getPrototypeOf(copy), Object.prototype);
});

test('an error keeps its type, message, stack and cause, and nothing else', () => {
  const error = Object.assign(new RangeError('far', { cause: [1] }), { code: 'X' });
  const copy = structuredClone(error);
  assert.ok(copy instanceof RangeError);
  assert.deepStrictEqual([copy.message, copy.stack, copy.cause, copy.code], ['far', error.stack, [1], undefined]);
});

test('copies blobs and files', async () => {
  const file = structuredClone(new File(['text'], 'a.txt', { type: 'text/plain', lastModified: 7 }));
  assert.strictEqual(await file.text(), 'text');
  assert.deepStrictEqual([file.name, file.type, file.lastModified], ['a.txt', 'text/plain', 7]);
});

test('shares a SharedArrayBuffer and those who wait on it', async () => {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  const copy = structuredClone(cells);
  const woken = Atomics.waitAsync(cells, 0, 0).value;
  copy[0] = 3;
  assert.deepStrictEqual([cells[0], Atomics.notify(copy, 0)], [3, 1]);
  const alive = setInterval(() => {}, 1000);
  assert.strictEqual(await woken, 'ok');
  clearInterval(alive);
});

test('a transfer detaches only if the clone succeeds', () => {
  const buffer = new ArrayBuffer(2, { maxByteLength: 8 });
  assert.throws(() => structuredClone([buffer, () => {}], { transfer: [buffer] }), { name: 'DataCloneError' });
  const moved = structuredClone(new Uint8Array(buffer), { transfer: [buffer] });
  moved.buffer.resize(8);
  assert.deepStrictEqual([buffer.detached, moved.length], [true, 8]);
});

test('refuses what it cannot copy or move', () => {
  const marked = {};
  markAsUncloneable(marked);
  const values = [Symbol(), new WeakMap(), Promise.resolve(), new Proxy({}, {}), marked];
  values.push(new URL('a:b'), new MessageChannel());
  for (const value of values) assert.throws(() => structuredClone({ value }), { name: 'DataCloneError' });
  const kept = new ArrayBuffer(1);
  markAsUntransferable(kept);
  for (const item of [kept, {}, new SharedArrayBuffer(1)]) {
    assert.throws(() => structuredClone(1, { transfer: [item] }), { name: 'DataCloneError' });
  }
});

test('a plain object keeps its key order, and loses what an earlier getter deletes', () => {
  const source = {
    b: 1,
    2: 0,
    get a() {
      return delete this.c;
    },
    c: 3,
    1: 0,
    ['__proto__']: 4,
  };
  source.self = source;
  const copy = structuredClone(source);
  assert.deepStrictEqual(Object.keys(copy), ['1', '2', 'b', 'a', '__proto__', 'self']);
  assert.deepStrictEqual([copy.a, copy.self === copy], [true, true]);
});
