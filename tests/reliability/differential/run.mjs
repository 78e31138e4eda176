#!/usr/bin/env node
// Compares Gyre with Node 24 and Chromium on random programs. See ../README.md.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { seeded } from '../random.mjs';
import * as engines from './engines.mjs';
import { blocksOf, render } from './grammar.mjs';
import { nodeProgram } from './node-programs.mjs';
import { pageProgram } from './page-programs.mjs';

/** How often the real thing runs again before a difference is believed. */
const RERUNS = 5;

const { values: options, positionals: chosenSeeds } = parseArgs({
  allowPositionals: true,
  options: {
    programs: { type: 'string', default: '100' },
    pages: { type: 'string', default: '20' },
    from: { type: 'string', default: '1' },
    node: { type: 'string', default: process.execPath },
    chromium: { type: 'string', default: '/usr/bin/chromium' },
    shrink: { type: 'boolean', default: false },
  },
});

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-differential-'));
const gyre = engines.gyre();

async function compare(program, real) {
  const file = path.join(folder, program.file);
  fs.writeFileSync(file, program.head + render(program.tree));
  const [expected, actual] = await Promise.all([real.run(program.kind, file), gyre.run(program.kind, file)]);
  if (expected === actual) return { verdict: 'same' };
  if (expected === null) return { verdict: 'unfixed' };
  for (let rerun = 0; rerun < RERUNS; rerun++) {
    if ((await real.run(program.kind, file)) !== expected) return { verdict: 'unfixed' };
  }
  return { verdict: 'different', expected, actual };
}

/** Drops each statement that the difference does not need. */
async function shrink(program, real, difference) {
  for (const statements of blocksOf(program.tree)) {
    for (let index = statements.length - 1; index >= 0; index--) {
      const [dropped] = statements.splice(index, 1);
      const result = await compare(program, real);
      if (result.verdict === 'different') difference = result;
      else statements.splice(index, 0, dropped);
    }
  }
  return difference;
}

function printFirstDifference(name, expected, actual) {
  const first = expected.findIndex((line, index) => line !== actual[index]);
  const around = (lines) => lines.slice(Math.max(first - 2, 0), first + 6).join(' | ');
  console.log(`  At line ${first + 1}:\n  ${name}: ${around(expected)}\n  Gyre: ${around(actual)}`);
}

async function sample(name, count, generate, startReal) {
  if (count === 0) return;
  const real = await startReal();
  const tally = { same: 0, unfixed: 0, different: 0 };
  const range = Array.from({ length: count }, (_, index) => Number(options.from) + index);
  for (const seed of chosenSeeds.length > 0 ? chosenSeeds : range) {
    const program = generate(seeded(seed));
    const result = await compare(program, real);
    tally[result.verdict]++;
    if (result.verdict === 'unfixed') console.log(`Seed ${seed}: ${name} itself varies or never ends`);
    if (result.verdict !== 'different') continue;
    const { expected, actual } = options.shrink ? await shrink(program, real, result) : result;
    const kept = path.join(folder, `${seed}-${program.file}`);
    fs.writeFileSync(kept, program.head + render(program.tree));
    console.log(`Seed ${seed} differs: ${kept}${options.shrink ? render(program.tree) : ''}`);
    printFirstDifference(name, expected.split('\n'), actual.split('\n'));
  }
  await real.close();
  console.log(
    `${name}: ${tally.same} same, ${tally.different} different, ${tally.unfixed} in which ${name} itself varies or never ends`,
  );
  if (tally.different > 0 || tally.same === 0) process.exitCode = 1;
}

await sample('Node', Number(options.programs), nodeProgram, () => engines.node(options.node));
await sample('Chromium', Number(options.pages), pageProgram, () => engines.chromium(options.chromium));
gyre.close();
if (!process.exitCode) fs.rmSync(folder, { recursive: true });
