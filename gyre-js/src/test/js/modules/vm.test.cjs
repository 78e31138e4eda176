'use strict';

const assert = require('node:assert');
const vm = require('node:vm');
const { test } = require('../harness.cjs');

test('a context reads and writes its sandbox, and keeps its declarations', () => {
  const sandbox = vm.createContext({ a: 1, kept: 5 });
  vm.runInContext('var b = a + 1, kept; c = 3; function d() { return 4; } let e = 5; this.f = 6;', sandbox);
  assert.deepStrictEqual({ ...sandbox, d: sandbox.d() }, { a: 1, kept: 5, b: 2, c: 3, d: 4, f: 6 });
  sandbox.b = 10;
  assert.strictEqual(vm.runInContext('b++; b + e', sandbox), 16);
  assert.strictEqual(sandbox.b, 11);
  assert.strictEqual(vm.runInContext('globalThis === this', sandbox), true);
  assert.strictEqual(globalThis.b, undefined);
});

test('a context has its own classes and none of the host globals', () => {
  assert.strictEqual(vm.runInNewContext('[]') instanceof Array, false);
  assert.strictEqual(vm.runInNewContext('typeof process + typeof setTimeout'), 'undefinedundefined');
  assert.throws(() => vm.runInNewContext('missing'), { name: 'ReferenceError' });
});

test("a context's promises run on the same loop", async () => {
  assert.strictEqual(await vm.runInNewContext('(async () => (await later()) + 1)()', { later: async () => 1 }), 2);
});

test('a script has a name and a place', () => {
  assert.match(vm.runInThisContext('new Error().stack', { filename: 'a.js', lineOffset: 4 }), /a\.js:5:1/);
  assert.throws(() => new vm.Script('a b'), SyntaxError);
  assert.strictEqual(vm.compileFunction('return a + b', ['a', 'b'])(1, 2), 3);
});

test('a timeout ends an endless loop past its catch', () => {
  const endless = () => vm.runInNewContext('for (;;) try { for (;;); } catch {}', {}, { timeout: 5 });
  assert.throws(endless, { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
  assert.strictEqual(vm.runInThisContext('1', { timeout: 60_000 }), 1);
});
