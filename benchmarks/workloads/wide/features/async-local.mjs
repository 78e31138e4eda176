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
