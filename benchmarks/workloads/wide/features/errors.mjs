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
