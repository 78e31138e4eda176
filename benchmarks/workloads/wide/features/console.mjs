// 100 lines to a pipe: plain, formatted, and with an object.
import { setImmediate } from 'node:timers/promises';
import { records } from '../data.mjs';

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
