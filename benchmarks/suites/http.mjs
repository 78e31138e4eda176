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
const browserHeaders = {
  'User-Agent': 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'Accept-Encoding': 'gzip, deflate, br, zstd',
  'Accept-Language': 'en-GB,en;q=0.9',
  Referer: 'https://example.com/customers',
  'Sec-Fetch-Mode': 'navigate',
  'Sec-Fetch-Site': 'same-origin',
  Cookie: 'session=6f1c2a7e9b3d4c58; theme=dark',
};
const megabyte = 'x'.repeat(1024 * 1024);
/** Each has everyday variants, of which the worst is reported. The Java servers have only the first. */
const workloads = {
  'small reply': [
    { path: '/', expected: 'Hello, world!' },
    { path: '/json', expected: '{"message":"Hello, world!","method":"GET"}' },
    { path: '/headers', headers: browserHeaders, expected: 'Hello, guest!' },
  ],
  'JSON echo': ['/echo', '/echo-iterated'].map((path) => ({ path, body: json, expected: json })),
  '1 MB stream': ['/stream', '/stream-piped'].map((path) => ({ path, expected: megabyte })),
};

const script = `${benchmarks}/workloads/http/server.cjs`;
const groups = {
  script: { Gyre: () => runtimes.Gyre(script), Node: () => runtimes.Node(script), Bun: () => runtimes.Bun(script) },
  Java: { Gyre: () => java('dev.gyre.bench.http.GyreServer'), 'Vert.x': () => java('dev.gyre.bench.http.VertxServer') },
};

/** Gives `{ rate, p99 }` for each variant. They share a server, and a round's time. */
async function measure(server, variants) {
  for (const { path, body, expected } of variants) {
    const response = await fetch(server.url + path, { method: body ? 'POST' : 'GET', body });
    assert.ok((await response.text()) === expected, 'The server gave a wrong answer.');
  }
  async function round() {
    const results = [];
    for (const variant of variants)
      results.push(await wrk(server, variant, Math.ceil(ROUND_SECONDS / variants.length)));
    return results;
  }
  // In rounds like those that are measured, so that opening and closing connections is warm too.
  await warmUp(round, server.pid);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  return variants.map((_, index) => {
    const middle = (key) => median(rounds.map((results) => results[index][key]));
    return { rate: { value: middle('rate'), cpu: middle('cpu') }, p99: { value: middle('p99') } };
  });
}

/** The variant in which Gyre does worst against the first peer, or by its own rate if there is none. */
function worstOf(results) {
  const [gyre, peer] = Object.values(results);
  const ratios = gyre.map(({ rate }, index) => rate.value / (peer?.[index].rate.value ?? 1));
  return ratios.indexOf(Math.min(...ratios));
}

for (const [group, servers] of Object.entries(groups)) {
  for (const [name, all] of Object.entries(workloads)) {
    if (!isWanted(`${group}: ${name}`)) continue;
    const variants = group === 'Java' ? all.slice(0, 1) : all;
    const results = {};
    for (const [contestant, command] of contestants(servers)) {
      results[contestant] = await withServer(command(), (server) => measure(server, variants));
    }
    const worst = worstOf(results);
    const title = `${group}: ${name} (${variants[worst].path})`;
    const column = (key) => Object.fromEntries(Object.entries(results).map(([who, each]) => [who, each[worst][key]]));
    report(title, column('rate'), { unit: 'req/s', cpuUnit: 'µs', against: ['Node'] });
    report(`${title}, p99`, column('p99'), { unit: 'ms', against: ['Node'] });
  }
}
