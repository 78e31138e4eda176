'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { receiveMessageOnPort } = require('node:worker_threads');
const { test } = require('../harness.cjs');

test('each message is followed by its ticks and microtasks, and close comes last', async () => {
  const { port1, port2 } = new MessageChannel();
  const log = [];
  port2.on('message', (value) => {
    log.push(value);
    queueMicrotask(() => log.push('microtask'));
    process.nextTick(() => log.push('tick'));
  });
  port1.postMessage('a');
  port1.postMessage(undefined);
  port1.close();
  await once(port2, 'close');
  assert.deepStrictEqual(log, ['a', 'tick', 'microtask', undefined, 'tick', 'microtask']);
});

test('a port that feeds itself yields after 1000', async () => {
  const { port1, port2 } = new MessageChannel();
  let count = 0;
  await new Promise((resolve) => {
    port2.onmessage = () => {
      if (count++ === 0) setImmediate(resolve);
      port1.postMessage(0);
    };
    port1.postMessage(0);
  });
  port2.close();
  assert.ok(count >= 1000 && count <= 1001, `${count}`);
});

test('a transferred port takes its waiting messages along', async () => {
  const carrier = new MessageChannel();
  const { port1, port2 } = new MessageChannel();
  port1.postMessage('waiting');
  carrier.port1.postMessage({ port: port2 }, [port2]);
  const event = await new Promise((resolve) => carrier.port2.addEventListener('message', resolve, { once: true }));
  assert.strictEqual(event.ports[0], event.data.port);
  assert.deepStrictEqual(receiveMessageOnPort(event.data.port), { message: 'waiting' });
  assert.strictEqual(carrier.port2.hasRef(), false);
});

test('a port that is lost in transit closes its peer', async () => {
  const carrier = new MessageChannel();
  const { port1, port2 } = new MessageChannel();
  carrier.port1.postMessage(null, [port2]);
  carrier.port2.close();
  port1.ref();
  await once(port1, 'close');
  assert.strictEqual(port1.hasRef(), false);
});

test('a broadcast gives every other member its own copy', async () => {
  const [sender, ...others] = [1, 2, 3].map(() => new BroadcastChannel('news'));
  sender.postMessage(new Uint8Array(1));
  const [first, second] = await Promise.all(others.map((channel) => new Promise((got) => (channel.onmessage = got))));
  first.data[0] = 1;
  assert.deepStrictEqual([second.data[0], receiveMessageOnPort(sender)], [0, undefined]);
  for (const channel of [sender, ...others]) channel.close();
});
