// 12 KB of mixed text through UTF-8, base64 and hex, and back.
import { check, records } from '../data.mjs';

export default function (scale) {
  const text = JSON.stringify(records(100 * scale));
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return () => {
    const bytes = Buffer.from(text);
    check(bytes.toString(), text);
    check(Buffer.from(bytes.toString('base64'), 'base64').length, bytes.length);
    check(Buffer.from(bytes.toString('hex'), 'hex').length, bytes.length);
    check(decoder.decode(encoder.encode(text)).length, text.length);
  };
}

/** 200 short strings through UTF-8, base64url and hex, and back. */
export function tokens(scale) {
  const texts = records(200 * scale).map(({ name, address }) => `${name}:${address.city}`);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return () =>
    texts.forEach((text, id) => {
      const encoding = id % 2 === 0 ? 'base64url' : 'hex';
      check(Buffer.from(Buffer.from(text).toString(encoding), encoding).toString(), text);
      check(decoder.decode(encoder.encode(text)), text);
    });
}
