// 200 short strings through UTF-8, base64url and hex, and back.
import { check, records } from '../data.mjs';

export default function (scale) {
  const texts = records(200 * scale).map(({ name, address }) => `${name}:${address.city}`);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return () =>
    texts.forEach((text, id) => {
      const encoding = id % 2 === 0 ? 'base64url' : 'hex';
      check(Buffer.from(Buffer.from(text).toString(encoding), encoding).toString(), text);
      check(decoder.decode(encoder.encode(text)), text);
    });
}
