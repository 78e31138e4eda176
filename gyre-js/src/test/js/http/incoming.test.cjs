'use strict';

const assert = require('node:assert');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { test } = require('../harness.cjs');
const { raw, serving } = require('./helpers.cjs');

/** The `headers` of a request for each of these blocks of lines. */
async function headersOf(blocks, prepare = () => {}, options = {}) {
  const seen = [];
  const server = http.createServer(options, (request, response) => {
    prepare(request);
    seen.push(Object.entries(request.headers).slice(1));
    response.end();
  });
  const requests = blocks.map((lines) => `GET / HTTP/1.1\r\nHost: h\r\n${lines}\r\n\r\n`).join('');
  await serving(server, (port) => raw(port, `${requests}GET / HTTP/1.0\r\n\r\n`));
  return seen.slice(0, -1);
}

test('headers are the same whether or not any must be merged, however often their names come', async () => {
  const cases = {
    'B: 1\r\nConstructor: \xe9\r\n7x: ': [
      ['b', '1'],
      ['constructor', '\xe9'],
      ['7x', ''],
    ],
    'A: 1\r\na: 2': [['a', '1, 2']],
    'Set-Cookie: 1': [['set-cookie', ['1']]],
    '__proto__: 1': [],
  };
  const often = (items) => Array(40).fill(items).flat();
  assert.deepStrictEqual(await headersOf(often(Object.keys(cases))), often(Object.values(cases)));
});

test('headers follow a change to rawHeaders, and a subclass that adds lines its own way', async () => {
  assert.deepStrictEqual(await headersOf(['A: 1'], (request) => request.rawHeaders.fill('2', 3)), [[['a', '2']]]);
  class IncomingMessage extends http.IncomingMessage {
    _addHeaderLine(name, value, target) {
      target[name] = value;
    }
  }
  assert.deepStrictEqual(await headersOf(['A: 1'], undefined, { IncomingMessage }), [[['A', '1']]]);
});

test('a large write that the system takes at once drains before the next immediate', async () => {
  const order = [];
  const server = http.createServer({ highWaterMark: 1024 }, (request, response) => {
    setImmediate(() => response.end(order.join()));
    response.once('drain', () => order.push('drain'));
    order.push(response.write(Buffer.alloc(2048, ' ')));
  });
  const reply = await serving(server, async (port) => text((await fetch(`http://127.0.0.1:${port}`)).body));
  assert.strictEqual(reply.trim(), 'false,drain');
});
