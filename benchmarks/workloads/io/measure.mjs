import { warmUp } from '../../lib/warm.mjs';

// The last argument of a workload is how long to measure, in milliseconds.
const measureMs = Number(process.argv.at(-1));

async function repeatFor(milliseconds, round) {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  let operations = 0;
  while (performance.now() - start < milliseconds) operations += await round();
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { ns: (1e6 * (performance.now() - start)) / operations, cpuNs: (1000 * (user + system)) / operations };
}

/** `round` does some operations and says how many. */
export async function measure(round) {
  await warmUp(() => repeatFor(200, round));
  console.log(JSON.stringify(await repeatFor(measureMs, round)));
}
