// For each line "FEATURE SCALE MILLISECONDS" of its input, repeats that round for that long, and at least once.
// It answers on standard error, since one feature prints.
import { createInterface } from 'node:readline';
import { runRound } from './rounds.mjs';

for await (const line of createInterface({ input: process.stdin })) {
  const [feature, scale, milliseconds] = line.split(' ');
  const start = performance.now();
  let rounds = 0;
  do {
    await runRound(feature, Number(scale));
    rounds++;
  } while (performance.now() - start < milliseconds);
  console.error(`took ${(performance.now() - start) / rounds}`);
}
process.exit(0);
