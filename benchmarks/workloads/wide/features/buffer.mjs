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

/** Cuts 200 lines out of one chunk, and copies each into a frame. */
export function lines(scale) {
  const all = records(200 * scale);
  const chunk = Buffer.from(all.map(({ name }) => `${name}\n`).join(''));
  return () => {
    for (let at = 0, id = 0, end; (end = chunk.indexOf(10, at)) >= 0; at = end + 1) {
      const frame = Buffer.alloc(1 + end - at);
      frame[0] = chunk.copy(frame, 1, at, end);
      check(frame.toString('latin1', 1), all[id++].name);
    }
  };
}
