// HTTP servers under wrk: node:http on each runtime, and the Java API beside Vert.x.
import assert from 'node:assert/strict';
import { benchmarks, contestants, isWanted, java, median, report, run, runtimes, withServer } from '../lib/index.mjs';

const WARM_UP_SECONDS = Number(process.env.BENCH_WARM_UP ?? 20);
const ROUND_SECONDS = Number(process.env.BENCH_ROUND ?? 3);
const ROUNDS = 3;
const MILLISECONDS = { us: 0.001, ms: 1, s: 1000 };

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

async function load(server, { path, body }, seconds) {
  const posting = body === undefined ? [] : ['-s', `${benchmarks}/workloads/http/post.lua`];
  const options = ['-t1', '-c64', `-d${seconds}s`, '--latency', '--timeout', '10s', ...posting];
  const before = server.cpuMs();
  const { output } = await run(['wrk', ...options, server.url + path, '--', body ?? '']);
  assert.doesNotMatch(output, /Non-2xx|Socket errors/);
  const [, p99, unit] = /99%\s+([\d.]+)(\w+)/.exec(output);
  return {
    rate: Number(/Requests\/sec:\s+([\d.]+)/.exec(output)[1]),
    p99: p99 * MILLISECONDS[unit],
    cpu: (1000 * (server.cpuMs() - before)) / /(\d+) requests in/.exec(output)[1],
  };
}

async function measure(server, workload) {
  const { path, body, expected } = workload;
  const response = await fetch(server.url + path, { method: body ? 'POST' : 'GET', body });
  assert.ok((await response.text()) === expected, 'The server gave a wrong answer.');
  await load(server, workload, WARM_UP_SECONDS);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await load(server, workload, ROUND_SECONDS));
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
