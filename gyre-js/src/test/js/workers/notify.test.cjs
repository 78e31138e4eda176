'use strict';

const assert = require('node:assert');
const { test } = require('../harness.cjs');

test('Atomics.notify takes a count that is no 32-bit integer, as esbuild gives it', async () => {
  const cells = new Int32Array(new SharedArrayBuffer(4));
  for (const [count, woken] of [
    [Infinity, 2],
    [2 ** 32, 2],
    ['Infinity', 2],
    [undefined, 2],
    [1.5, 1],
    [1 - 2 ** 32, 0],
    [NaN, 0],
  ]) {
    const waits = [Atomics.waitAsync(cells, 0, 0).value, Atomics.waitAsync(cells, 0, 0).value];
    assert.strictEqual(Atomics.notify(cells, 0, count), woken, `${count}`);
    Atomics.notify(cells, 0);
    const alive = setInterval(() => {}, 1000);
    await Promise.all(waits);
    clearInterval(alive);
  }
});
