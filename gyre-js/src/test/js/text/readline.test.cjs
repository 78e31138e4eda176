'use strict';
const assert = require('node:assert');
const os = require('node:os');
const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const { test } = require('../harness.cjs');

test('lines survive any cut, and a slow reader loses none', async () => {
  const bytes = [...Buffer.from('é\r\n\nb\rc')].map((byte) => Buffer.of(byte));
  const input = Readable.from([...bytes, '\nx'.repeat(3000)]);
  const lines = await Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity }));
  assert.deepStrictEqual(lines, ['é', '', 'b', 'c', ...Array(3000).fill('x')]);
});

test('a question takes the next line, or is aborted', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const reader = readline.promises.createInterface({ input, output });
  const controller = new AbortController();
  const first = reader.question('1?', controller);
  controller.abort();
  await assert.rejects(first, { name: 'AbortError' });
  const second = reader.question('2?');
  input.write('yes\n');
  assert.strictEqual(await second, 'yes');
  assert.match(output.read().toString(), /^1\?\s*2\?$/);
});

test('a terminal edits, recalls and completes', () => {
  process.env.TERM = 'xterm';
  const input = new PassThrough();
  const lines = [];
  const completer = (line) => [['hello', 'help'], line];
  const options = { input, output: new PassThrough(), terminal: true, completer, crlfDelay: Infinity };
  readline.createInterface(options).on('line', (line) => lines.push(line));
  for (const keys of ['ac😀\x7f\x1b', '[Db\r\n', '\x1b[A d\x17e\r', 'h', '\t', '\r']) input.emit('data', keys);
  assert.deepStrictEqual(lines, ['abc', 'abc e', 'hel']);
});

test('os follows this runtime and this machine', () => {
  process.env.TMPDIR = '/somewhere/';
  assert.strictEqual(os.tmpdir(), '/somewhere');
  assert.ok(os.freemem() > 0 && os.freemem() <= os.totalmem());
  assert.ok(
    Object.values(os.networkInterfaces())
      .flat()
      .some(({ cidr, internal }) => internal && cidr === '127.0.0.1/8'),
  );
  assert.deepStrictEqual([os.constants.signals.SIGTERM, os.constants.errno.ENOENT], [15, 2]);
});
