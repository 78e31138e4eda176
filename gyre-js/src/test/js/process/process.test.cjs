'use strict';
const assert = require('node:assert/strict');
const { mkdirSync, writeFileSync, existsSync } = require('node:fs');
const { join } = require('node:path');
const { test } = require('../harness.cjs');

test('the environment holds strings', () => {
  process.env.COUNT = 3;
  assert.equal(process.env.COUNT, '3');
  delete process.env.COUNT;
  assert.equal('COUNT' in process.env, false);
});

test('relative names follow chdir, and a bad one is named', () => {
  const start = process.cwd();
  mkdirSync('inner é');
  process.chdir('inner é');
  writeFileSync('here', '');
  process.chdir('..');
  assert.ok(existsSync(join(start, 'inner é', 'here')));
  assert.throws(() => process.chdir('nowhere'), { code: 'ENOENT', syscall: 'chdir', dest: 'nowhere' });
});

test('an exit code is an integer', () => {
  assert.throws(() => (process.exitCode = 'one'), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => (process.exitCode = 1.5), { code: 'ERR_OUT_OF_RANGE' });
  process.exitCode = '2';
  assert.equal(process.exitCode, 2);
  process.exitCode = undefined;
});

test('hrtime subtracts', () => {
  const [seconds, nanos] = process.hrtime([process.hrtime()[0] - 5, 999_999_999]);
  assert.ok(seconds >= 4 && seconds < 60 && nanos >= 0 && nanos < 1e9);
});
