'use strict';
const assert = require('node:assert/strict');
const hooks = require('node:async_hooks');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const { test } = require('../harness.cjs');

const { AsyncLocalStorage, AsyncResource, createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } =
  hooks;
const idAtStart = executionAsyncId();

/** The events of the resources that `start` makes, and of those that they make. */
async function storyOf(start) {
  const story = [];
  const root = new AsyncResource('root');
  const names = new Map([[root.asyncId(), 'root']]);
  const note = (event) => (id) => id !== root.asyncId() && names.has(id) && story.push(`${event} ${names.get(id)}`);
  const hook = createHook({
    init(id, type, trigger) {
      if (!names.has(trigger)) return;
      names.set(id, `${type}${names.size}`);
      story.push(`${names.get(id)} from ${names.get(trigger)}`);
    },
    before: note('before'),
    after: note('after'),
    destroy: (id) => names.get(id)?.startsWith('PROMISE') || note('destroy')(id),
    promiseResolve: note('resolve'),
  }).enable();
  root.runInAsyncScope(start);
  for (let turn = 0; turn < 5; turn++) await sleep(3);
  hook.disable();
  return story.join(', ');
}

test('the entry script has the id 1', () => assert.equal(idAtStart, 1));

test('ticks, microtasks and immediates name their triggers', async () => {
  assert.equal(
    await storyOf(() => process.nextTick(() => queueMicrotask(() => setImmediate(() => {})))),
    'TickObject1 from root, before TickObject1, Microtask2 from TickObject1, after TickObject1, before Microtask2, ' +
      'Immediate3 from Microtask2, after Microtask2, destroy TickObject1, destroy Microtask2, before Immediate3, ' +
      'after Immediate3, destroy Immediate3',
  );
});

test('a timer is one resource until it is cleared or has run for the last time', async () => {
  const twice =
    'Timeout1 from root, before Timeout1, after Timeout1, before Timeout1, after Timeout1, destroy Timeout1';
  let runs = 0;
  assert.equal(
    await storyOf(() =>
      setInterval(function () {
        if (++runs === 2) clearInterval(this);
      }, 1),
    ),
    twice,
  );
  assert.equal(
    await storyOf(() =>
      setTimeout(function () {
        if (++runs === 3) this.refresh();
      }, 1),
    ),
    twice,
  );
  assert.equal(await storyOf(() => clearTimeout(setTimeout(assert.fail, 1))), 'Timeout1 from root, destroy Timeout1');
});

test('promises are resources', async () => {
  assert.equal(
    await storyOf(() => Promise.resolve().then(() => {})),
    'PROMISE1 from root, resolve PROMISE1, PROMISE2 from PROMISE1, before PROMISE2, resolve PROMISE2, after PROMISE2',
  );
});

test('a callback sees its own resource and id', async () => {
  const outer = executionAsyncId();
  let timer;
  const seen = await new Promise((resolve) => {
    timer = setTimeout(() => resolve([executionAsyncResource(), executionAsyncId(), triggerAsyncId()]), 1);
  });
  assert.equal(seen[0], timer);
  assert.ok(seen[1] > outer);
  assert.equal(seen[2], outer);
});

test('AsyncResource leaves its scope after a throw, and is destroyed once', async () => {
  const story = await storyOf(() => {
    const resource = new AsyncResource('Query');
    assert.throws(() => resource.runInAsyncScope(assert.fail));
    assert.equal(executionAsyncId(), resource.triggerAsyncId());
    resource.emitDestroy();
  });
  assert.equal(story, 'Query1 from root, before Query1, after Query1, destroy Query1');
  assert.throws(() => new AsyncResource('Query', 0.5), { code: 'ERR_INVALID_ASYNC_ID' });
  assert.throws(() => createHook({ init: 1 }), { code: 'ERR_ASYNC_CALLBACK' });
});

test('a value that hooks copy between resources follows each request, as does AsyncLocalStorage', async () => {
  const storage = new AsyncLocalStorage();
  const hook = createHook({ init: (id, type, trigger, made) => (made.path = executionAsyncResource().path) }).enable();
  const server = http.createServer((request, response) => {
    executionAsyncResource().path = request.url;
    storage.run(request.url, async () => {
      await sleep(2);
      await new Promise((resolve) => process.nextTick(resolve));
      fs.stat(__filename, () => response.end(`${executionAsyncResource().path} ${storage.getStore()}`));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const ask = async (path) => {
    const [reply] = await once(http.get({ host: '127.0.0.1', port: server.address().port, path }), 'response');
    return (await reply.toArray()).join('');
  };
  for (const paths of [
    ['/a', '/b', '/c'],
    ['/d', '/e'],
  ]) {
    assert.deepEqual(
      await Promise.all(paths.map(ask)),
      paths.map((path) => `${path} ${path}`),
    );
  }
  hook.disable();
  server.close();
});

test('an error in a hook ends the program, whatever listens', async () => {
  for (const event of ['init', 'before', 'after', 'destroy']) {
    const source = `process.on('uncaughtException', () => {});
      require('async_hooks').createHook({ ${event}(id) { if (!globalThis.threw) throw globalThis.threw = new Error('in a hook'); } }).enable();
      setTimeout(() => setTimeout(() => process.exit(0), 20), 1);`;
    const worker = new Worker(source, { eval: true, stderr: true });
    assert.deepEqual(await once(worker, 'exit'), [1], event);
  }
});
