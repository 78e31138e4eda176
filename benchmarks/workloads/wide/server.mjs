// `server.mjs express|fastify`: GET /customers/COUNT gives that many records as JSON.
import { records } from './data.mjs';

process.env.NODE_ENV = 'production';
const all = records(100);
const app = (await import(process.argv[2])).default();

if (process.argv[2] === 'express') {
  app.get('/customers/:count', (request, response) => response.json(all.slice(0, Number(request.params.count))));
  const server = app.listen(0, '127.0.0.1', () => console.log(server.address().port));
} else {
  app.get('/customers/:count', async (request) => all.slice(0, Number(request.params.count)));
  console.log(await app.listen({ port: 0, host: '127.0.0.1' }));
}
