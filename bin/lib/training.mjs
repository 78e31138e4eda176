// The launcher runs this once and caches the classes that it loads, so that later runs start sooner.
import assert from 'node:assert';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const require = createRequire(import.meta.url);
console.log([process.version, new Date(), new Map([[1n, /x/u]]), new Error('example'), structuredClone({ a: [1] })]);
assert.throws(() => require('./missing.js'), { code: 'MODULE_NOT_FOUND' });
assert.ok(
  require('node:fs')
    .statSync(import.meta.filename)
    .isFile(),
);

const server = createServer(async (request, response) => {
  const source = await readFile(import.meta.filename);
  response.setHeader('etag', createHash('sha1').update(source).digest('hex'));
  response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(source));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

// Long enough for the compiler to load and do some work.
for (const end = performance.now() + 4000; performance.now() < end; await setTimeout(1)) {
  const reply = await fetch(new URL(`http://127.0.0.1:${server.address().port}/?a=1`));
  const words = (await reply.text()).split(/\W+/).map((word) => ({ word, size: word.length * 1.5 }));
  JSON.parse(JSON.stringify(words.sort((a, b) => a.size - b.size)));
}
server.close();
