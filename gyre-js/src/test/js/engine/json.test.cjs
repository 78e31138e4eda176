'use strict';

const assert = require('node:assert/strict');
const { test } = require('../harness.cjs');

/** A replacer that changes nothing makes the engine do the work itself. */
const slowly = (value) => JSON.stringify(value, (key, each) => each);

let state = 7;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];

const TEXTS = [
  '',
  'a',
  '0',
  '12',
  '-1',
  'é',
  '東京',
  '"',
  '\\',
  '\n\u0001\u007f',
  '😀',
  '\ud800',
  '__proto__',
  'toJSON',
];
const PLAIN = [null, undefined, true, false, 0, -0, -7, 2 ** 31, 2 ** 53, 0.1, 1e21, 1e-7, NaN, -Infinity, ...TEXTS];
class Point {
  x = 1;
  #hidden = 2;
  get y() {
    return this.#hidden;
  }
}
const UNUSUAL = [
  () => new Date(0),
  () => Symbol('s'),
  () => () => 1,
  () => Object('boxed'),
  () => Array(2),
  () => /(a)(b)?/.exec('a'),
  () => new Map([[1, 2]]),
  () => new Point(),
  () => new Uint8Array(2),
  () => new Proxy({ a: 1 }, {}),
  () => new Error('e'),
  () => Object.freeze([1, 2.5]),
  () => Object.create({ toJSON: () => 'inherited' }),
  () => Object.create(new Proxy({}, { get: () => () => 'trapped' })),
  () => Object.assign([1], { toJSON: () => 'array' }),
  () => Object.defineProperty({ a: 1 }, 'toJSON', { value: () => 'unlisted' }),
  () => Object.defineProperty({ a: 1 }, 'b', { get: () => 2, enumerable: true }),
  () => Object.defineProperty([1], 0, { get: () => 2 }),
];

function generate(depth) {
  if (below(40) === 0) return pick(UNUSUAL)();
  if (depth === 0 || below(4) === 0) return pick(PLAIN);
  if (below(2) === 0) return Array.from({ length: below(4) }, () => generate(depth - 1));
  const object = pick([{ first: 1 }, { first: 1.5 }, {}, Object.create(null)]);
  for (let left = below(4); left > 0; left--) Reflect.set(object, pick(TEXTS), generate(depth - 1));
  if (below(5) === 0) delete object[pick(TEXTS)];
  return object;
}

test('writes random values as the engine does', () => {
  for (const make of UNUSUAL) assert.equal(JSON.stringify([make()]), slowly([make()]));
  for (let count = 0; count < 3000; count++) {
    const value = generate(3);
    assert.equal(JSON.stringify(value), slowly(value));
  }
});

test('sees a toJSON that is added later, and calls a getter once', () => {
  let reads = 0;
  const value = [
    new Point(),
    {
      get a() {
        return ++reads;
      },
    },
  ];
  assert.equal(JSON.stringify(value), '[{"x":1},{"a":1}]');
  assert.equal(JSON.stringify([new Point()]), '[{"x":1}]');
  Point.prototype.toJSON = () => 'point';
  assert.equal(JSON.stringify([new Point()]), '["point"]');
  delete Point.prototype.toJSON;
});

test('refuses cycles and big integers, and looks like a built-in', () => {
  const cycle = { list: [] };
  cycle.list.push(cycle, cycle);
  assert.throws(() => JSON.stringify(cycle), { name: 'TypeError', message: /circular/ });
  assert.throws(() => JSON.stringify({ a: 1n }), TypeError);
  assert.deepEqual([JSON.stringify.name, JSON.stringify.length, Object.keys(JSON)], ['stringify', 3, []]);
  assert.equal(JSON.stringify({ a: [1] }, null, 1), '{\n "a": [\n  1\n ]\n}');
  assert.equal(JSON.stringify(), undefined);
});
