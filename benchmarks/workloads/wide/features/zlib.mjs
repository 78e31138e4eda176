// Gzips 60 KB of JSON and unzips it.
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { check, records } from '../data.mjs';

const [gzip, gunzip] = [zlib.gzip, zlib.gunzip].map(promisify);

export default function (scale) {
  const bytes = Buffer.from(JSON.stringify(records(500 * scale)));
  return async () => check((await gunzip(await gzip(bytes))).length, bytes.length);
}
