// Calls from Java into JavaScript: Gyre's runtimes, Javet's V8, and Node in another process over loopback HTTP.
import {
  benchmarks,
  compilerOptions,
  contestants,
  isWanted,
  java,
  report,
  runJson,
  runtimes,
  withServer,
} from '../lib/index.mjs';

const folder = `${benchmarks}/workloads/embed`;
const FUNCTIONS = { small: 'small call', page: 'React page' };
const CALLERS = { 0: "the loop's own thread", 1: '1 thread', 64: '64 threads' };

const label = (name, threads) => `${FUNCTIONS[name]}, ${CALLERS[threads]}`;
const cases = [
  ['small', 0],
  ['small', 1],
  ['small', 64],
  ['page', 1],
  ['page', 64],
].filter((c) => isWanted(label(...c)));

function measure(contestant, warmUpSeconds, target, options = []) {
  const args = [contestant, target, `${warmUpSeconds}`, ...cases.map((each) => each.join(':'))];
  return runJson(java('dev.gyre.bench.embed.EmbedBenchmark', args, ['-XX:+UseParallelGC', ...options]));
}

// Each in-process contestant gets a runtime for each core, and the sidecar a process that its callers leave room for.
const all = {
  Gyre: () => measure('gyre', process.env.BENCH_WARM_UP_S ?? 15, folder, compilerOptions()),
  Javet: () => measure('javet', 2, folder),
  Sidecar: () => withServer(runtimes.Node(`${folder}/sidecar.cjs`), ({ port }) => measure('sidecar', 2, `${port}`)),
};

const results = [];
for (const [name, run] of contestants(all)) results.push([name, await run()]);

const byContestant = (workload, pick) =>
  Object.fromEntries(
    results.map(([name, lines]) => {
      const line = lines.find((each) => each.workload === workload);
      return [name, line ? pick(line) : null];
    }),
  );

for (const [name, threads] of cases) {
  const workload = `${name}:${threads}`;
  const against = ['Javet', 'Sidecar'];
  const rate = (line) => ({ value: line.callsPerSecond, cpu: line.cpuNanos });
  report(label(name, threads), byContestant(workload, rate), { unit: 'calls/s', cpuUnit: 'ns in the JVM', against });
  report(
    '  p99',
    byContestant(workload, (line) => ({ value: line.p99Nanos / 1000 })),
    { unit: 'µs', against },
  );
}
report(
  'one more runtime, with React',
  byContestant('runtime', (line) => ({ value: line.millis })),
  { unit: 'ms' },
);
report(
  '  its memory',
  byContestant('runtime', (line) => ({ value: line.kilobytes })),
  { unit: 'KB' },
);
