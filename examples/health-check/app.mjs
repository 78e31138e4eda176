// A health check, and the same heavy export in three forms.
import { createServer } from 'node:http';
import { WorkerPool, inSlices } from 'gyre:flow';
import report, { lines } from './report.mjs';

const MAX_ROWS = 1_000_000;
const pool = new WorkerPool(new URL('./report.mjs', import.meta.url), { size: 1, maxWaiting: 100 });

const forms = {
  // Nothing else is answered until this returns.
  '/export/blocking': (rows) => report(rows),

  // The loop turns every 8 ms.
  async '/export/sliced'(rows, signal) {
    const parts = [];
    await inSlices(lines(rows), (line) => parts.push(line), { signal });
    return parts.join('');
  },

  // Another thread does the work.
  '/export/worker': (rows, signal) => pool.run(rows, { signal }),
};

export const server = createServer(async (request, response) => {
  const [path, query] = request.url.split('?');
  if (path === '/health') return response.end('ok\n');
  if (!Object.hasOwn(forms, path)) return response.writeHead(404).end();
  const rows = Number(new URLSearchParams(query).get('rows') ?? 10_000);
  if (!Number.isInteger(rows) || rows < 0 || rows > MAX_ROWS) {
    return response.writeHead(400).end(`rows is 0 to ${MAX_ROWS}\n`);
  }

  const clientLeft = new AbortController();
  response.on('close', () => clientLeft.abort());
  try {
    const csv = await forms[path](rows, clientLeft.signal);
    return response.writeHead(200, { 'Content-Type': 'text/csv' }).end(csv);
  } catch (error) {
    if (!clientLeft.signal.aborted) console.error(error);
    return response.writeHead(503).end();
  }
});
