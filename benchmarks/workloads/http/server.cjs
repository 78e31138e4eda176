'use strict';
// An ordinary node:http server. Every runtime runs this same file.
const http = require('node:http');

const BLOCK = Buffer.alloc(64 * 1024, 'x');
const BLOCKS = 16;

function echo(request, response) {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    const value = JSON.parse(Buffer.concat(chunks).toString());
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify(value));
  });
}

function stream(response) {
  let left = BLOCKS;
  const pump = () => {
    while (left-- > 0) {
      if (!response.write(BLOCK)) return response.once('drain', pump);
    }
    response.end();
  };
  response.setHeader('Content-Type', 'application/octet-stream');
  pump();
}

const server = http.createServer((request, response) => {
  if (request.url === '/echo') return echo(request, response);
  if (request.url === '/stream') return stream(response);
  response.setHeader('Content-Type', 'text/plain');
  response.end('Hello, world!');
});
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
