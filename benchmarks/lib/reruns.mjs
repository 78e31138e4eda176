// Times a test runner under `--watch`. Each suite's name starts with `name`.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { start } from './processes.mjs';

const SAVES = 7;

/** The milliseconds from each save of `shared`, which every file imports, to the last suite's result. */
export async function reruns(command, { shared, suites, name }) {
  const child = start(command);
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function linesWith(beginning, count) {
    for (let seen = 0; seen < count;) {
      const { value, done } = await lines.next();
      if (done || value.includes('✖')) throw new Error(`It failed under --watch: ${value}`);
      if (value.startsWith(beginning)) seen++;
    }
  }
  try {
    await linesWith(`✔ ${name}`, suites);
    const times = [];
    while (times.length < SAVES) {
      // A file's process outlives its last result. Node would end it for a save now, and report a failure.
      await linesWith('ℹ duration_ms', 1);
      const saved = performance.now();
      appendFileSync(shared, `// Save ${times.length}\n`);
      await linesWith(`✔ ${name}`, suites);
      times.push(performance.now() - saved);
    }
    return times;
  } finally {
    child.kill();
    await closed;
  }
}
