// Picks the workloads to run, and prints their results.

/** Whether the pattern on the command line, if there is one, takes this workload. */
export function isWanted(workload) {
  return new RegExp(process.argv[2] ?? '', 'i').test(workload);
}

/** The entries of an object of contestants. `BENCH_PEERS=Node,Bun` keeps only Gyre and those. */
export function contestants(all) {
  const wanted = process.env.BENCH_PEERS?.toLowerCase().split(',');
  return Object.entries(all).filter(([name]) => isGyre(name) || (wanted?.includes(name.toLowerCase()) ?? true));
}

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const isGyre = (name) => name.startsWith('Gyre');
const figure = (number) => number.toLocaleString('en-US', { maximumFractionDigits: number < 100 ? 1 : 0 });

/**
 * Prints one line: each result with its CPU time, then how many times as fast as the best peer Gyre is.
 *
 * `results` maps a name to `{ value, cpu }`, or to null for a peer that cannot do the work. Lower values are better,
 * unless the unit ends in "/s". `against` names peers that get a ratio of their own as well.
 */
export function report(workload, results, { unit = 'ns/op', cpuUnit = '', against = [] } = {}) {
  const isRate = unit.endsWith('/s');
  const speed = (name) => (isRate ? results[name].value : 1 / results[name].value);
  const names = Object.keys(results).sort((a, b) => isGyre(b) - isGyre(a));
  const cells = names.map((name) => {
    if (!results[name]) return `${name} n/a`;
    const { value, cpu } = results[name];
    return `${name} ${figure(value)}${cpu === undefined ? '' : ` (cpu ${figure(cpu)}${cpuUnit && ` ${cpuUnit}`})`}`;
  });
  const measured = names.filter((name) => results[name]);
  const gyre = measured.find(isGyre);
  const best = measured.filter((name) => !isGyre(name)).sort((a, b) => speed(b) - speed(a))[0];
  const ratios = [...new Set([best, ...against])]
    .filter((name) => gyre && measured.includes(name))
    .map((name) => `${(speed(gyre) / speed(name)).toFixed(2)}x ${name}`);
  const columns = cells.map((cell) => cell.padEnd(24));
  console.log([workload.padEnd(28), unit.padEnd(6), ...columns, ratios.join(', ')].join('  ').trimEnd());
}

/**
 * Measures each contestant in turn with `measure(contestant, name)`, and reports. It does nothing if the workload is
 * not wanted. A failure is printed, shows as n/a, and fails the suite at its end.
 */
export async function compare(workload, all, measure, options) {
  if (!isWanted(workload)) return;
  const results = {};
  for (const [name, contestant] of contestants(all)) {
    try {
      results[name] = await measure(contestant, name);
    } catch (error) {
      console.error(`${workload}, ${name}: ${error.message}`);
      results[name] = null;
      process.exitCode = 1;
    }
  }
  report(workload, results, options);
}
