// HTTP servers under wrk: node:http on each runtime, and the Java API beside Vert.x.
import assert from 'node:assert/strict';
import {
  benchmarks,
  contestants,
  isWanted,
  java,
  median,
  report,
  runtimes,
  warmUp,
  withServer,
} from '../lib/index.mjs';
import { wrk } from '../lib/wrk.mjs';

const ROUND_SECONDS = Number(process.env.BENCH_ROUND ?? 2);
const ROUNDS = 3;

const json = JSON.stringify({ id: 7, name: 'Ada', active: true, tags: ['a', 'b', 'c'], address: { city: 'London' } });
const workloads = {
  'small reply': { path: '/', expected: 'Hello, world!' },
  'JSON echo': { path: '/echo', body: json, expected: json },
  '1 MB stream': { path: '/stream', expected: 'x'.repeat(1024 * 1024) },
};

const script = `${benchmarks}/workloads/http/server.cjs`;
const groups = {
  script: { Gyre: () => runtimes.Gyre(script), Node: () => runtimes.Node(script), Bun: () => runtimes.Bun(script) },
  Java: { Gyre: () => java('dev.gyre.bench.http.GyreServer'), 'Vert.x': () => java('dev.gyre.bench.http.VertxServer') },
};

async function measure(server, workload) {
  const { path, body, expected } = workload;
  const response = await fetch(server.url + path, { method: body ? 'POST' : 'GET', body });
  assert.ok((await response.text()) === expected, 'The server gave a wrong answer.');
  // In rounds like those that are measured, so that opening and closing connections is warm too.
  await warmUp(() => wrk(server, workload, ROUND_SECONDS), server.pid);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await wrk(server, workload, ROUND_SECONDS));
  const middle = (key) => median(rounds.map((round) => round[key]));
  return { rate: { value: middle('rate'), cpu: middle('cpu') }, p99: { value: middle('p99') } };
}

for (const [group, servers] of Object.entries(groups)) {
  for (const [name, workload] of Object.entries(workloads)) {
    const title = `${group}: ${name}`;
    if (!isWanted(title)) continue;
    const rates = {};
    const tails = {};
    for (const [contestant, command] of contestants(servers)) {
      const { rate, p99 } = await withServer(command(), (server) => measure(server, workload));
      rates[contestant] = rate;
      tails[contestant] = p99;
    }
    report(title, rates, { unit: 'req/s', cpuUnit: 'µs', against: ['Node'] });
    report(`${title}, p99`, tails, { unit: 'ms', against: ['Node'] });
  }
}
