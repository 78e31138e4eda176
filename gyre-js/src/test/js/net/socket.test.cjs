'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { test } = require('../harness.cjs');

const HOST = '127.0.0.1';

/** Both ends of a new connection. */
async function pair(serverOptions = {}, clientOptions = {}) {
  const server = net.createServer(serverOptions).listen(0, HOST);
  await once(server, 'listening');
  const client = net.connect({ port: server.address().port, host: HOST, ...clientOptions });
  const [[accepted]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  server.close();
  return [client, accepted];
}

const readAll = async (socket) => Buffer.concat(await socket.toArray());

test('strings are written in their encoding, and lone surrogates as U+FFFD', async () => {
  const [client, server] = await pair();
  client.write('é\ud800');
  client.cork();
  client.write('é', 'latin1');
  client.write('ff00', 'hex');
  client.end(new Uint8Array([1, 2, 3]).subarray(1));
  assert.strictEqual((await readAll(server)).toString('hex'), 'c3a9efbfbde9ff000203');
  assert.strictEqual(client.bytesWritten, 10);
});

test('a reader that does not read holds up the writer, not memory', async () => {
  const [client, server] = await pair();
  const size = 32 << 20;
  assert.strictEqual(client.write(Buffer.alloc(size)), false);
  await once(client.setTimeout(50), 'timeout');
  assert.ok(server.bytesRead <= 256 * 1024, `read ${server.bytesRead}`);
  client.setTimeout(0).end();
  let total = 0;
  for await (const chunk of server) total += chunk.length;
  assert.strictEqual(total, size);
});

test('each write to a dead peer is called back once', async () => {
  const [client, server] = await pair();
  const outcomes = [];
  const closed = new Promise((resolve) => client.on('error', () => {}).on('close', resolve));
  for (let index = 0; index < 3; index++) client.write(Buffer.alloc(16 << 20), () => outcomes.push(index));
  server.resetAndDestroy();
  await closed;
  assert.deepStrictEqual(outcomes, [0, 1, 2]);
});

test('bytes written before the connection opens count in its connect listener', async () => {
  const server = net.createServer((socket) => socket.resume()).listen(0, HOST);
  await once(server, 'listening');
  let counted;
  const client = net.connect(server.address().port, HOST, () => (counted = client.bytesWritten)).end('early');
  await once(client.resume(), 'close');
  server.close();
  assert.strictEqual(counted, 5);
});

test('a timeout fires again after new traffic', async () => {
  const [client, server] = await pair();
  await once(client.resume().setTimeout(5), 'timeout');
  server.write('x');
  await once(client, 'timeout');
  client.destroy();
  server.destroy();
});

test('onread fills the same small buffer again and again', async () => {
  const pieces = [];
  const callback = (size, buffer) => void pieces.push(buffer.toString('latin1', 0, size));
  const [client, server] = await pair({}, { onread: { buffer: Buffer.alloc(4), callback } });
  server.end('0123456789');
  await once(client, 'close');
  assert.deepStrictEqual(pieces, ['0123', '4567', '89']);
});

test('addresses are tried in turn, and all their errors are reported', async () => {
  const server = net.createServer((socket) => socket.end('hi')).listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  const addresses = ['127.0.0.2', HOST].map((address) => ({ address, family: 4 }));
  const lookup = (name, options, callback) => callback(null, addresses);
  const client = net.connect({ host: 'example.test', port, lookup });
  assert.strictEqual(String(await readAll(client)), 'hi');
  assert.deepStrictEqual(client.autoSelectFamilyAttemptedAddresses, [`127.0.0.2:${port}`, `${HOST}:${port}`]);
  await once(server.close(), 'close');
  const [error] = await once(net.connect({ host: 'example.test', port, lookup }), 'error');
  assert.strictEqual(error.code, 'ECONNREFUSED');
  assert.deepStrictEqual(
    error.errors.map(({ address }) => address),
    ['127.0.0.2', HOST],
  );
});

test('a Unix socket carries data, and its errors name the path', async () => {
  const server = net.createServer((socket) => socket.pipe(socket)).listen('é s.sock');
  assert.strictEqual(server.address(), 'é s.sock');
  assert.strictEqual(String(await readAll(net.connect('é s.sock').end('echo'))), 'echo');
  await once(server.close(), 'close');
  const [error] = await once(net.connect('é s.sock'), 'error');
  assert.deepStrictEqual([error.message, error.address], ['connect ENOENT é s.sock', 'é s.sock']);
});

test('a second server cannot take a Unix socket from the first', async () => {
  const server = net.createServer((socket) => socket.end('first')).listen({ path: 'taken.sock', backlog: -1 });
  const [error] = await once(net.createServer().listen('taken.sock'), 'error');
  assert.strictEqual(error.message, 'listen EADDRINUSE: address already in use taken.sock');
  assert.strictEqual(String(await readAll(net.connect('taken.sock'))), 'first');
  await once(server.close(), 'close');
});

test('a numeric name is read as the C library reads it', async () => {
  for (const name of ['0177.0.0.1', '0x7F.1', '2130706433']) {
    assert.deepStrictEqual(await require('node:dns/promises').lookup(name), { address: HOST, family: 4 });
  }
});

test('isIP follows Node', () => {
  const versions = { '1.2.3.4': 4, '01.2.3.4': 0, '1.2.3': 0, '::': 6, '[::1]': 0, 'fe80::1%eth0': 6, '1::2::3': 0 };
  Object.assign(versions, { '64:ff9b::1.2.3.4': 6, '::ffff:1.2.3.256': 0, '': 0, '1:2:3:4:5:6:7': 0 });
  for (const [text, version] of Object.entries(versions)) assert.strictEqual(net.isIP(text), version, text);
});

test('a block list covers both spellings of an IPv4 address', () => {
  const list = new net.BlockList();
  list.addSubnet('10.1.0.0', 16);
  list.addRange('::1', '::5', 'ipv6');
  const asked = [['10.1.255.255'], ['10.2.0.0'], ['::ffff:10.1.0.1', 'ipv6'], ['::5', 'ipv6'], ['::6', 'ipv6'], ['x']];
  assert.deepStrictEqual(
    asked.map((args) => list.check(...args)),
    [true, false, true, true, false, false],
  );
  assert.deepStrictEqual(list.rules, ['Subnet: IPv4 10.1.0.0/16', 'Range: IPv6 ::1-::5']);
  assert.strictEqual(new net.SocketAddress({ address: '::FFFF:102:304', family: 'ipv6' }).address, '::ffff:1.2.3.4');
});
