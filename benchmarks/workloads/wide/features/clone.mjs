// Clones 100 records, with a map and a date.
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(100 * scale);
  const value = { all, at: new Date(0), byName: new Map(all.slice(0, 10 * scale).map((each) => [each.name, each])) };
  return () => {
    const copy = structuredClone(value);
    check(copy.byName.get(all[3].name), copy.all[3]);
  };
}

/** The same records, one at a time. */
export function messages(scale) {
  const all = records(100 * scale);
  return () => all.forEach((record) => check(structuredClone(record).name, record.name));
}
