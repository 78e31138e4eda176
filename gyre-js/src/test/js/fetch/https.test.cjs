'use strict';

const assert = require('node:assert');
const https = require('node:https');
const { text } = require('node:stream/consumers');
const tls = require('node:tls');
const { test } = require('../harness.cjs');
const { serving } = require('../http/helpers.cjs');
const { tlsFile } = require('../tls-files.cjs');

test('a server must be trusted, is told its name, and keeps its connection', async () => {
  const sockets = new Set();
  const identity = { cert: tlsFile('server.pem'), key: tlsFile('server.key') };
  const server = https.createServer(identity, async (request, response) => {
    sockets.add(request.socket);
    response.setHeader('name', request.socket.servername).end(await text(request));
  });
  await serving(server, async (port) => {
    const url = `https://localhost:${port}/`;
    await assert.rejects(fetch(url), ({ cause }) => /UNABLE_TO|SELF_SIGNED/.test(cause.code));
    assert.strictEqual(sockets.size, 0);
    tls.setDefaultCACertificates([tlsFile('ca.pem')]);
    for (const body of ['a'.repeat(500_000), 'b']) {
      const response = await fetch(url, { method: 'POST', body });
      assert.strictEqual(response.headers.get('name'), 'localhost');
      assert.ok((await response.text()) === body);
      await new Promise(setImmediate);
    }
    assert.strictEqual(sockets.size, 1);
  });
});
