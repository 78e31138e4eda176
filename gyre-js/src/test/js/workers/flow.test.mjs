import assert from 'node:assert';
import { writeFileSync } from 'node:fs';
import { WorkerPool, inSlices, portBacklog } from 'gyre:flow';
import harness from '../harness.cjs';

const { test } = harness;

writeFileSync(
  'job.mjs',
  `export default (job) => {
    if (job === 'throw') throw Object.assign(new TypeError('no'), { code: 'E_NO' });
    if (job === 'exit') process.exit(3);
    if (job === 'function') return () => {};
    if (job instanceof Int32Array) return Atomics.store(job, 1, 1), Atomics.notify(job, 1), Atomics.wait(job, 0, 0);
    return job * 2;
  };`,
);
const gate = () => new Int32Array(new SharedArrayBuffer(8));

test('a pool answers each job, and outlives those that fail', async () => {
  const pool = new WorkerPool('./job.mjs', { size: 2 });
  assert.deepStrictEqual(await Promise.all([1, 2, 3].map((job) => pool.run(job))), [2, 4, 6]);
  await assert.rejects(pool.run('throw'), { name: 'TypeError', code: 'E_NO' });
  await assert.rejects(pool.run('exit'), /status 3/);
  await assert.rejects(pool.run('function'), { name: 'DataCloneError' });
  await assert.rejects(pool.run(Symbol('job')), { name: 'DataCloneError' });
  const last = await pool.submit(4);
  await pool.close();
  assert.strictEqual(await last.result, 8);
  await assert.rejects(pool.run(1), /closed/);
});

test('a fast sender waits, and an abort ends a running job', async () => {
  const pool = new WorkerPool('./job.mjs', { size: 1, maxQueue: 1, maxWaiting: 1 });
  const [stuck, controller] = [gate(), new AbortController()];
  const running = await pool.submit(stuck, { signal: controller.signal });
  await Atomics.waitAsync(stuck, 1, 0).value;
  await pool.submit(1);
  let isTaken = false;
  const waiting = pool.submit(2).finally(() => (isTaken = true));
  await assert.rejects(pool.submit(3));
  assert.deepStrictEqual([pool.queued, isTaken], [1, false]);
  controller.abort();
  await assert.rejects(running.result, { name: 'AbortError' });
  assert.strictEqual(await (await waiting).result, 4);
});

test('timers run between slices, and a generator gives the result', async () => {
  let hasFired = false;
  function* untilTimer() {
    setTimeout(() => (hasFired = true), 1);
    while (!hasFired) yield;
    return 'done';
  }
  assert.strictEqual(await inSlices(untilTimer()), 'done');
  const seen = [];
  await inSlices('ab', (item, index) => seen.push(item + index));
  assert.deepStrictEqual(seen, ['a0', 'b1']);
});

test('an abort stops slicing before the next step, and closes the iterator', async () => {
  const controller = new AbortController();
  const log = [];
  function* endless() {
    try {
      for (;;) yield log.push('step');
    } finally {
      log.push('closed');
    }
  }
  await assert.rejects(
    inSlices(endless(), () => controller.abort(), controller),
    { name: 'AbortError' },
  );
  assert.deepStrictEqual(log, ['step', 'closed']);
  await assert.rejects(inSlices([1], { budget: 0 }), { code: 'ERR_OUT_OF_RANGE' });
});

test('the backlog counts messages that wait', () => {
  const { port1, port2 } = new MessageChannel();
  const before = portBacklog();
  port1.postMessage(1);
  port1.postMessage(2);
  assert.strictEqual(portBacklog() - before, 2);
  port2.close();
  assert.strictEqual(portBacklog(), before);
});
