'use strict';
// An ordinary node:http server. Every runtime runs this same file.
const http = require('node:http');
const { Readable } = require('node:stream');

const BLOCK = Buffer.alloc(64 * 1024, 'x');
const BLOCKS = 16;

function sendJson(response, value) {
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify(value));
}

function echo(request, response) {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => sendJson(response, JSON.parse(Buffer.concat(chunks).toString())));
}

async function echoByIteration(request, response) {
  let body = '';
  for await (const text of request.setEncoding('utf8')) body += text;
  sendJson(response, JSON.parse(body));
}

function greet({ headers }, response) {
  response.writeHead(200, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' });
  response.end(`Hello, ${headers.authorization ?? 'guest'}!`);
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
  switch (request.url) {
    case '/json':
      return sendJson(response, { message: 'Hello, world!', method: request.method });
    case '/headers':
      return greet(request, response);
    case '/echo':
      return echo(request, response);
    case '/echo-iterated':
      return echoByIteration(request, response);
    case '/stream':
      return stream(response);
    case '/stream-piped':
      return Readable.from(Array(BLOCKS).fill(BLOCK)).pipe(response);
    default:
      response.setHeader('Content-Type', 'text/plain');
      return response.end('Hello, world!');
  }
});
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
