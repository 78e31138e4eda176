// The Java loop against Netty, Vert.x, ActiveJ and the JDK's scheduled executor, measured by JMH.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { contestants, isWanted, java, median, report, run } from '../lib/index.mjs';

const PACKAGE = 'dev.gyre.bench.loop';
/** Whether the library lets the benchmark move its clock. */
const LOOPS = { Gyre: true, Netty: true, 'Vert.x': false, ActiveJ: true, JDK: false };

const WORKLOADS = [
  ['defer', 'defer'],
  ['defer to the next turn', 'deferPastPoll'],
  ['promise chain', 'promiseChain'],
  ['timer cancel+set, few', 'replaceFewTimers'],
  ['timer cancel+set, distinct', 'replaceDistinctTimers'],
  ['timer cancel+set, at random', 'replaceRandomTimers'],
  ['timer set+fire, few', 'fireFewTimers'],
  ['timer set+fire, distinct', 'fireDistinctTimers', { movesClock: true }],
  ['post from another thread', 'post'],
  ['pool round trip', 'poolRoundTrip'],
];

const scratch = mkdtempSync(join(tmpdir(), 'gyre-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

for (const [workload, method, { movesClock = false } = {}] of WORKLOADS.filter(([name]) => isWanted(name))) {
  const results = Object.fromEntries(contestants(LOOPS).map(([name]) => [name, null]));
  const able = Object.keys(results).filter((name) => LOOPS[name] || !movesClock);
  const file = join(scratch, `${method}.json`);
  await run(
    java('org.openjdk.jmh.Main', [
      `${PACKAGE}.LoopBenchmark.${method}$`,
      ...['-p', `contestant=${able.join(',')}`, '-prof', `${PACKAGE}.CpuProfiler`],
      ...['-foe', 'true', '-rf', 'json', '-rff', file],
    ]),
  );
  for (const { params, primaryMetric, secondaryMetrics } of JSON.parse(readFileSync(file, 'utf8'))) {
    const [value, cpu] = [primaryMetric, secondaryMetrics.cpu].map((metric) => median(metric.rawData.flat()));
    results[params.contestant] = { value, cpu };
  }
  report(workload, results);
}
