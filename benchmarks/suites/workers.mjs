// Worker threads beside Node's and Bun's, how work scales over two cores, and a health check during a heavy export.
import { Agent, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  benchmarks,
  compare,
  isWanted,
  median,
  report,
  root,
  runJson,
  runtimes,
  warmUp,
  withServer,
} from '../lib/index.mjs';

const { Gyre, Node, Bun } = runtimes;
const SERVER = `${root}/examples/health-check/server.mjs`;
const EXPORT_ROWS = 5000;
const ROWS_PER_JOB = 1200;
/** Two for each loop, so that none is idle while a client reads its reply. */
const CLIENTS = 4;
const LOOP_ROUNDS = 15;

const measure = async (command, workload) =>
  (await runJson(command(`${benchmarks}/workloads/workers/threads.mjs`, workload)))[0];

const beside = (name, workload, unit, convert) =>
  compare(name, { Gyre, Node, Bun }, async (command) => convert(await measure(command, workload)), {
    unit,
    cpuUnit: unit === 'ms' ? 'ms' : 'us',
    against: ['Node'],
  });

await beside('worker start', 'start', 'ms', ({ us, cpuUs }) => ({ value: us / 1000, cpu: cpuUs / 1000 }));
await beside('message round trip', 'trip', 'us', ({ us, cpuUs }) => ({ value: us, cpu: cpuUs }));
await beside('messages a second', 'flood', 'msg/s', ({ us, cpuUs }) => ({ value: 1e6 / us, cpu: cpuUs }));

/** `rateOf(count)` gives jobs a second. */
async function scaling(name, noun, rateOf) {
  if (!isWanted(name)) return;
  const [one, two] = [await rateOf(1), await rateOf(2)];
  report(name, { [`Gyre, 2 ${noun}s`]: { value: two }, [`1 ${noun}`]: { value: one } }, { unit: 'jobs/s' });
}

// An idle connection is dropped here well before the server would drop it under a request.
const agent = new Agent({ keepAlive: true, timeout: 2000 });
const ask = (url) =>
  new Promise((resolve, reject) => {
    get(url, { agent }, (response) => {
      if (response.statusCode === 200) resolve(text(response));
      else reject(new Error(`${url} gave ${response.statusCode}.`));
    }).on('error', reject);
  });

/** Repeats work for a time, and gives how often it ran in a second. */
async function repeat(seconds, work) {
  const began = performance.now();
  let count = 0;
  for (; performance.now() - began < 1000 * seconds; count++) await work();
  return (1000 * count) / (performance.now() - began);
}

await scaling('CPU-bound jobs on workers', 'worker', async (count) => {
  const { us } = await measure(Gyre, `jobs${count}`);
  return 1e6 / us;
});

await scaling('CPU-bound jobs on --loops', 'loop', (count) =>
  withServer(Gyre('--loops', `${count}`, SERVER, '0'), async ({ url, pid }) => {
    const client = () => repeat(1, () => ask(`${url}/export/blocking?rows=${ROWS_PER_JOB}`));
    const round = async () => (await Promise.all(Array.from({ length: CLIENTS }, client))).reduce((a, b) => a + b);
    await warmUp(round, pid);
    // Every loop listens by now, so new connections are spread over them.
    agent.destroy();
    await sleep(50);
    const rates = [];
    while (rates.length < LOOP_ROUNDS) rates.push(await round());
    return median(rates);
  }),
);

/** Checks leave on a schedule, whether or not the last has been answered, so that a stall counts in full. */
async function healthP99(url, form, seconds) {
  const exporting = form === 'idle' ? null : repeat(seconds, () => ask(`${url}/export/${form}?rows=${EXPORT_ROWS}`));
  const checks = [];
  await repeat(seconds, () => {
    const began = performance.now();
    checks.push(ask(`${url}/health`).then(() => performance.now() - began));
    return sleep(10);
  });
  await exporting;
  return (await Promise.all(checks)).sort((a, b) => a - b)[Math.floor(0.99 * checks.length)];
}

if (isWanted('health check p99')) {
  await withServer(Gyre(SERVER, '0'), async ({ url }) => {
    const forms = ['idle', 'blocking', 'sliced', 'worker'];
    await repeat(8, () => ask(`${url}/health`));
    for (const form of forms.slice(1)) await healthP99(url, form, 4);
    for (const form of forms) {
      report(`health check p99, ${form}`, { Gyre: { value: await healthP99(url, form, 5) } }, { unit: 'ms' });
    }
  });
}
agent.destroy();
