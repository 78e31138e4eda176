// What each tool costs an HTTP server under wrk, beside the same server with nothing watching it.
import assert from 'node:assert/strict';
import { devNull } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { benchmarks, isWanted, java, median, report, runtimes, withServer } from '../lib/index.mjs';
import { wrk } from '../lib/wrk.mjs';

const SCRIPT_WARM_UP_SECONDS = Number(process.env.BENCH_WARM_UP ?? 35);
const JAVA_WARM_UP_SECONDS = 6;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const MAX_SETTLING_MS = 10_000;
const WORKLOAD = { path: '/' };

/** A young generation that is still growing costs a tenth of a server's time in fresh pages, in whichever round. */
const FIXED_YOUNG_SIZE = '-Xmn512m';
process.env.GYRE_JAVA_OPTS ??= FIXED_YOUNG_SIZE;

const [gyre] = runtimes.Gyre();
const script = (...command) => [gyre, ...command, `${benchmarks}/workloads/http/server.cjs`];
const recorded = (mode) => java('dev.gyre.bench.http.RecordedServer', [mode], [FIXED_YOUNG_SIZE]);

/** The first of each group is the one that the others are compared with. */
const groups = {
  script: {
    plain: () => script('run'),
    trace: () => script('trace', '--format', 'json', '-o', devNull),
    metrics: () => script('run', '--metrics', '--dashboard-port', '0'),
    dashboard: () => script('run', '--dashboard', '--dashboard-port', '0'),
    doctor: () => script('doctor'),
  },
  Java: {
    plain: () => recorded('never'),
    trace: () => recorded('always'),
    'trace off again': () => recorded('detached'),
  },
};

/** Waits for a server's compiler to stop, as it would take a core from the next server's round. */
async function settle(server) {
  const deadline = Date.now() + MAX_SETTLING_MS;
  let before;
  do {
    before = server.cpuMs();
    await setTimeout(100);
  } while (server.cpuMs() - before > 20 && Date.now() < deadline);
}

/** Warms each server alone, and gives them all to `use`. */
function withWarmServers([command, ...rest], seconds, use, ready = []) {
  if (!command) return use(ready);
  return withServer(command(), async (server) => {
    assert.equal(await (await fetch(server.url)).text(), 'Hello, world!');
    // The compiler must see connections close, but so few that it does not spend the measured rounds on that code.
    for (const share of [0.1, 0.1, 0.4, 0.4]) await wrk(server, WORKLOAD, Math.ceil(share * seconds));
    await settle(server);
    return withWarmServers(rest, seconds, use, [...ready, server]);
  });
}

/** The servers take turns, so that a change in the machine's speed falls on all alike. */
async function measure(servers) {
  const rounds = servers.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, server] of servers.entries()) {
      rounds[index].push(await wrk(server, WORKLOAD, 1));
      await settle(server);
    }
  }
  return rounds.map((own) => ({ value: median(own.map(({ rate }) => rate)), cpu: median(own.map(({ cpu }) => cpu)) }));
}

for (const [group, { plain, ...tools }] of Object.entries(groups)) {
  const names = Object.keys(tools).filter((name) => isWanted(`${group}: ${name}`));
  if (names.length === 0) continue;
  const warmUp = group === 'Java' ? JAVA_WARM_UP_SECONDS : SCRIPT_WARM_UP_SECONDS;
  const [unwatched, ...watched] = await withWarmServers([plain, ...names.map((name) => tools[name])], warmUp, measure);
  for (const [index, name] of names.entries()) {
    report(`${group}: ${name}`, { Gyre: watched[index], plain: unwatched }, { unit: 'req/s', cpuUnit: 'µs' });
  }
}
