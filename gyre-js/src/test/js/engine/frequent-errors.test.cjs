'use strict';
// The first errors get their stacks from the engine, and later ones by a short cut. AggregateError never takes it.

const assert = require('node:assert/strict');
const vm = require('node:vm');
const { test } = require('../harness.cjs');

let state = 5;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const framesOf = (error) => error.stack.split('\n').slice(1);

class Quick extends RangeError {}
class Slow extends AggregateError {}

/** Two errors from one place. */
function pair(kinds) {
  const errors = [];
  for (const Kind of kinds) errors.push(new Kind([]));
  return errors;
}

function assertSame([quick, slow]) {
  assert.deepEqual(framesOf(quick), framesOf(slow));
}

const KINDS = [
  [Error, AggregateError],
  [TypeError, AggregateError],
  [Quick, Slow],
];

const CALLERS = [
  (next) => next(),
  (next) => [0].forEach(next),
  (next) => next.call(null),
  (next) => Reflect.apply(next.bind(null), null, []),
  (next) =>
    ({
      get value() {
        return next();
      },
    }).value,
  (next) =>
    new (class Made {
      constructor() {
        next();
      }
    })(),
  (next) => [
    ...(function* steps() {
      yield next();
      yield next();
    })(),
  ],
  (next) => {
    next();
    next();
  },
];

test('errors made all over a changing stack have the frames that the engine gives', () => {
  const made = [];
  function descend(depth) {
    Error.stackTraceLimit = [10, 10, 10, 0, 1, 3, 60, Infinity][below(8)];
    made.push(pair(KINDS[below(KINDS.length)]));
    if (depth > 0) CALLERS[below(CALLERS.length)](() => descend(depth - 1));
    if (below(2) === 0) made.push(pair(KINDS[0]));
  }
  try {
    for (let round = 0; round < 24; round++) descend(round % 9);
  } finally {
    Error.stackTraceLimit = 10;
  }
  assert.ok(made.length > 150);
  made.forEach(assertSame);
});

test('each keeps the functions that await it', async () => {
  async function inner() {
    await null;
    return pair(KINDS[0]);
  }
  const outer = async () => await inner();
  for (let round = 0; round < 50; round++) {
    const errors = await outer();
    assertSame(errors);
    assert.match(errors[0].stack, /async outer/);
  }
});

test('captureStackTrace leaves out the same frames each time', () => {
  const capture = (target, last) => (Error.captureStackTrace(target, last), target);
  const middle = (last) => capture({}, last);
  const seen = Array.from({ length: 60 }, () =>
    [undefined, capture, middle, assertSame].map((last) => framesOf(middle(last))),
  );
  for (const each of seen) assert.deepEqual(each, seen[0]);
  const [all, underCapture, underMiddle, none] = seen[0];
  assert.deepEqual([underCapture[0], underMiddle[0], none], [all[1], all[2], []]);
});

test('a context has its own limit', () => {
  const code = `Error.stackTraceLimit = 2; Array.from({ length: 60 }, () => Error('x').stack.split('\\n').length)`;
  assert.deepEqual([...new Set(vm.runInNewContext(code))], [3]);
});
