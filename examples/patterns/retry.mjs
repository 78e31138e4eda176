// Retry with back-off: wait longer after each failure, and give up in the end.
import { setTimeout as sleep } from 'node:timers/promises';

async function retry(work, { attempts = 5, firstWaitMs = 20, longestWaitMs = 5000, isTransient, signal }) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(signal);
    } catch (error) {
      if (attempt === attempts || !isTransient(error)) throw error;
      const waitMs = Math.min(longestWaitMs, firstWaitMs * 2 ** (attempt - 1));
      console.log(`${error.message}; retrying within ${waitMs} ms`);
      // A random share of the wait, so that clients that failed together do not come back together.
      await sleep(Math.random() * waitMs, undefined, { signal });
    }
  }
}

const statuses = [503, 503, 503, 200, 404];
async function request() {
  const status = statuses.shift();
  if (status !== 200) throw Object.assign(new Error(`status ${status}`), { status });
  return 'the reply';
}

const isTransient = (error) => error.status >= 500;
console.log(await retry(request, { isTransient }));
await retry(request, { isTransient }).catch((error) => console.log(`${error.message}; not worth retrying`));

// Prints:
// status 503; retrying within 20 ms
// status 503; retrying within 40 ms
// status 503; retrying within 80 ms
// the reply
// status 404; not worth retrying
