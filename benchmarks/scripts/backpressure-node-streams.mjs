// A fast producer piped through a transform to a slow consumer. Without backpressure the heap would fill.
// Usage: backpressure-node-streams.mjs [BYTES]
import { Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const total = Number(process.argv[2] ?? 5e9);
const CHUNK_SIZE = 64 * 1024;
const CHUNKS_BETWEEN_SLEEPS = 16;

let produced = 0;
let consumed = 0;
let writes = 0;
let mostInFlight = 0;

const producer = new Readable({
  read() {
    const size = Math.min(CHUNK_SIZE, total - produced);
    produced += size;
    mostInFlight = Math.max(mostInFlight, produced - consumed);
    this.push(size > 0 ? Buffer.alloc(size) : null);
  },
});

const consumer = new Writable({
  write(chunk, encoding, done) {
    consumed += chunk.length;
    if (++writes % CHUNKS_BETWEEN_SLEEPS === 0) setTimeout(done, 1);
    else setImmediate(done);
  },
});

const start = performance.now();
await pipeline(producer, new Transform({ transform: (chunk, encoding, done) => done(null, chunk) }), consumer);
if (consumed !== total) throw new Error(`${consumed} of ${total} bytes arrived`);
console.log(JSON.stringify({ bytes: consumed, mostInFlight, seconds: (performance.now() - start) / 1000 }));
