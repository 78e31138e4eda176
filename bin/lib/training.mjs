// The launcher runs this once and caches the classes that it loads, so that later runs start sooner.
import { createRequire } from 'node:module';

console.log({ started: [process.version, new Date(), new Map([[1n, /x/u]])] }, createRequire(import.meta.url).cache);

// Long enough for the compiler to load and do some work.
for (const end = performance.now() + 3000; performance.now() < end; ) {
  await new Promise((resolve) => setImmediate(resolve));
  JSON.parse(JSON.stringify([3, 1, 2].map((n) => ({ n, text: `${n}`.replace(/\d/, 'x') })).sort((a, b) => a.n - b.n)));
}
