'use strict';
// measure.cjs WORKLOAD WARM_UP_ROUNDS ROUNDS prints the elapsed and CPU nanoseconds of an operation in each round.

const workloads = require('./workloads.cjs');

const BATCH = 100_000;
const ROUND_MS = 250;
const [name, warmUpRounds, measuredRounds] = process.argv.slice(2);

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

(async () => {
  const rounds = [];
  // Warming up in the same rounds as measuring leaves no path that the compiler has not seen.
  while (rounds.length < Number(warmUpRounds) + Number(measuredRounds)) rounds.push(await runFor(ROUND_MS));
  for (const round of rounds.slice(Number(warmUpRounds))) console.log(JSON.stringify(round));
  process.exit();
})();
