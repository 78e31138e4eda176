#!/usr/bin/env node
// How many schedules `gyre explore` tries in a second, and virtual timers beside @sinonjs/fake-timers on Node.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { benchmarks, compare, median, run, runtimes } from '../lib/index.mjs';

const WARM_UP_RUNS = 2000;
const MEASURED_RUNS = 3000;
const WARM_UP_ROUNDS = 2;

const folder = `${benchmarks}/workloads/explore`;
const [gyre] = runtimes.Gyre();

/** The warm rate is that of the runs which a longer search makes beyond a shorter one. */
await compare(
  'explore a small script',
  { Gyre: (runs) => [gyre, 'explore', '--runs', `${runs}`, `${folder}/small.mjs`] },
  async (command) => {
    const short = await run(command(WARM_UP_RUNS));
    const long = await run(command(WARM_UP_RUNS + MEASURED_RUNS));
    if (!long.output.startsWith(`${WARM_UP_RUNS + MEASURED_RUNS} runs passed`)) throw new Error(long.output);
    const value = (MEASURED_RUNS * 1000) / (long.elapsedMs - short.elapsedMs);
    return { value, cpu: (long.cpuMs - short.cpuMs) / MEASURED_RUNS };
  },
  { unit: 'runs/s', cpuUnit: 'ms/run' },
);

/** The milliseconds between each line of a command's output and the next. */
async function lapsOf([program, ...args]) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const times = [];
  createInterface({ input: child.stdout }).on('line', () => times.push(performance.now()));
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`exited with ${status}`);
  return times.slice(1).map((time, index) => time - times[index]);
}

const clocks = {
  Gyre: (strands) => runtimes.Gyre('--virtual-time', `${folder}/timers.mjs`, 'virtual', strands),
  'fake-timers': (strands) => runtimes.Node(`${folder}/timers.mjs`, 'fake', strands),
};

for (const [title, strands] of [
  ['a million timers in turn', '1'],
  ['a million timers, 100 at once', '100'],
]) {
  await compare(
    title,
    clocks,
    async (command) => ({ value: median((await lapsOf(command(strands))).slice(WARM_UP_ROUNDS)) }),
    { unit: 'ms' },
  );
}
