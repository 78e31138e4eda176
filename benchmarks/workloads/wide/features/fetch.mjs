// 20 requests for JSON, four at a time, to a server in the same program.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { check, records } from '../data.mjs';

export default async function (scale) {
  const body = JSON.stringify(records(5));
  const server = createServer((request, response) => response.end(body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/customers`;
  async function client() {
    for (let index = 0; index < 5 * scale; index++) check((await (await fetch(url)).json()).length, 5);
  }
  return () => Promise.all([1, 2, 3, 4].map(client));
}
