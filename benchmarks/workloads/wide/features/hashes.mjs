// A hash and an HMAC of each of 100 records, and one hash of them all.
import { createHash, createHmac } from 'node:crypto';
import { check, records } from '../data.mjs';

export default function (scale) {
  const texts = records(100 * scale).map((record) => JSON.stringify(record));
  const whole = Buffer.from(texts.join());
  return () => {
    for (const text of texts) {
      check(createHash('sha256').update(text).digest('hex').length, 64);
      check(createHmac('sha256', 'secret').update(text).digest('base64url').length, 43);
    }
    check(createHash('sha256').update(whole).digest().length, 32);
  };
}
