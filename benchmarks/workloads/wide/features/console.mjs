// 100 lines to a pipe: plain, formatted, and with an object.
import { setImmediate } from 'node:timers/promises';
import { format, inspect } from 'node:util';
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(100 * scale);
  return async () => {
    for (const { id, name, balance, address } of all) {
      if (id % 4 === 0) console.log('moved', address);
      else if (id % 4 === 1) console.log('%s owes %d', name, balance);
      else console.log(`GET /customers/${id} 200`);
    }
    await setImmediate();
  };
}

/** Formats 100 values as a logger would: with placeholders, with nested objects, and with collections. */
export function formatting(scale) {
  const all = records(100 * scale);
  const ways = [
    ({ id, name, balance }) => format('%s (%i) owes %d', name, id, balance),
    ({ name, address }) => format('%s moved to %j', name, address),
    (record) => format('saved', record),
    ({ name, tags }) => inspect(new Map([[name, tags]])),
  ];
  return () => all.forEach((record, id) => check(ways[id % 4](record).includes(record.name), true));
}
