'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');
const { test } = require('../harness.cjs');

fs.writeFileSync('text', 'shared');

/** What a worker makes of an expression, once the worker has ended. */
async function inWorker(expression, options) {
  const source = `const fs = require('node:fs'), { parentPort, workerData } = require('node:worker_threads');
    Promise.resolve(${expression}).then((answer) => parentPort.postMessage(answer))`;
  const worker = new Worker(source, { eval: true, ...options });
  const [[answer]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  return answer;
}

test("a worker reads its parent's descriptor, and leaves it open", async () => {
  const fd = fs.openSync('text');
  assert.equal(await inWorker("fs.readFileSync(workerData, 'utf8')", { workerData: fd }), 'shared');
  fs.closeSync(fd);
});

test("a worker's descriptors end with it, unless it does not track them", async () => {
  const tracked = await inWorker("fs.openSync('text')");
  assert.throws(() => fs.fstatSync(tracked), { code: 'EBADF' });
  const kept = await inWorker("fs.openSync('text')", { trackUnmanagedFds: false });
  assert.equal(fs.readFileSync(kept, 'utf8'), 'shared');
  fs.closeSync(kept);
});

test('a FileHandle moves to a worker, and only by transfer', async () => {
  const handle = await fs.promises.open('text');
  assert.throws(() => structuredClone(handle), { name: 'DataCloneError' });
  const reading = handle.stat();
  assert.throws(() => structuredClone(handle, { transfer: [handle] }), { name: 'DataCloneError' });
  await reading;
  const answer = inWorker("workerData.readFile('utf8').finally(() => workerData.close())", {
    workerData: handle,
    transferList: [handle],
  });
  assert.equal(handle.fd, -1);
  assert.equal(await answer, 'shared');
});
