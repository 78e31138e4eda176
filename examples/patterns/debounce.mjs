// Debounce: act once, when a burst of calls has stopped.
import { setInterval, setTimeout as sleep } from 'node:timers/promises';

function debounce(action, quietMs) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(action, quietMs, ...args);
  };
}

const search = debounce((text) => console.log(`search for "${text}"`), 50);

async function type(word) {
  let length = 0;
  for await (const text of setInterval(10, word)) {
    search(text.slice(0, ++length));
    if (length === text.length) break;
  }
}

await type('event');
await sleep(100);
await type('loop');

// Prints:
// search for "event"
// search for "loop"
