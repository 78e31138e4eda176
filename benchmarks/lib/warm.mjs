// Warms a program up for as long as its compilers are at work. This runs on every runtime, and needs Linux.
import { readFileSync, readdirSync } from 'node:fs';

const WINDOW_MS = 1000;
const LEAST_WINDOWS = 2;
const MOST_WINDOWS = Number(process.env.BENCH_WARM_UP ?? 120);
/** In clock ticks of 10 ms for each window. */
const QUIET = 8;

/** The CPU time of a JVM's compiler threads. The peers compile too little to matter after the least warm-up. */
function compilerTicks(pid) {
  let ticks = 0;
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    let stat;
    try {
      stat = readFileSync(`/proc/${pid}/task/${thread}/stat`, 'latin1');
    } catch {
      continue; // The thread has ended.
    }
    if (/\((TruffleCompiler|C[12] Compiler)/.test(stat)) ticks += Number(stat.split(') ')[1].split(' ')[11]);
  }
  return ticks;
}

/** Repeats `load` until the compilers of a process have been quiet for two seconds. Gives the seconds that it took. */
export async function warmUp(load, pid = process.pid) {
  const began = performance.now();
  for (let quiet = 0; quiet < LEAST_WINDOWS && performance.now() - began < MOST_WINDOWS * WINDOW_MS;) {
    const [before, start] = [compilerTicks(pid), performance.now()];
    while (performance.now() - start < WINDOW_MS) await load();
    const windows = (performance.now() - start) / WINDOW_MS;
    quiet = Math.abs(compilerTicks(pid) - before) <= QUIET * windows ? quiet + 1 : 0;
  }
  return (performance.now() - began) / 1000;
}
