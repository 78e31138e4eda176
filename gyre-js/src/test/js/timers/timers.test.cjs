'use strict';
const assert = require('node:assert/strict');
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { once } = require('node:events');
const { readFile } = require('node:fs');
const promises = require('node:timers/promises');
const { test } = require('../harness.cjs');

/** Gives the body a way to note steps, and resolves with them after the given number. */
const steps = (count, body) =>
  new Promise((resolve) => {
    const seen = [];
    body((step) => seen.push(step) === count && resolve(seen));
  });

test('in an I/O callback: ticks, microtasks, immediates, timers', async () => {
  const order = await steps(5, (note) =>
    readFile(__filename, () => {
      setTimeout(note, 0, 'timer');
      setImmediate(note, 'immediate');
      queueMicrotask(() => {
        process.nextTick(note, 'tick from a microtask');
        note('microtask');
      });
      process.nextTick(note, 'tick');
    }),
  );
  assert.deepEqual(order, ['tick', 'microtask', 'tick from a microtask', 'immediate', 'timer']);
});

test('a tick takes any number of arguments', async () => {
  for (const args of [[], [1], [1, 2], [1, 2, 3, 4]]) {
    assert.deepEqual(await new Promise((resolve) => process.nextTick((...got) => resolve(got), ...args)), args);
  }
  assert.throws(() => process.nextTick('code'), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('refresh revives a fired timer, and its number clears one', async () => {
  let runs = 0;
  const timer = setTimeout(() => runs++, 1);
  const cleared = setTimeout(assert.fail, 1);
  clearTimeout(`${cleared}`);
  await promises.setTimeout(1);
  timer.refresh();
  cleared.refresh();
  await promises.setTimeout(1);
  assert.equal(runs, 2);
  assert.deepEqual([timer._destroyed, cleared._idleTimeout], [true, -1]);
});

test('only referenced timers are active resources', () => {
  const count = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length;
  const before = count();
  const timer = setInterval(assert.fail, 1e6);
  assert.equal(count(), before + 1);
  timer.unref().unref();
  assert.equal(count(), before);
  assert.doesNotThrow(() => timer.unref.call({}));
  timer.ref().close();
  assert.equal(count(), before);
});

test('a delay that is too long warns and becomes 1', async () => {
  process.removeAllListeners('warning');
  const [[warning]] = await Promise.all([once(process, 'warning'), new Promise((done) => setTimeout(done, 2 ** 31))]);
  assert.equal(warning.name, 'TimeoutOverflowWarning');
});

test('promise timers abort with the reason as the cause', async () => {
  const controller = new AbortController();
  const waiting = promises.setTimeout(1e6, null, { signal: controller.signal });
  const ticks = promises.setInterval(1, 'tick', { signal: controller.signal });
  assert.equal((await ticks.next()).value, 'tick');
  controller.abort('enough');
  await assert.rejects(waiting, { name: 'AbortError', cause: 'enough' });
  await assert.rejects(Array.fromAsync(ticks), { code: 'ABORT_ERR' });
});

test('a store follows every kind of callback, and nothing else', async () => {
  const storage = new AsyncLocalStorage({ defaultValue: 'none' });
  const schedulers = [setTimeout, setImmediate, process.nextTick, queueMicrotask, (f) => readFile(__filename, f)];
  const stores = await Promise.all(
    schedulers.map((schedule, i) =>
      storage.run(i, () => new Promise((done) => schedule(() => done(storage.getStore())))),
    ),
  );
  assert.deepEqual(stores, [0, 1, 2, 3, 4]);
  assert.equal(await storage.run('a', async () => (await null, storage.getStore())), 'a');
  assert.equal(storage.run('b', () => AsyncResource.bind(() => storage.getStore()))(), 'b');
  assert.equal(storage.getStore(), 'none');
});

test('utilization counts from the start of the loop', async () => {
  await promises.setTimeout(2);
  const { loopStart, loopExit, bootstrapComplete } = performance.nodeTiming;
  const { idle, active } = performance.eventLoopUtilization();
  assert.ok(bootstrapComplete <= loopStart && loopStart + idle + active <= performance.now());
  assert.equal(loopExit, -1);
  assert.equal(performance.measure('boot', 'nodeStart', 'bootstrapComplete').entryType, 'measure');
});
