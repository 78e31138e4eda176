'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { test } = require('../harness.cjs');

if (process.platform === 'linux') {
  test('resourceUsage counts kilobytes and microseconds', () => {
    const [rss, cpu] = [process.memoryUsage.rss(), process.cpuUsage()];
    const usage = process.resourceUsage();
    assert.equal(Object.values(usage).filter(Number.isInteger).length, 16);
    assert.ok(usage.maxRSS * 1024 > rss / 2 && usage.maxRSS < rss);
    assert.ok(usage.userCPUTime >= cpu.user && usage.minorPageFault > 0);
  });

  test('a report names the process and the error', () => {
    const report = process.report.getReport(Object.assign(new Error('why'), { code: 7 }));
    assert.equal(report.header.processId, process.pid);
    assert.equal(report.javascriptStack.message, 'Error: why');
    assert.equal(report.javascriptStack.errorProperties.code, '7');
    process.report.excludeEnv = true;
    const written = JSON.parse(readFileSync(process.report.writeReport('report.json'), 'utf8'));
    assert.deepEqual([written.header.filename, written.environmentVariables], ['report.json', undefined]);
    assert.throws(() => (process.report.compact = 1), { code: 'ERR_INVALID_ARG_TYPE' });
  });
}

test('multipleResolves tells of a second resolution', async () => {
  process.noDeprecation = true;
  const heard = once(process, 'multipleResolves');
  const promise = new Promise((resolve, reject) => (resolve(1), reject(2)));
  assert.deepEqual(await heard, ['reject', promise, 2]);
});
