// Times a test runner under `--watch`. Each suite's name starts with `name`.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { start } from './processes.mjs';

const SAVES = 7;
/** A file's process outlives its last result. Node would end it for a save in that time, and report a failure. */
const PAUSE_MS = 1000;

/** The milliseconds from each save of `shared`, which every file imports, to the last suite's result. */
export async function reruns(command, { shared, suites, name }) {
  const child = start(command);
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function everySuite() {
    for (let passed = 0; passed < suites;) {
      const { value, done } = await lines.next();
      if (done || value.includes('✖')) throw new Error(`It failed under --watch: ${value}`);
      if (value.startsWith(`✔ ${name}`)) passed++;
    }
  }
  try {
    await everySuite();
    const times = [];
    while (times.length < SAVES) {
      await setTimeout(PAUSE_MS);
      const saved = performance.now();
      appendFileSync(shared, `// Save ${times.length}\n`);
      await everySuite();
      times.push(performance.now() - saved);
    }
    return times;
  } finally {
    child.kill();
    await closed;
  }
}
