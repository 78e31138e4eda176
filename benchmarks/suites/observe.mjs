// What each tool costs an HTTP server under wrk, beside the same server with nothing watching it.
import assert from 'node:assert/strict';
import { devNull } from 'node:os';
import { benchmarks, isWanted, java, report, runtimes, warmUp, withServer } from '../lib/index.mjs';
import { wrk, wrkInTurns } from '../lib/wrk.mjs';

const WARM_UP_ROUND_SECONDS = 3;
const SECONDS = 8;
/** Two JVMs that run the same server can differ by more than a tool costs. */
const JVMS_EACH = 3;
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

/** Warms each server alone, and gives them all to `use`. */
function withWarmServers([command, ...rest], use, ready = []) {
  if (!command) return use(ready);
  return withServer(command(), async (server) => {
    assert.equal(await (await fetch(server.url)).text(), 'Hello, world!');
    await warmUp(() => wrk(server, WORKLOAD, WARM_UP_ROUND_SECONDS), server.pid);
    return withWarmServers(rest, use, [...ready, server]);
  });
}

function meanOf(results) {
  const mean = (field) => results.reduce((sum, result) => sum + result[field], 0) / results.length;
  return { value: mean('rate'), cpu: mean('cpu') };
}

const ratesOf = (results) => results.map(({ rate }) => Math.round(rate)).join(', ');

for (const [group, { plain, ...tools }] of Object.entries(groups)) {
  const names = Object.keys(tools).filter((name) => isWanted(`${group}: ${name}`));
  if (names.length === 0) continue;
  const commands = Array(JVMS_EACH)
    .fill([plain, ...names.map((name) => tools[name])])
    .flat();
  const results = await withWarmServers(commands, (servers) => wrkInTurns(servers, WORKLOAD.path, SECONDS));
  const resultsOf = (command) => results.filter((result, index) => commands[index] === command);
  for (const name of names) {
    const [watched, unwatched] = [resultsOf(tools[name]), resultsOf(plain)];
    report(`${group}: ${name}`, { Gyre: meanOf(watched), plain: meanOf(unwatched) }, { unit: 'req/s', cpuUnit: 'µs' });
    console.log(`  each JVM: ${ratesOf(watched)}; plain: ${ratesOf(unwatched)}`);
  }
}
