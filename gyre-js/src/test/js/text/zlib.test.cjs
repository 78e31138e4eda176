'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { test } = require('../harness.cjs');

const data = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * 7919) % 1009).join());
const PAIRS = [
  ['Deflate', 'Inflate'],
  ['Gzip', 'Unzip'],
  ['DeflateRaw', 'InflateRaw'],
  ['BrotliCompress', 'BrotliDecompress'],
  ['ZstdCompress', 'ZstdDecompress'],
];
const lower = (name) => name[0].toLowerCase() + name.slice(1);
const through = async (chunks, stream) => Buffer.concat(await Readable.from(chunks).pipe(stream).toArray());

for (const [pack, unpack] of PAIRS) {
  test(`${pack} in every form, and its failures`, async () => {
    const packed = await through([data.subarray(0, 99), data.subarray(99)], new zlib[pack]({ chunkSize: 64 }));
    assert.ok(packed.length < data.length / 2);
    assert.deepStrictEqual(await promisify(zlib[lower(unpack)])(packed), data);
    const whole = zlib[`${lower(pack)}Sync`](data);
    assert.deepStrictEqual(
      await through([whole.subarray(0, 3), whole.subarray(3)], new zlib[unpack]({ chunkSize: 512 })),
      data,
    );
    const unpackSync = zlib[`${lower(unpack)}Sync`];
    assert.deepStrictEqual(unpackSync(packed, { maxOutputLength: data.length }), data);
    assert.throws(() => unpackSync(packed, { maxOutputLength: data.length - 1 }), { code: 'ERR_BUFFER_TOO_LARGE' });
    // Node accepts Zstandard that is cut short; the Java tests hold that Gyre does not.
    if (pack !== 'ZstdCompress') assert.throws(() => unpackSync(packed.subarray(0, -9)), { code: 'Z_BUF_ERROR' });
    assert.deepStrictEqual(unpackSync(Buffer.concat([packed, Buffer.alloc(5)])), data);
  });

  test(`${pack} gives all that was written at a flush`, async () => {
    const [packer, unpacker] = [new zlib[pack](), new zlib[unpack]()];
    packer.pipe(unpacker);
    packer.write('so far');
    packer.flush();
    assert.strictEqual(`${await once(unpacker, 'data')}`, 'so far');
  });
}

test('gzip members, optional header fields and checks', () => {
  const member = zlib.gzipSync('ab');
  const named = Buffer.concat([Buffer.from('1f8b080c0000000000030100ff6e00', 'hex'), member.subarray(10)]);
  assert.strictEqual(zlib.gunzipSync(Buffer.concat([member, named])).toString(), 'abab');
  member[member.length - 5] ^= 1;
  assert.throws(() => zlib.gunzipSync(member), { code: 'Z_DATA_ERROR', message: 'incorrect data check' });
});

test('dictionaries, small windows and a change of level', async () => {
  const dictionary = data.subarray(0, 500);
  const packed = zlib.deflateSync(data, { dictionary, windowBits: 10 });
  assert.strictEqual(packed[0], 0x28);
  assert.deepStrictEqual(zlib.inflateSync(packed, { dictionary }), data);
  assert.throws(() => zlib.inflateSync(packed), { code: 'Z_NEED_DICT' });
  const stream = zlib.createDeflate();
  stream.write(data);
  stream.params(0, 0, () => stream.end(data));
  const changed = Buffer.concat(await stream.toArray());
  assert.ok(changed.length > data.length && changed.length < data.length * 1.5);
  assert.deepStrictEqual(zlib.inflateSync(changed), Buffer.concat([data, data]));
});

test('crc32 goes on from any value', () => {
  for (let cut = 0; cut <= 9; cut++) {
    assert.strictEqual(zlib.crc32('123456789'.slice(cut), zlib.crc32('123456789'.slice(0, cut))), 0xcbf43926);
  }
});
