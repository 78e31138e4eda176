'use strict';
const assert = require('node:assert');
const { isUtf8, transcode } = require('node:buffer');
const { StringDecoder } = require('node:string_decoder');
const { test } = require('../harness.cjs');

const hex = (text) => Buffer.from(text, 'hex');

test('every encoding, both ways', () => {
  const bytes = Buffer.from('é😀?>');
  const texts = { hex: 'c3a9f09f98803f3e', base64: 'w6nwn5iAPz4=', base64url: 'w6nwn5iAPz4', utf16le: '꧃鿰肘㸿' };
  for (const [encoding, text] of Object.entries(texts)) {
    assert.strictEqual(bytes.toString(encoding), text);
    assert.deepStrictEqual(Buffer.from(text, encoding), bytes);
    assert.strictEqual(Buffer.byteLength(text, encoding), 8);
  }
  assert.deepStrictEqual(Buffer.from('\u0141é', 'latin1'), hex('41e9'));
  assert.strictEqual(hex('c1').toString('ascii'), 'A');
  assert.throws(() => bytes.toString('nope'), { code: 'ERR_UNKNOWN_ENCODING' });
});

test('broken text is replaced as the standard says', () => {
  assert.deepStrictEqual(Buffer.from('a\ud800'), hex('61efbfbd'));
  assert.strictEqual(hex('eda080').toString(), '\ufffd'.repeat(3));
  assert.strictEqual(hex('f09f9841').toString(), '\ufffdA');
  assert.strictEqual(isUtf8(hex('eda080')), false);
  assert.strictEqual(Buffer.from('a G\nk=zz', 'base64').toString(), 'hi');
  assert.deepStrictEqual(hex('1ag123'), Buffer.of(0x1a));
  assert.strictEqual(transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('latin1'), 'é?');
});

test('write stops before a character that does not fit', () => {
  const bytes = Buffer.alloc(5);
  assert.strictEqual(bytes.write('é😀', 1), 2);
  assert.deepStrictEqual(bytes, hex('00c3a90000'));
  assert.deepStrictEqual(new TextEncoder().encodeInto('a😀b', new Uint8Array(5)), { read: 3, written: 5 });
});

test('search, compare, copy and fill honour a view', () => {
  const view = Buffer.from('__abcabc__').subarray(2, 8);
  assert.deepStrictEqual([view.indexOf('bc', 2), view.lastIndexOf('ab', -4), view.indexOf('_')], [4, 0, -1]);
  assert.strictEqual(Buffer.compare(hex('80'), hex('7fff')), 1);
  assert.strictEqual(view.copy(view, 1), 5);
  assert.strictEqual(Buffer.from(view.buffer, view.byteOffset - 2, 10).toString(), '__aabcab__');
  assert.strictEqual(view.fill('xyz', 1).toString(), 'axyzxy');
});

test('numbers', () => {
  const bytes = Buffer.alloc(8);
  assert.strictEqual(bytes.writeIntBE(-(2 ** 40) - 2, 1, 6), 7);
  assert.deepStrictEqual(bytes, hex('00fefffffffffe00'));
  assert.deepStrictEqual(
    [bytes.readIntBE(1, 6), bytes.readUInt32LE(1), bytes.readInt16BE(5)],
    [-(2 ** 40) - 2, 0xfffffffe, -2],
  );
  assert.throws(() => bytes.readDoubleLE(1), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => bytes.writeUInt8(256), { code: 'ERR_OUT_OF_RANGE' });
});

test('decoders give the same text wherever the bytes are cut', () => {
  for (const encoding of ['utf8', 'utf16le', 'base64']) {
    const bytes = Buffer.from('aé€😀z', encoding === 'base64' ? 'utf8' : encoding);
    for (let cut = 0; cut <= bytes.length; cut++) {
      const decoder = new StringDecoder(encoding);
      assert.strictEqual(
        decoder.write(bytes.subarray(0, cut)) + decoder.end(bytes.subarray(cut)),
        bytes.toString(encoding),
      );
    }
  }
  const samples = { 'utf-8': ['efbbbff09f9880', '😀'], 'utf-16be': ['feffd83dde00', '😀'], sjis: ['82a0', 'あ'] };
  for (const [label, [digits, text]] of Object.entries(samples)) {
    const decoder = new TextDecoder(label, { fatal: true });
    assert.strictEqual(
      [...hex(digits)].map((byte) => decoder.decode(Buffer.of(byte), { stream: true })).join(''),
      text,
    );
    assert.throws(() => decoder.decode(hex(digits).subarray(0, -1)), { code: 'ERR_ENCODING_INVALID_ENCODED_DATA' });
  }
  assert.strictEqual(new TextDecoder('latin1').decode(hex('8081')), '€\x81');
});
