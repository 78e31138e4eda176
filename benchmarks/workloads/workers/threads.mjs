// One workload on worker threads: `threads.mjs NAME`. It prints the median of its rounds.
import { once } from 'node:events';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import report from '../../../examples/health-check/report.mjs';

/** Enough that the median is of a round in which the compiler left both cores alone. */
const ROUNDS = 45;
const TRIPS = 5000;
const BATCH = 50_000;
const JOBS = 16;
const ROWS_PER_JOB = 1200;

const start = (role) => new Worker(new URL(import.meta.url), { workerData: role });
const sample = (id) => ({ id, kind: 'update', price: 19.99, inStock: true });

const roles = {
  hello: () => parentPort.postMessage('hello'),
  echo: () => parentPort.on('message', (value) => parentPort.postMessage(value)),
  flood: () =>
    parentPort.on('message', (count) => {
      for (let id = 0; id < count; id++) parentPort.postMessage(sample(id));
    }),
  work: () => parentPort.on('message', (rows) => parentPort.postMessage(report(rows))),
};

/** Sends the first message, then gives each answer to `step` until that returns true. */
function converse(worker, first, step) {
  return new Promise((resolve) => {
    worker.on('message', function listen(value) {
      if (!step(value)) return;
      worker.off('message', listen);
      resolve();
    });
    worker.postMessage(first);
  });
}

function jobsOn(count) {
  const workers = Array.from({ length: count }, () => start('work'));
  const expected = report(1);
  return async () => {
    let left = JOBS - count;
    const step = (worker) => (csv) => {
      if (!csv.startsWith(expected)) throw new Error('The report is wrong.');
      return left-- <= 0 || worker.postMessage(ROWS_PER_JOB);
    };
    await Promise.all(workers.map((worker) => converse(worker, ROWS_PER_JOB, step(worker))));
    return JOBS;
  };
}

/** Each gives a function that runs one round and returns how many operations that was. */
const workloads = {
  start: () => async () => {
    await once(start('hello'), 'message');
    return 1;
  },
  trip() {
    const worker = start('echo');
    const step = ({ id }) => id === TRIPS || worker.postMessage(sample(id + 1));
    return () => converse(worker, sample(1), step).then(() => TRIPS);
  },
  flood() {
    const worker = start('flood');
    return () => converse(worker, BATCH, ({ id }) => id === BATCH - 1).then(() => BATCH);
  },
  jobs1: () => jobsOn(1),
  jobs2: () => jobsOn(2),
};

if (isMainThread) {
  const round = workloads[process.argv[2]]();
  await (await import('../../lib/warm.mjs')).warmUp(round);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const [began, cpuBefore] = [performance.now(), process.cpuUsage()];
    const operations = await round();
    const elapsed = performance.now() - began;
    const { user, system } = process.cpuUsage(cpuBefore);
    rounds.push({ us: (1000 * elapsed) / operations, cpuUs: (user + system) / operations });
  }
  console.log(JSON.stringify(rounds.sort((a, b) => a.us - b.us)[ROUNDS >> 1]));
  process.exit(0);
} else {
  roles[workerData]();
}
