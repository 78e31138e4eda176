// Parses and writes one document of 100 records.
import { check, records } from '../data.mjs';

export default function (scale) {
  const text = JSON.stringify(records(100 * scale));
  return () => check(JSON.stringify(JSON.parse(text)), text);
}
