// The loop's own costs as a script meets them, warm, each workload in a process of its own.
import { benchmarks, compare, median, runJson, runtimes } from '../lib/index.mjs';
import workloads from '../workloads/script/workloads.cjs';

const ROUNDS = 9;
/** Gyre's compiler is itself Java code that starts cold. The peers are at their peak within a second. */
const warmUpRounds = (runtime) => (runtime === 'Gyre' ? 56 : 6);

for (const name of Object.keys(workloads)) {
  const measure = async (command, runtime) => {
    const script = `${benchmarks}/workloads/script/measure.cjs`;
    const rounds = await runJson(command(script, name, `${warmUpRounds(runtime)}`, `${ROUNDS}`));
    return { value: median(rounds.map((round) => round.elapsed)), cpu: median(rounds.map((round) => round.cpu)) };
  };
  await compare(name, runtimes, measure, { against: ['Node'] });
}
