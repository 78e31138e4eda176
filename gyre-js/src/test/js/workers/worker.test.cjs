'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { text } = require('node:stream/consumers');
const { pathToFileURL } = require('node:url');
const threads = require('node:worker_threads');
const { test } = require('../harness.cjs');

const { Worker, SHARE_ENV } = threads;
const PRELUDE = "const { parentPort, workerData, ...threads } = require('node:worker_threads');";
const start = (source, options) => new Worker(PRELUDE + source, { eval: true, ...options });
const answerOf = async (worker) => (await once(worker, 'message'))[0];
const cells = () => new Int32Array(new SharedArrayBuffer(8));

test('an entry is a file, a file URL or a data URL', async () => {
  const source = "import { parentPort } from 'node:worker_threads'; parentPort.postMessage(process.argv.slice(-2));";
  fs.writeFileSync('é cho.mjs', source);
  const entries = ['./é cho.mjs', pathToFileURL('é cho.mjs'), new URL(`data:text/javascript,${source}`)];
  for (const entry of entries) {
    assert.deepStrictEqual(await answerOf(new Worker(entry, { argv: [1, 'b'] })), ['1', 'b']);
  }
  assert.throws(() => new Worker('bare.js'), { code: 'ERR_WORKER_PATH' });
});

test('a worker gets its data, transfers, name and environment data', async () => {
  threads.setEnvironmentData('colour', 'red');
  const buffer = new Uint8Array([7]).buffer;
  const source = `parentPort.postMessage([new Uint8Array(workerData)[0], threads.threadName, threads.threadId,
    threads.isMainThread, threads.getEnvironmentData('colour'), { ...process.env }])`;
  const worker = start(source, { workerData: buffer, transferList: [buffer], name: 'n', env: { A: 1 } });
  assert.strictEqual(buffer.byteLength, 0);
  const id = worker.threadId;
  assert.deepStrictEqual(await answerOf(worker), [7, 'n', id, false, 'red', { A: '1' }]);
  assert.throws(() => start('', { workerData() {} }), { name: 'DataCloneError' });
});

test('SHARE_ENV reaches a reference to process.env that was taken earlier', async () => {
  const { env } = process;
  env.GONE = 'soon';
  await once(start('process.env.SHARED = 5; delete process.env.GONE', { env: SHARE_ENV }), 'exit');
  assert.deepStrictEqual([env.SHARED, 'GONE' in env, Object.keys(env).includes('SHARED')], ['5', false, true]);
});

test("standard streams can be the parent's to use", async () => {
  const captured = { stdin: true, stdout: true, stderr: true };
  const worker = start("console.error('e'); process.stdin.pipe(process.stdout)", captured);
  worker.stdin.write('one ');
  worker.stdin.end('two');
  assert.deepStrictEqual(await Promise.all([text(worker.stdout), text(worker.stderr)]), ['one two', 'e\n']);
});

test('an error keeps its class, cause and properties, and loses only what cannot be cloned', async () => {
  const source = `class Mine extends RangeError { name = 'Mine'; code = 4; retry = () => {} }
    throw new Mine('m', { cause: Object.assign(new Error('c'), { errno: 2 }) })`;
  const [error] = await once(start(source), 'error');
  assert.ok(error instanceof RangeError);
  assert.deepStrictEqual([error.name, error.message, error.code, error.cause.errno], ['Mine', 'm', 4, 2]);
});

test('terminate ends a worker inside Atomics.wait, and its own workers', async () => {
  const shared = cells();
  const source = `new threads.Worker('for (;;);', { eval: true }).on('online', () => {
    parentPort.postMessage(0);
    try { Atomics.wait(workerData, 0, 0) } finally { workerData[1] = 1 } })`;
  const worker = start(source, { workerData: shared });
  await answerOf(worker);
  assert.deepStrictEqual([await worker.terminate(), shared[1]], [1, 0]);
});

test('the ports of a worker that is terminated at once close', async () => {
  const { port1, port2 } = new MessageChannel();
  start('setInterval(() => {}, 1e3)', { workerData: port2, transferList: [port2] }).terminate();
  await once(port1.on('message', assert.fail), 'close');
});

test('waitAsync times out, and is woken before its timeout by another thread', async () => {
  const alive = setInterval(() => {}, 1e6);
  const shared = cells();
  assert.strictEqual(await Atomics.waitAsync(shared, 0, 0, 5).value, 'timed-out');
  assert.strictEqual(Atomics.notify(shared, 0), 0);
  const waits = [Atomics.waitAsync(shared, 0, 0, 1e6).value, Atomics.waitAsync(shared, 0, 0).value];
  start('Atomics.notify(workerData, 0)', { workerData: shared });
  assert.deepStrictEqual(await Promise.all(waits), ['ok', 'ok']);
  clearInterval(alive);
});

test('every message comes before exit, to a listener that comes and goes', async () => {
  const worker = start('for (let n = 0; n < 1500; n++) parentPort.postMessage(n)');
  const exited = once(worker, 'exit');
  let count = 0;
  worker.on('message', (value) => assert.strictEqual(value, count++));
  await exited;
  assert.strictEqual(count, 1500);
});

test('timers run during a flood of messages', async () => {
  const worker = start('for (;;) parentPort.postMessage(0)');
  await answerOf(worker);
  worker.on('message', () => {});
  for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 1));
  worker.removeAllListeners('message');
  assert.strictEqual(await worker.terminate(), 1);
});

test('postMessageToThread reaches the main thread, and fails for a thread that is not there', async () => {
  const worker = start('threads.postMessageToThread(0, "hi"); setInterval(() => {}, 1e3)');
  const [value, source] = await once(process, 'workerMessage');
  await worker.terminate();
  assert.deepStrictEqual([value, source > 0], ['hi', true]);
  await assert.rejects(threads.postMessageToThread(9999), { code: 'ERR_WORKER_MESSAGING_FAILED' });
});

test('web streams can be transferred, unless they are locked', async () => {
  const readable = ReadableStream.from(['a', 'b']);
  const { readable: answers, writable } = new TransformStream();
  const source = 'workerData.readable.pipeTo(workerData.writable); setInterval(() => {}, 1e3)';
  const worker = start(source, { workerData: { readable, writable }, transferList: [readable, writable] });
  assert.deepStrictEqual(await Array.fromAsync(answers), ['a', 'b']);
  const locked = new ReadableStream();
  locked.getReader();
  assert.throws(() => structuredClone(locked, { transfer: [locked] }), { name: 'DataCloneError' });
  await worker.terminate();
});

test('ports with news take turns in the order of their making', async () => {
  const channels = [new MessageChannel(), new MessageChannel()];
  const heard = [];
  const all = channels.map(({ port1 }, index) => once(port1, 'message').then(() => heard.push(index)));
  channels.toReversed().forEach(({ port2 }) => port2.postMessage(0));
  await Promise.all(all);
  assert.deepStrictEqual(heard, [0, 1]);
});
