// Timeout and cancel: pass a signal down, so that the work itself stops.
// Promise.race with a timer would only stop the waiting, and this program would then last a minute.
import { setTimeout as sleep } from 'node:timers/promises';

async function report(name, signal) {
  try {
    // fetch, readFile, pipeline and events.once take a signal in the same way.
    await sleep(60_000, undefined, { signal });
  } finally {
    console.log(`${name}: cleaned up`);
  }
}

async function reportWithin(limitMs, name, userSignal) {
  const signal = AbortSignal.any([userSignal, AbortSignal.timeout(limitMs)]);
  try {
    await report(name, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    console.log(`${name}: ${signal.reason.name === 'TimeoutError' ? 'timed out' : 'cancelled'}`);
  }
}

const user = new AbortController();
await reportWithin(20, 'first', user.signal);

const second = reportWithin(30_000, 'second', user.signal);
user.abort();
await second;

// Prints:
// first: cleaned up
// first: timed out
// second: cleaned up
// second: cancelled
