// 20 requests, four at a time, to a server in the same program.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { check, records } from '../data.mjs';

async function requests(scale, handler, request) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/customers`;
  async function client() {
    for (let index = 0; index < 5 * scale; index++) await request(url, index);
  }
  return () => Promise.all([1, 2, 3, 4].map(client));
}

/** Gets JSON. */
export default function (scale) {
  const body = JSON.stringify(records(5));
  return requests(
    scale,
    (request, response) => response.end(body),
    async (url) => check((await (await fetch(url)).json()).length, 5),
  );
}

/** Posts JSON with headers and a signal, and reads a header of the reply. */
export function post(scale) {
  const customers = records(5);
  function echo(request, response) {
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => response.setHeader('Content-Type', 'application/json').end(Buffer.concat(chunks)));
  }
  return requests(scale, echo, async (url, index) => {
    const response = await fetch(`${url}/${index}?notify=false`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', Authorization: `Bearer token-${index}` },
      body: JSON.stringify(customers[index % 5]),
      signal: new AbortController().signal,
    });
    check(response.headers.get('content-type'), 'application/json');
    check((await response.json()).id, index % 5);
  });
}

/** Reads 128 KB as a stream. */
export function streamed(scale) {
  const body = Buffer.alloc(128 * 1024, 'x');
  return requests(
    scale,
    (request, response) => response.end(body),
    async (url) => {
      let size = 0;
      for await (const chunk of (await fetch(url)).body) size += chunk.length;
      check(size, body.length);
    },
  );
}
