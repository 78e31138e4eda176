#!/usr/bin/env node
// DOM edits under an observer, event dispatch and component tests: Gyre, beside jsdom and happy-dom on Node.
import { mkdtempSync, rmSync, copyFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { benchmarks, compare, median, run, runtimes } from '../lib/index.mjs';
import { reruns } from '../lib/reruns.mjs';
import { TESTS, writeSuite } from '../workloads/browser/component-suite.mjs';

const WARM_UP_MS = Number(process.env.BENCH_WARM_UP_MS ?? 60_000);
const PEER_WARM_UP_MS = 4000;
const MEASURE_MS = Number(process.env.BENCH_MEASURE_MS ?? 2000);
const folder = `${benchmarks}/workloads/browser`;
const site = mkdtempSync(join(tmpdir(), 'gyre-bench-'));

/** A page takes no arguments, so they are written into its script. */
function pageFor(name) {
  copyFileSync(`${folder}/dom.mjs`, join(site, 'dom.mjs'));
  const call = `await measure(window, '${name}', ${WARM_UP_MS}, ${MEASURE_MS});`;
  writeFileSync(join(site, 'main.mjs'), `import { measure } from './dom.mjs';\n${call}\n`);
  return runtimes.Gyre('--browser', join(site, 'main.mjs'));
}

const onNode = (library) => (name) =>
  runtimes.Node(`${folder}/peer.mjs`, library, name, `${PEER_WARM_UP_MS}`, `${MEASURE_MS}`);
const contestants = { Gyre: pageFor, jsdom: onNode('jsdom'), 'happy-dom': onNode('happy-dom') };

try {
  for (const [title, name] of [
    ['add, edit and remove a row under a MutationObserver', 'edits'],
    ['dispatch an event through 10 ancestors', 'dispatch'],
  ]) {
    await compare(title, contestants, async (commandFor) => {
      const { output, elapsedMs, cpuMs } = await run(commandFor(name));
      const { ns } = JSON.parse(output);
      // A page cannot read its CPU time, so this scales by the whole run's, warm-up included.
      return { value: ns, cpu: (ns * cpuMs) / elapsedMs };
    });
  }

  const { files, shared } = writeSuite(site);
  const withDom =
    (library) =>
    (...options) =>
      runtimes.Node('--import', `${folder}/globals.mjs?${library}`, '--test', ...options, ...files);
  const runners = {
    Gyre: (...options) => [runtimes.Gyre()[0], 'test', '--browser', ...options, ...files],
    jsdom: withDom('jsdom'),
    'happy-dom': withDom('happy-dom'),
  };
  const cold = async (command) => {
    const { output, elapsedMs, cpuMs } = await run(command());
    if (!output.includes(`pass ${TESTS}`)) throw new Error(output);
    return { value: elapsedMs, cpu: cpuMs };
  };
  const watched = async (command) => ({
    value: median(await reruns(command('--watch'), { shared, suites: files.length, name: 'list' })),
  });
  await compare(`${TESTS} component tests`, runners, cold, { unit: 'ms', cpuUnit: 'ms' });
  await compare(`${TESTS} component tests, from a save under --watch`, runners, watched, { unit: 'ms' });
} finally {
  rmSync(site, { recursive: true });
}
