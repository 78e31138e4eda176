// A small script with pool work, timers and an assertion, which passes in every order.
import assert from 'node:assert';
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const done = [];
const step = async (name, delay) => {
  await sleep(delay);
  await stat('.');
  done.push(name);
};
await Promise.all([step('a', 10), step('b', 20), step('c', 1000)]);
assert.deepStrictEqual(done.sort(), ['a', 'b', 'c']);
