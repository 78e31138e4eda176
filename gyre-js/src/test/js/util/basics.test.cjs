'use strict';

const assert = require('node:assert');
const { tracingChannel } = require('node:diagnostics_channel');
const { EventEmitter, once } = require('node:events');
const { posix, win32 } = require('node:path');
const util = require('node:util');
const { test } = require('../harness.cjs');

test('emit calls the listeners that it started with', async () => {
  const emitter = new EventEmitter();
  const calls = [];
  const second = () => calls.push('second');
  emitter.once('a', () => emitter.off('a', second).on('a', () => calls.push('late'))).on('a', second);
  const heard = once(emitter, 'a');
  emitter.emit('a', 1);
  assert.deepStrictEqual([calls, await heard], [['second'], [1]]);
});

test('inspect sees inside promises and iterators', () => {
  assert.strictEqual(util.inspect(new Set([1]).values()), '[Set Iterator] { 1 }');
  assert.match(util.inspect(Promise.resolve(3)), /^Promise \{\s+3/);
});

test('a failed comparison shows the difference', () => {
  assert.throws(() => assert.deepStrictEqual([1], [2]), { message: /\n\+ {3}1\n- {3}2\n/ });
});

test('paths resolve dots on both platforms', () => {
  assert.deepStrictEqual([posix.join('/a', '../../b/'), win32.resolve('c:/a', '../b')], ['/b/', 'c:\\b']);
});

test('parseArgs splits grouped options, and MIMEType unquotes', () => {
  const options = { v: { type: 'boolean' }, out: { type: 'string', short: 'o' } };
  assert.deepStrictEqual({ ...util.parseArgs({ args: ['-vox'], options }).values }, { v: true, out: 'x' });
  assert.strictEqual(`${new util.MIMEType('Text/HTML; Charset="utf-8"')}`, 'text/html;charset=utf-8');
});

test('a combined signal takes the first reason', () => {
  const controller = new AbortController();
  const signal = AbortSignal.any([AbortSignal.any([controller.signal])]);
  controller.abort('why');
  assert.strictEqual(signal.reason, 'why');
});

test('a traced promise publishes each stage', async () => {
  const stages = tracingChannel('sample');
  const seen = [];
  stages.subscribe(Object.fromEntries(['start', 'end', 'asyncEnd'].map((name) => [name, () => seen.push(name)])));
  assert.strictEqual(await stages.tracePromise(async () => 4), 4);
  assert.deepStrictEqual(seen, ['start', 'end', 'asyncEnd']);
});
