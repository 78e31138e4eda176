// gyre run examples/health-check/test.mjs
import assert from 'node:assert';
import { once } from 'node:events';
import { server } from './app.mjs';
import report from './report.mjs';

await once(server.listen(0, '127.0.0.1'), 'listening');
const get = (path, options) => fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
const text = async (path) => (await get(path)).text();

for (const form of ['blocking', 'sliced', 'worker']) {
  assert.strictEqual(await text(`/export/${form}?rows=3`), report(3));
}
assert.strictEqual((await get('/export/sliced?rows=-1')).status, 400);

// The health check is answered while a long export is under way, and a client that leaves stops its export.
for (const form of ['sliced', 'worker']) {
  const client = new AbortController();
  const exporting = get(`/export/${form}?rows=1000000`, client);
  await once(server, 'request');
  assert.strictEqual(await text('/health'), 'ok\n');
  client.abort();
  await assert.rejects(exporting, { name: 'AbortError' });
}

server.close();
console.log('ok');
