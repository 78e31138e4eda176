'use strict';
// Runs a file's tests one after another. The same files run on Node, which is how their expectations are checked.

const tests = [];
let running;

/** `body` may be async. A test that never finishes fails when the loop empties. */
function test(name, body) {
  if (tests.push({ name, body }) === 1) setImmediate(runAll);
}

async function runAll() {
  let failures = 0;
  for (const { name, body } of tests) {
    running = name;
    try {
      await body();
    } catch (error) {
      failures++;
      console.error(`FAILED: ${name}\n`, error);
    }
  }
  running = undefined;
  if (failures > 0) process.exit(1);
  console.log(`${tests.length} ok`);
}

process.on('exit', () => {
  if (running === undefined) return;
  console.error(`UNFINISHED: ${running}`);
  process.exitCode = 1;
});

module.exports = { test };
