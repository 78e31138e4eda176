'use strict';
// JvmSettingsTest runs this in 96 MB. Each input is endless or far larger, so only a refusal lets it pass.
const assert = require('node:assert/strict');
const { once, EventEmitter } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const zlib = require('node:zlib');
const { Semaphore } = require('gyre:flow');
const { test } = require('../harness.cjs');

const TOO_DEEP = { name: 'RangeError', message: 'Maximum call stack size exceeded' };

/** Sends a start and then its filler for ever, and gives the code with which the server refuses. */
async function refusalOf(start, filler) {
  const server = http.createServer((request) => request.resume().on('error', () => {})).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const socket = net.connect(server.address().port, '127.0.0.1').on('error', () => {});
  const more = (error) => error || socket.write(filler.repeat(10_000), more);
  socket.write(start, more);
  const [error, accepted] = await once(server, 'clientError');
  for (const each of [socket, accepted]) each.destroy();
  server.close();
  return error.code;
}

test('an endless head, chunk line or trailer is refused', async () => {
  const chunked = 'POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n';
  assert.equal(await refusalOf('GET /', 'a'), 'HPE_HEADER_OVERFLOW');
  assert.equal(await refusalOf('GET / HTTP/1.1\r\n', 'a: b\r\n'), 'HPE_HEADER_OVERFLOW');
  assert.equal(await refusalOf(`${chunked}1;`, 'a'), 'HPE_CHUNK_EXTENSIONS_OVERFLOW');
  assert.equal(await refusalOf(`${chunked}0\r\n`, 'a: b\r\n'), 'HPE_HEADER_OVERFLOW');
});

test('two gigabytes of zeros stop at maxOutputLength', () => {
  const members = Buffer.concat(Array(2000).fill(zlib.gzipSync(Buffer.alloc(1e6))));
  assert.throws(() => zlib.gunzipSync(members, { maxOutputLength: 2e6 }), { code: 'ERR_BUFFER_TOO_LARGE' });
});

test('a buffer larger than the heap, or a string longer than any, is a RangeError', () => {
  assert.throws(() => Buffer.alloc(2 ** 30), RangeError);
  assert.throws(() => Buffer.allocUnsafe(2 ** 30), RangeError);
  assert.throws(() => new Float64Array(2 ** 26), RangeError);
  assert.throws(() => 'a'.repeat(2 ** 30), RangeError);
});

test('an endless value is too deep to clone', () => {
  const endless = () => Object.defineProperty({}, 'inner', { get: endless, enumerable: true });
  assert.throws(() => structuredClone(endless()), TOO_DEEP);
});

test('runaway recursion can be caught, also through a built-in', async () => {
  const plain = () => plain() + 1;
  const awaiting = async () => await awaiting();
  const emitter = new EventEmitter().on('again', () => emitter.emit('again'));
  assert.throws(plain, TOO_DEEP);
  assert.throws(() => emitter.emit('again'), TOO_DEEP);
  await assert.rejects(awaiting, TOO_DEEP);
});

test('a queue of waiters is bounded', async () => {
  const semaphore = new Semaphore(1, { maxWaiting: 1000 });
  let refusal;
  for (let waiters = 0; !refusal; waiters++) {
    semaphore.acquire().catch((error) => (refusal = error));
    if (waiters % 100 === 0) await undefined;
  }
  assert.equal(refusal.code, 'ERR_TOO_MANY_WAITING');
});
