import { PassThrough, Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { measure } from './measure.mjs';

const CHUNKS = 10_000;
const chunk = Buffer.alloc(Number(process.argv[2]), 'x');

await measure(async () => {
  let left = CHUNKS;
  let received = 0;
  await pipeline(
    new Readable({
      read() {
        this.push(left-- > 0 ? chunk : null);
      },
    }),
    new Transform({ transform: (bytes, encoding, done) => done(null, bytes) }),
    new PassThrough(),
    new Writable({
      write(bytes, encoding, done) {
        received += bytes.length;
        done();
      },
    }),
  );
  if (received !== CHUNKS * chunk.length) throw new Error('The pipeline lost bytes.');
  return CHUNKS;
});
