// 100 records through v8.serialize and back.
import { deserialize, serialize } from 'node:v8';
import { check, records } from '../data.mjs';

export default function (scale) {
  const value = records(100 * scale);
  return () => check(deserialize(serialize(value)).length, value.length);
}

/** The same records, one at a time. */
export function messages(scale) {
  const all = records(100 * scale);
  return () => all.forEach((record) => check(deserialize(serialize(record)).name, record.name));
}
