// The last two arguments of a workload are how long to warm up and how long to measure, in milliseconds.
const [warmUpMs, measureMs] = process.argv.slice(-2).map(Number);

async function repeatFor(milliseconds, round) {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  let operations = 0;
  while (performance.now() - start < milliseconds) operations += await round();
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { ns: (1e6 * (performance.now() - start)) / operations, cpuNs: (1000 * (user + system)) / operations };
}

/** `round` does some operations and says how many. */
export async function measure(round) {
  await repeatFor(warmUpMs, round);
  console.log(JSON.stringify(await repeatFor(measureMs, round)));
}
