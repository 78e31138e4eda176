// Validates 100 records that all fail, a few calls deep. One error in ten has its stack read, as for a log.
import { check, records } from '../data.mjs';

class Invalid extends Error {
  name = 'Invalid';
}

function checkZip({ zip }, id) {
  if (zip.length !== 4) throw id % 2 === 0 ? new Invalid(`Bad zip ${zip}`) : new RangeError('Bad zip');
}

const validate = (record) => checkZip(record.address, record.id);

function isRefused(record) {
  try {
    validate(record);
    return false;
  } catch (error) {
    return record.id % 10 !== 0 || error.stack.includes('checkZip');
  }
}

export default function (scale) {
  const all = records(100 * scale);
  return () => check(all.every(isRefused), true);
}

/** 100 errors that are made as markers and never read, as in React's development build, 20 calls deep. */
export function markers(scale) {
  const mark = () => Error('marker');
  const render = (depth) => (depth === 0 ? [mark(), mark(), mark(), mark()] : render(depth - 1));
  return () => {
    for (let count = 0; count < 25 * scale; count++) check(render(20).length, 4);
  };
}
