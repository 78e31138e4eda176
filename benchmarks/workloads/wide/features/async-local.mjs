// 100 requests at once, each reading its store across awaits, a tick and an immediate.
import { AsyncLocalStorage } from 'node:async_hooks';
import { check } from '../data.mjs';

const storage = new AsyncLocalStorage();

async function handle(id) {
  for (const defer of [queueMicrotask, process.nextTick, setImmediate]) {
    await new Promise((resolve) => defer(resolve));
    check(storage.getStore().id, id);
  }
}

export default (scale) => () =>
  Promise.all(Array.from({ length: 100 * scale }, (_, id) => storage.run({ id }, handle, id)));

/** 100 requests at once, each with a second store inside the first, and a chain of awaits. */
export function nested(scale) {
  const spans = new AsyncLocalStorage();
  async function query(id) {
    for (let step = 0; step < 5; step++) check(await spans.getStore(), id);
    check(storage.getStore().id, id);
  }
  const start = (_, id) => storage.run({ id }, () => spans.run(id, query, id));
  return () => Promise.all(Array.from({ length: 100 * scale }, start));
}
