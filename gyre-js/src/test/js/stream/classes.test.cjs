'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const stream = require('node:stream');
const consumers = require('node:stream/consumers');
const promises = require('node:stream/promises');
const { test } = require('../harness.cjs');

const { Duplex, PassThrough, Readable, Transform, Writable } = stream;
const turn = () => new Promise(setImmediate);
const closed = (emitter) => new Promise((resolve) => emitter.on('close', resolve));

test('the default high-water mark is 64 KiB, or 16 objects', () => {
  assert.strictEqual(new Readable().readableHighWaterMark, 65536);
  assert.strictEqual(new Duplex().writableHighWaterMark, 65536);
  assert.strictEqual(new Writable({ objectMode: true }).writableHighWaterMark, 16);
});

test('old-style subclasses call the classes as functions', async () => {
  function Upper() {
    Transform.call(this);
  }
  Object.setPrototypeOf(Upper.prototype, Transform.prototype);
  Upper.prototype._transform = (chunk, encoding, done) => done(null, `${chunk}`.toUpperCase());
  const upper = new Upper();
  assert.ok(upper instanceof Writable && upper instanceof Readable && Writable() instanceof Writable);
  assert.strictEqual(await consumers.text(upper.end('abc')), 'ABC');
});

test('a write that is done at once needs no drain, however large', async () => {
  const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done() });
  sink.on('drain', assert.fail);
  assert.strictEqual(sink.write('too long'), true);
  assert.strictEqual(await new Promise((resolve) => sink.write('x', resolve)), null);
});

test('a slow sink asks for a drain, and gets the writes that waited together', async () => {
  const seen = [];
  const sink = new Writable({
    highWaterMark: 3,
    writev(writes, done) {
      seen.push(writes.map((write) => write.chunk).join('+'));
      setImmediate(done);
    },
  });
  assert.deepStrictEqual([sink.write('a'), sink.write('b'), sink.write('c')], [true, true, false]);
  assert.strictEqual(sink._writableState.bufferedRequestCount, 2);
  await once(sink, 'drain');
  assert.deepStrictEqual(seen, ['a', 'b+c']);
});

test('a long queue of writes is served in order', async () => {
  const seen = [];
  const sink = new Writable({ objectMode: true, write: (n, encoding, done) => process.nextTick(done, !seen.push(n)) });
  const numbers = Array.from({ length: 1000 }, (unused, n) => n);
  for (const n of numbers) sink.write(n);
  await once(sink.end(), 'finish');
  assert.deepStrictEqual(seen, numbers);
});

test('destroying a duplex stream answers each write that waits, once', async () => {
  const answers = [];
  const duplex = new PassThrough();
  duplex.cork();
  duplex.write('a', (error) => answers.push(error.code));
  duplex.write('b', (error) => answers.push(error.code));
  await closed(duplex.destroy());
  assert.deepStrictEqual(answers, ['ERR_STREAM_DESTROYED', 'ERR_STREAM_DESTROYED']);
});

test('bad input is refused by name', () => {
  assert.throws(() => new PassThrough().write(1), { code: 'ERR_INVALID_ARG_TYPE', message: /TypedArray, or DataView/ });
  assert.throws(() => new PassThrough().write(null), { code: 'ERR_STREAM_NULL_VALUES' });
  assert.throws(() => new Readable({ defaultEncoding: 'nope' }), { code: 'ERR_UNKNOWN_ENCODING' });
  assert.throws(() => new Writable({ defaultEncoding: 'nope' }), { code: 'ERR_UNKNOWN_ENCODING' });
  assert.throws(() => stream.pipeline(new PassThrough(), new PassThrough().destroy(), () => {}), {
    code: 'ERR_STREAM_UNABLE_TO_PIPE',
  });
});

test('a write that throws in a pipe is an error of the target', async () => {
  const [error] = await once(Readable.from([{}]).pipe(new PassThrough()), 'error');
  assert.strictEqual(error.code, 'ERR_INVALID_ARG_TYPE');
});

test('a failed pipeline calls back after its streams have closed', async () => {
  const source = new Readable({ read() {}, destroy: (error, done) => setImmediate(done, error) });
  const sink = new Writable({ write: (chunk, encoding, done) => done(new Error('full')) });
  source.push('a');
  await assert.rejects(promises.pipeline(source, sink), /full/);
  assert.ok(source.closed && sink.closed);
});

test('an aborted pipeline gives the reason as its cause', async () => {
  const controller = new AbortController();
  const done = promises.pipeline(new PassThrough(), new PassThrough(), { signal: controller.signal });
  controller.abort('enough');
  await assert.rejects(done, { name: 'AbortError', cause: 'enough' });
});

test('finished waits for a write that is under way, and keeps the async context', async () => {
  const storage = new AsyncLocalStorage();
  const sink = new Writable({ autoDestroy: false, write: (chunk, encoding, done) => setImmediate(done) }).end('a');
  const seen = await new Promise((resolve) =>
    storage.run('mine', () => stream.finished(sink, () => resolve([sink.writableFinished, storage.getStore()]))),
  );
  assert.deepStrictEqual(seen, [true, 'mine']);
});

test('a duplex stream from a generator closes when destroyed while it waits', async () => {
  let cleaned = false;
  const duplex = Duplex.from(async function* (source) {
    try {
      yield* source;
    } finally {
      cleaned = true;
    }
  }).resume();
  await turn();
  await assert.rejects(promises.finished(duplex.destroy(new Error('stop'))), /stop/);
  assert.ok(cleaned);
});

test('operators and compose', async () => {
  const odd = Readable.from([1, 2, 3, 4, 5]).filter((n) => n % 2);
  assert.deepStrictEqual(
    await odd
      .map(async (n) => n * 2, { concurrency: 2 })
      .drop(1)
      .toArray(),
    [6, 10],
  );
  const twice = stream.compose(new PassThrough(), async function* (source) {
    for await (const chunk of source) yield `${chunk}${chunk}`;
  });
  assert.strictEqual(await consumers.text(twice.end('ab')), 'abab');
});

test('each side of a pair reads what the other writes, and ends when it is destroyed', async () => {
  const [left, right] = stream.duplexPair();
  left.write('{"a":1}');
  left.destroy();
  assert.deepStrictEqual(await consumers.json(right), { a: 1 });
});

test('an end pushed before anyone listened does not start the flow early, and is still announced', async () => {
  const seen = [];
  const full = new Readable();
  full.push('a');
  full.push(null);
  for (const name of ['resume', 'data']) full.prependListener(name, () => seen.push(name));
  await once(full.resume(), 'end');
  assert.deepStrictEqual(seen, ['resume', 'data']);
  const empty = new Readable();
  empty.push(null);
  await once(empty, 'readable');
  assert.strictEqual(empty.read(), null);
});
