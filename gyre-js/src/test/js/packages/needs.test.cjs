'use strict';
// What well-known packages ask of the built-ins, without the packages.
const assert = require('node:assert');
const fs = require('node:fs');
const { constants, createHistogram, monitorEventLoopDelay, performance } = require('node:perf_hooks');
const { PassThrough } = require('node:stream');
const { setImmediate: immediate, setTimeout: delay } = require('node:timers/promises');
const tls = require('node:tls');
const util = require('node:util');
const v8 = require('node:v8');
const { test } = require('../harness.cjs');

test('old modules load', () => {
  const punycode = require('punycode');
  assert.strictEqual(punycode.toASCII('bücher.example'), 'xn--bcher-kva.example');
  assert.deepStrictEqual(punycode.ucs2.decode('a𝌆'), [97, 0x1d306]);
  assert.strictEqual(require('sys'), util);
  assert.strictEqual(require('inspector').url(), undefined);
});

test('process has its rarer members', () => {
  assert.strictEqual(process.mainModule, require.main);
  assert.strictEqual(typeof process.config.variables, 'object');
  const timer = setTimeout(() => {}, 1);
  process.unref(timer);
  assert.strictEqual(timer.hasRef(), false);
  process.ref(timer);
  assert.strictEqual(timer.hasRef(), true);
});

test('two names of one signal can both be listened to', async () => {
  const heard = [];
  const hear = (name) => heard.push(name);
  process.on('SIGIO', hear).on('SIGPOLL', hear).off('SIGPOLL', hear);
  process.kill(process.pid, 'SIGIO');
  while (heard.length === 0) await immediate();
  process.off('SIGIO', hear);
  assert.deepStrictEqual(heard, ['SIGIO']);
});

test('loadEnvFile keeps what is set', () => {
  fs.writeFileSync('.env', 'NEEDS_OLD=file\nNEEDS_NEW="a b"\n');
  process.env.NEEDS_OLD = 'kept';
  process.loadEnvFile();
  assert.deepStrictEqual([process.env.NEEDS_OLD, process.env.NEEDS_NEW], ['kept', 'a b']);
  assert.throws(() => process.loadEnvFile('missing.env'), { code: 'ENOENT' });
});

test('promisify names the results of read and write', async () => {
  const descriptor = fs.openSync('data', 'w+');
  assert.strictEqual((await util.promisify(fs.write)(descriptor, 'abc')).bytesWritten, 3);
  const { bytesRead, buffer } = await util.promisify(fs.read)(descriptor, Buffer.alloc(2), 0, 2, 1);
  fs.closeSync(descriptor);
  assert.deepStrictEqual([bytesRead, String(buffer)], [2, 'bc']);
});

test('a TLS client on a duplex is silent until it is written to', async () => {
  const wire = new PassThrough();
  const sent = [];
  const hello = new Promise((resolve) => {
    wire._write = (chunk) => resolve(sent.push(chunk));
  });
  const socket = new tls.TLSSocket(wire).on('error', () => {});
  assert.strictEqual(typeof socket._handle._parentWrap.constructor, 'function');
  await immediate();
  await immediate();
  assert.strictEqual(sent.length, 0);
  socket.write('a');
  await hello;
  assert.strictEqual(sent[0][0], 22);
  socket.destroy();
});

test('an unused TLS client does not keep the program running', () => {
  assert.strictEqual(new tls.TLSSocket(new PassThrough()).encrypted, true);
});

test('the heap has figures', () => {
  const heap = v8.getHeapStatistics();
  assert.ok(heap.used_heap_size > 0 && heap.used_heap_size < heap.heap_size_limit);
  const spaces = v8.getHeapSpaceStatistics();
  assert.ok(spaces.every((space) => space.space_name.endsWith('_space')));
  assert.ok(spaces.some((space) => space.space_used_size > 0));
  assert.strictEqual(constants.NODE_PERFORMANCE_GC_MAJOR, 4);
});

test('a histogram sums up its values', () => {
  const histogram = createHistogram();
  assert.deepStrictEqual([histogram.count, histogram.max, histogram.mean], [0, 0, NaN]);
  for (const value of [1, 2, 3n, 10]) histogram.record(value);
  assert.deepStrictEqual([histogram.min, histogram.maxBigInt, histogram.mean], [1, 10n, 4]);
  assert.strictEqual(histogram.percentile(50), 2);
  assert.deepStrictEqual(
    [...histogram.percentiles],
    [
      [0, 1],
      [50, 2],
      [75, 3],
      [87.5, 10],
      [100, 10],
    ],
  );
  const small = createHistogram({ highest: 100 });
  small.record(1e9);
  small.add(histogram);
  assert.deepStrictEqual([small.count, small.exceeds], [4, 1]);
  assert.throws(() => histogram.record(0), { code: 'ERR_OUT_OF_RANGE' });
  histogram.reset();
  performance.timerify(() => {}, { histogram })();
  assert.strictEqual(histogram.count, 1);
});

test('the delay monitor samples while it is enabled', async () => {
  const monitor = monitorEventLoopDelay({ resolution: 1 });
  assert.deepStrictEqual([monitor.enable(), monitor.enable()], [true, false]);
  while (monitor.count < 2) await delay(1);
  assert.deepStrictEqual([monitor.disable(), monitor.disable()], [true, false]);
  assert.ok(monitor.max > 0);
});
