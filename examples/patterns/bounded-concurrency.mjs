// Bounded concurrency: do many jobs, but only a few at a time.
import { Semaphore } from 'gyre:flow';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

let running = 0;
let most = 0;
async function download(id) {
  most = Math.max(most, ++running);
  await sleep(20);
  running--;
  return `page ${id}`;
}

// A semaphore is one limit for all its callers, such as the handlers of a server.
const downloads = new Semaphore(2);
const pages = await Promise.all([1, 2, 3, 4, 5].map((id) => downloads.run(() => download(id))));
console.log(`${pages.join(', ')}; at most ${most} at once`);

// A stream also reads its input only as fast as the jobs end, so the input may be huge or endless.
function* ids() {
  for (let id = 1; ; id++) yield id;
}
const firstPages = await Readable.from(ids()).map(download, { concurrency: 3 }).take(5).toArray();
console.log(`${firstPages.join(', ')}; at most ${most} at once`);

// Prints:
// page 1, page 2, page 3, page 4, page 5; at most 2 at once
// page 1, page 2, page 3, page 4, page 5; at most 3 at once
