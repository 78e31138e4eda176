// It goes through the libraries that are needed only at run time: WebJars, native transports and codecs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync } from 'node:zlib';

export async function greet(name) {
  const server = createServer((request, response) => {
    response.writeHead(200, { 'content-encoding': 'br' }).end(brotliCompressSync(`Hello, ${name}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const reply = await fetch(`http://127.0.0.1:${server.address().port}`);
  return reply.text().finally(() => server.close());
}
