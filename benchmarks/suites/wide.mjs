// Each feature through each interface, at its usual size and at ten times that, beside the same script on Node and Bun.
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { benchmarks, compilerOptions, isWanted, java, median, peer, run, runtimes } from '../lib/index.mjs';
import { warmUp, withDriver, withServer } from '../lib/index.mjs';
import { wrk } from '../lib/wrk.mjs';

const folder = `${benchmarks}/workloads/wide`;
const FEATURES = readdirSync(`${folder}/features`).map((file) => basename(file, '.mjs'));
const JAVA_FEATURES = ['async-local', 'node-streams', 'fs', 'zlib', 'hashes', 'fetch'];
/** All their time is in a library's JavaScript, so they also run on GraalJS without Gyre. */
const ENGINE_BOUND = ['react', 'vue'];
const SCALES = [1, 10];
const SAMPLES = 5;
const SAMPLE_MS = 200;

const scratch = mkdtempSync(join(tmpdir(), 'gyre-bench-'));
const options = { env: { TMPDIR: scratch } };
process.on('exit', () => rmSync(scratch, { recursive: true }));

async function inTurn(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** The feature itself, then its other exports. Their text is searched, since to load a feature may do work. */
function variantsOf(feature) {
  const source = readFileSync(`${folder}/features/${feature}.mjs`, 'utf8');
  const names = source.matchAll(/^export (?:async function|function|const) (\w+)(?=\(| =)/gm);
  return [feature, ...names.map(([, name]) => `${feature}:${name}`)];
}

// A measurement is `{ ms, peakMb }` for each scale, where `ms` has a time for each variant.

/** The variants are warmed together, as in a program that does them all. */
const warm = (driver, variants) =>
  inTurn(SCALES, async (scale) => {
    const sample = () => inTurn(variants, (variant) => driver.ask(`${variant} ${scale} ${SAMPLE_MS}`));
    await warmUp(sample, driver.pid);
    const samples = await inTurn(Array(SAMPLES), sample);
    return { ms: variants.map((_, index) => median(samples.map((times) => times[index]))), peakMb: driver.peakMb() };
  });

const scriptDriver = (runtime, use) => withDriver(runtimes[runtime](`${folder}/driver.mjs`), use, options);
const javaDriver = (args, use) =>
  withDriver(java('dev.gyre.bench.wide.WideDriver', args, ['-XX:+UseParallelGC', ...compilerOptions()]), use, options);
const script = (runtime, feature) => scriptDriver(runtime, (driver) => warm(driver, variantsOf(feature)));

/** From the command's start to the end of one round, with its set-up. */
const cold = (runtime, feature) =>
  inTurn(SCALES, (scale) => {
    const start = performance.now();
    return scriptDriver(runtime, async (driver) => {
      await driver.ask(`${feature} ${scale} 0`);
      return { ms: [performance.now() - start], peakMb: driver.peakMb() };
    });
  });

const routes = (runtime, framework) =>
  withServer(runtimes[runtime](`${folder}/server.mjs`, framework), (server) =>
    inTurn(SCALES, async (scale) => {
      const sample = async () => 1000 / (await wrk(server, { path: `/customers/${scale}` }, 2)).rate;
      await warmUp(sample, server.pid);
      return { ms: [median(await inTurn(Array(3), sample))], peakMb: server.peakMb() };
    }),
  );

const peerResults = new Map();
const lines = [];

/** Java's and the embedder's lines are compared with the peers' script, which is measured once. */
async function addLine(feature, through, gyre, measure) {
  const key = `${feature} ${measure.name}`;
  if (!peerResults.has(key)) peerResults.set(key, await inTurn(['Node', 'Bun'], (peer) => measure(peer, feature)));
  const [node, bun] = peerResults.get(key);
  const ratios = (peer, variant) => gyre.map(({ ms }, scale) => peer[scale].ms[variant] / ms[variant]);
  // The line is that of the variant that does worst against Node.
  const leastRatios = gyre[0].ms.map((_, variant) => Math.min(...ratios(node, variant)));
  const worst = leastRatios.indexOf(Math.min(...leastRatios));
  lines.push({
    feature: worst === 0 ? feature : variantsOf(feature)[worst],
    through,
    gyre: gyre.map(({ ms, peakMb }) => ({ ms: ms[worst], peakMb })),
    toNode: ratios(node, worst),
    toBun: ratios(bun, worst),
  });
  console.error(format(lines.at(-1)));
}

function format({ feature, through, gyre: [usual, large], toNode, toBun }) {
  const ratios = [...toNode, ...toBun, large.ms / usual.ms, large.peakMb / usual.peakMb];
  return row([
    feature,
    through,
    usual.ms.toPrecision(4),
    ...ratios.map((ratio) => ratio.toFixed(2)),
    Math.round(large.peakMb),
  ]);
}

const row = (cells) =>
  cells.map((cell, index) => (index < 2 ? cell.padEnd(index === 0 ? 22 : 13) : `${cell}`.padStart(10))).join('');
const wanted = (features, through) => features.filter((feature) => isWanted(`${feature} ${through}`));

for (const [through, features, measure] of [
  ['script', FEATURES, script],
  ['script', ['express', 'fastify'], routes],
  ['CLI', FEATURES, cold],
]) {
  for (const feature of wanted(features, through))
    await addLine(feature, through, await measure('Gyre', feature), measure);
}

// As in a service, one JVM runs them all.
for (const [through, features, ...args] of [
  ['embedding', wanted(FEATURES, 'embedding'), `${folder}/rounds.mjs`],
  ['ownEngine', wanted(FEATURES, 'ownEngine'), `${folder}/rounds.mjs`],
  ['Java', wanted(JAVA_FEATURES, 'Java')],
]) {
  if (features.length === 0) continue;
  const results = await javaDriver([through, ...args], (driver) =>
    inTurn(features, (feature) => warm(driver, through === 'Java' ? [feature] : variantsOf(feature))),
  );
  for (const [index, feature] of features.entries()) await addLine(feature, through, results[index], script);
}

for (const feature of wanted(ENGINE_BOUND, 'bare')) {
  const bundle = join(scratch, 'bare.js');
  const production = [
    '--target=node',
    '--format=cjs',
    '--define=process.env.NODE_ENV="production"',
    `--outfile=${bundle}`,
  ];
  await run([peer('bun'), 'build', `${folder}/bare/rounds.mjs`, ...production]);
  await addLine(
    feature,
    'bare GraalJS',
    await javaDriver(['bare', bundle], (driver) => warm(driver, [feature])),
    script,
  );
}

console.log(row(['Feature', 'Through', 'ms', 'Node', 'at 10x', 'Bun', 'at 10x', 'Time 10x', 'RSS 10x', 'Peak MB']));
for (const line of lines.toSorted((a, b) => Math.min(...a.toNode) - Math.min(...b.toNode))) console.log(format(line));
for (const [through, group] of Map.groupBy(lines, (line) => line.through)) {
  const mean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length).toFixed(2);
  const [node, bun] = ['toNode', 'toBun'].map((peer) => mean(group.flatMap((line) => line[peer])));
  console.log(`Geometric mean, ${through}: ${node}x Node, ${bun}x Bun`);
}
