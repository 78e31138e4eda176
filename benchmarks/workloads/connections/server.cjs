'use strict';
// Answers every request, and never closes an idle connection. /memory gives the bytes in use.
const server = require('node:http').createServer({ keepAliveTimeout: 0 }, (request, response) => {
  if (request.url !== '/memory') return response.end('ok');
  globalThis.gc?.();
  return response.end(JSON.stringify(process.memoryUsage()));
});
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => console.log(server.address().port));
