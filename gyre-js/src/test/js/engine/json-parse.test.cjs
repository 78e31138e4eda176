'use strict';

const assert = require('node:assert/strict');
const vm = require('node:vm');
const { test } = require('../harness.cjs');

let state = 11;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];
const several = (limit, make) => Array.from({ length: below(limit) }, make);

const KEYS =
  String.raw`a b id a a\u0062 __proto__ constructor toString length 0 1 7 -1 01 4294967294 4294967295 é 東京 \ud800`
    .split(' ')
    .concat('', 'k'.repeat(70));
const TEXTS = [
  ...KEYS,
  ...String.raw`\"\\\/\b\f\n\r\t x\ny \u0000 \uD83D\ude00 😀 \udc00x ÿ`.split(' '),
  '\ud800',
  '\u007f\u2028',
];
const NUMBERS =
  `0 -0 0.0 -0.0 1.0 -7 2147483647 2147483648 -2147483648 -2147483649 999999999999999 9007199254740993 0.1 1E3 1e+2
  0e0 -0e-1 1e400 -1e400 1e-400 5e-324 1.7976931348623157e308 123456789012345678901234567890 0.000000000000001`.split(
    /\s+/,
  );
const digits = (limit) => `${below(10)}${several(limit, () => below(10)).join('')}`;
const space = () => pick(['', '', '', ' ', '\n\t\r ']);

function randomText(depth) {
  const inner = () => `${space()}${randomText(depth - 1)}${space()}`;
  return pick([
    () => pick(['null', 'true', 'false']),
    () => pick(NUMBERS),
    () => `${pick(['', '-'])}${1 + below(9)}${digits(9)}.${digits(10)}`,
    () => `"${pick(TEXTS)}"`,
    () => `[${several(4, () => pick(NUMBERS))}${space()}]`,
    () => (depth > 0 ? `[${several(4, inner)}${space()}]` : '1'),
    () => (depth > 0 ? `{${several(4, () => `${space()}"${pick(KEYS)}"${space()}:${inner()}`)}}` : '{}'),
    () => (depth > 0 ? `{"id":${inner()},"__proto__":${inner()},"a":0,"id":${inner()}}` : '{ }'),
  ])();
}

/** The value with the order of its keys, or the error. */
function outcome(text) {
  try {
    const value = JSON.parse(text);
    return { value, written: JSON.stringify(value) };
  } catch (error) {
    return { name: error.name, message: error.message };
  }
}

/** For a boxed string the engine does the work itself. */
const assertAsEngine = (text) => assert.deepEqual(outcome(text), outcome(Object(text)), text);

test('parse gives what the engine gives', () => {
  for (let round = 0; round < 800; round++) assertAsEngine(randomText(3));
});

test('damaged text is refused in the words of the engine', () => {
  for (let round = 0; round < 500; round++) {
    const text = randomText(2);
    const at = below(text.length);
    const stray = pick(['', ...'"\\,:{}[]-+.0eux \0\n\u00a0']);
    assertAsEngine(text.slice(0, at) + stray + pick([text.slice(at), text.slice(at + 1), '']));
  }
  for (const text of ['', ' ', '-', '- 1', '01', '1.', '.1', '1e', '[1,]', '{"a":1,}', '"\\u12"', '1\0', '\ufeff1']) {
    assert.equal(outcome(text).name, 'SyntaxError', text);
  }
});

test('wide and deep values', () => {
  assertAsEngine(`{${Array.from({ length: 1500 }, (_, index) => `"k${index % 1400}":${index}`)}}`);
  for (const depth of [127, 128, 129]) assertAsEngine(`${'['.repeat(depth)}1${']'.repeat(depth)}`);
});

test('keys that come back often are defined, whatever the prototype holds', () => {
  Object.defineProperty(Object.prototype, 'trap', { set: assert.fail, configurable: true });
  Object.defineProperty(Object.prototype, 'fixed', { value: 0, configurable: true });
  try {
    for (let round = 0; round < 100; round++) {
      const value = JSON.parse(`{"trap":${round},"fixed":${round / 2},"__proto__":null}`);
      assert.deepEqual(Object.values(value), [round, round / 2, null]);
      assert.equal(Object.getPrototypeOf(value), Object.prototype);
    }
  } finally {
    delete Object.prototype.trap;
    delete Object.prototype.fixed;
  }
});

test('a parsed array takes any element, and a reviver still runs', () => {
  for (const text of ['[]', '[1,2]', '[1,2.5]', '[{},null]', '["a",1]']) {
    const array = JSON.parse(text);
    array.push(0.5, 'x', []);
    assert.equal(JSON.stringify(array.slice(0, -3)), text);
  }
  assert.deepEqual(
    JSON.parse('{"a":[1]}', (key, value) => (value === 1 ? 2 : value)),
    { a: [2] },
  );
});

test('values belong to the context that parsed them', () => {
  const check = `Array.from({ length: 80 }, () => JSON.parse('{"own":[]}')).every((each) => each instanceof Object && each.own instanceof Array)`;
  assert.equal(vm.runInThisContext(check), true);
  assert.equal(vm.runInNewContext(check), true);
});
