// Parses and writes one document of 100 records.
import { check, records } from '../data.mjs';

export default function (scale) {
  const text = JSON.stringify(records(100 * scale));
  return () => check(JSON.stringify(JSON.parse(text)), text);
}

/** Parses 100 small bodies: compact or indented, with optional keys, escapes, decimals and keys that are data. */
export function messages(scale) {
  const bodies = records(100 * scale).map((record, id) => {
    const extras = [{}, { note: 'said "soon"\nand left' }, { at: [id / 7, -id * 1e9] }, { [`sku-${id}`]: null }];
    return Buffer.from(JSON.stringify({ ...extras[id % 4], ...record }, null, id % 3 === 0 ? 2 : 0));
  });
  return () => bodies.forEach((body, id) => check(JSON.parse(body.toString()).id, id));
}
