'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { Duplex, PassThrough, Readable, Writable, addAbortSignal, isDisturbed } = require('node:stream');
const { text } = require('node:stream/consumers');
const { finished, pipeline } = require('node:stream/promises');
const { inspect } = require('node:util');
const { gunzipSync } = require('node:zlib');
const { test } = require('../harness.cjs');

const turn = () => new Promise(setImmediate);

test('errors have the codes of Node', async () => {
  const stream = new ReadableStream();
  stream.getReader();
  assert.throws(() => stream.getReader(), { name: 'TypeError', message: 'Invalid state: ReadableStream is locked' });
  await assert.rejects(stream.cancel(), { code: 'ERR_INVALID_STATE' });
  assert.throws(() => new ReadableStream({ type: 'other' }), { code: 'ERR_INVALID_ARG_VALUE' });
  assert.throws(() => new ReadableStream({ pull: 1 }), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => new ReadableStream({}, { highWaterMark: -1 }), {
    name: 'RangeError',
    code: 'ERR_INVALID_ARG_VALUE',
  });
  assert.throws(() => ReadableStream.from({}), { code: 'ERR_ARG_NOT_ITERABLE' });
  assert.throws(() => ReadableStream.prototype.tee.call({}), { code: 'ERR_INVALID_THIS' });
});

test('inspect shows the state', () => {
  assert.strictEqual(inspect(new WritableStream()), "WritableStream { locked: false, state: 'writable' }");
});

test('node:stream watches and aborts web streams without locking them', async () => {
  const readable = ReadableStream.from(['a']);
  const done = finished(readable);
  assert.deepStrictEqual([readable.locked, isDisturbed(readable)], [false, false]);
  assert.strictEqual(await text(readable), 'a');
  await done;
  assert.strictEqual(isDisturbed(readable), true);
  for (const stream of [new ReadableStream(), new WritableStream()]) {
    const controller = new AbortController();
    const failed = finished(addAbortSignal(controller.signal, stream));
    controller.abort('why');
    await assert.rejects(failed, { name: 'AbortError', cause: 'why' });
  }
});

test('toWeb reads no further ahead than its high-water mark, and cancelling destroys the source', async () => {
  let reads = 0;
  const source = new Readable({
    highWaterMark: 10,
    read() {
      if (++reads < 1000) this.push(Buffer.alloc(10));
    },
  });
  const web = Readable.toWeb(source);
  await turn();
  assert.ok(reads < 5, `${reads} reads`);
  await web.cancel(new Error('enough'));
  assert.strictEqual(source.errored.message, 'enough');
});

test('data crosses the adapters both ways', async () => {
  const through = Duplex.fromWeb(Duplex.toWeb(new PassThrough({ highWaterMark: 1 })));
  const chunks = [];
  const sink = Writable.fromWeb(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  await pipeline(ReadableStream.from(['one ', 'two']), through, new TransformStream(), sink);
  assert.strictEqual(`${Buffer.concat(chunks)}`, 'one two');
});

test('errors cross the adapters', async () => {
  const failing = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done(new Error('full')) });
  await assert.rejects(ReadableStream.from(['a', 'b']).pipeTo(Writable.toWeb(failing)), /full/);
  const broken = Readable.fromWeb(new ReadableStream({ pull: (controller) => controller.error(new Error('gone')) }));
  assert.strictEqual((await once(broken, 'error'))[0].message, 'gone');
});

test('text streams keep a character that is split between chunks', async () => {
  const bytes = await Array.fromAsync(
    ReadableStream.from(['a\ud83d', '\ude00\ud83d']).pipeThrough(new TextEncoderStream()),
  );
  const singles = [...Buffer.concat(bytes)].map((byte) => Uint8Array.of(byte));
  assert.strictEqual(await text(ReadableStream.from(singles).pipeThrough(new TextDecoderStream())), 'a😀\ufffd');
});

test('compression streams round-trip, and refuse bad data', async () => {
  const compress = (format) => new Blob(['squeeze me']).stream().pipeThrough(new CompressionStream(format));
  assert.strictEqual(`${gunzipSync(await new Response(compress('gzip')).bytes())}`, 'squeeze me');
  for (const format of ['deflate', 'deflate-raw']) {
    assert.strictEqual(await text(compress(format).pipeThrough(new DecompressionStream(format))), 'squeeze me');
  }
  await assert.rejects(text(new Blob(['not gzip']).stream().pipeThrough(new DecompressionStream('gzip'))), TypeError);
  assert.throws(() => new CompressionStream('zip'), { code: 'ERR_INVALID_ARG_VALUE' });
});

test('a blob copies its sources, and slices across them', async () => {
  const bytes = Uint8Array.of(99, 100);
  const blob = new Blob(['ab', bytes, new Blob(['é'])], { type: 'Text/Plain' });
  bytes.fill(0);
  assert.deepStrictEqual([blob.size, blob.type, await blob.text()], [6, 'text/plain', 'abcdé']);
  assert.strictEqual(await blob.slice(1, -3).text(), 'bc');
  assert.strictEqual(blob.slice(4, 2).size, 0);
  const { value } = await blob.stream().getReader({ mode: 'byob' }).read(new Uint8Array(1));
  assert.deepStrictEqual([...value], [97]);
  assert.strictEqual(await blob.text(), 'abcdé');
  assert.strictEqual(
    inspect(new File([], 'n', { lastModified: 1 })),
    "File { size: 0, type: '', name: 'n', lastModified: 1 }",
  );
  assert.throws(() => new Blob('text'), { code: 'ERR_INVALID_ARG_TYPE' });
});
