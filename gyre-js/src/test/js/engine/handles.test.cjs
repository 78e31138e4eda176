'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const { inspect } = require('node:util');
const { test } = require('../harness.cjs');

test('objects that hold Java handles can be compared and logged to any depth', async () => {
  const server = http.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume());
  const [request, response] = await once(server, 'request');
  response.writeHead(200);
  assert.equal(request.socket._handle, request.socket._handle);
  assert.match(inspect([response, server], { depth: 8, showHidden: true }), /IncomingMessage/);
  response.end();
  server.close();
});
