'use strict';
// loop.cjs WORKLOAD WARM_UP_MS MEASURE_MS prints the elapsed and CPU nanoseconds of one warm operation.

const workloads = require('./loop-workloads.cjs');

const BATCH = 100_000;
const [name, warmUpMs, measureMs] = process.argv.slice(2);

function cpuNanos() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

async function runFor(milliseconds) {
  const start = performance.now();
  const cpuAtStart = cpuNanos();
  let operations = 0;
  do {
    await new Promise((done) => setImmediate(workloads[name], BATCH, done));
    operations += BATCH;
  } while (performance.now() - start < milliseconds);
  return { elapsed: ((performance.now() - start) * 1e6) / operations, cpu: (cpuNanos() - cpuAtStart) / operations };
}

runFor(Number(warmUpMs))
  .then(() => runFor(Number(measureMs)))
  .then((result) => {
    console.log(JSON.stringify(result));
    process.exit();
  });
