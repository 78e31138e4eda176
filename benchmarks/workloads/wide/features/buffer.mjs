// Writes 200 records as binary frames, joins them and reads them back.
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(200 * scale);
  return () => {
    const frames = all.map(({ id, name, balance }) => {
      const frame = Buffer.allocUnsafe(14 + Buffer.byteLength(name));
      frame.writeUInt16BE(frame.length, 0);
      frame.writeUInt32LE(id, 2);
      frame.writeDoubleBE(balance, 6);
      frame.write(name, 14);
      return frame;
    });
    const joined = Buffer.concat(frames);
    for (let at = 0, id = 0; at < joined.length; id++) {
      const frame = joined.subarray(at, (at += joined.readUInt16BE(at)));
      check(frame.toString('utf8', 14), all[frame.readUInt32LE(2)].name);
      check(frame.equals(frames[id]), true);
    }
  };
}
