// 500 records from a generator, through two transforms, to a writable.
import { PassThrough, Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(500 * scale);
  const expected = all.reduce((sum, { name }) => sum + name.length + 1, 0);
  return async () => {
    let size = 0;
    await pipeline(
      Readable.from(all),
      new Transform({ writableObjectMode: true, transform: ({ name }, encoding, done) => done(null, `${name}\n`) }),
      new PassThrough(),
      new Writable({
        write(bytes, encoding, done) {
          size += bytes.length;
          done();
        },
      }),
    );
    check(size, expected);
  };
}
