// A fast producer piped through a transform to a slow consumer. Without backpressure the heap would fill.
// Usage: backpressure-web-streams.mjs [BYTES]

const total = Number(process.argv[2] ?? 5e9);
const CHUNK_SIZE = 64 * 1024;
const CHUNKS_BETWEEN_SLEEPS = 16;

let produced = 0;
let consumed = 0;
let writes = 0;
let mostInFlight = 0;

const producer = new ReadableStream({
  pull(controller) {
    const size = Math.min(CHUNK_SIZE, total - produced);
    produced += size;
    mostInFlight = Math.max(mostInFlight, produced - consumed);
    if (size > 0) controller.enqueue(new Uint8Array(size));
    else controller.close();
  },
});

const consumer = new WritableStream({
  write(chunk) {
    consumed += chunk.length;
    return new Promise((done) => (++writes % CHUNKS_BETWEEN_SLEEPS === 0 ? setTimeout(done, 1) : setImmediate(done)));
  },
});

const start = performance.now();
await producer.pipeThrough(new TransformStream()).pipeTo(consumer);
if (consumed !== total) throw new Error(`${consumed} of ${total} bytes arrived`);
console.log(JSON.stringify({ bytes: consumed, mostInFlight, seconds: (performance.now() - start) / 1000 }));
