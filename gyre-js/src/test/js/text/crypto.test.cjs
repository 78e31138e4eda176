'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { Readable, Transform } = require('node:stream');
const { promisify } = require('node:util');
const { test } = require('../harness.cjs');

const start = (bytes) => Buffer.from(bytes).toString('hex', 0, 6);

test('hashes and HMACs', async () => {
  assert.strictEqual(crypto.hash('sha1', 'abc').slice(0, 12), 'a9993e364706');
  assert.strictEqual(start(await crypto.subtle.digest('SHA-256', Buffer.from('abc'))), 'ba7816bf8f01');
  const hash = crypto.createHash('ripemd160').update('a');
  assert.strictEqual(start(hash.copy().update('6263', 'hex').digest()), '8eb208f7e05d');
  assert.strictEqual(start(hash.digest()), '0bdc9d2d256b');
  assert.throws(() => hash.digest(), { code: 'ERR_CRYPTO_HASH_FINALIZED' });
  assert.strictEqual(start(crypto.createHmac('sha256', '').digest()), 'b613679a0814');
});

test('a hash is a stream', async () => {
  const hash = crypto.createHash('md5');
  assert.ok(hash instanceof Transform);
  assert.strictEqual(start((await Readable.from(['a', 'bc']).pipe(hash).toArray())[0]), '900150983cd2');
});

test('key derivation gives the values in its RFCs', async () => {
  assert.strictEqual(start(await promisify(crypto.pbkdf2)('password', 'salt', 4096, 20, 'sha1')), '4b007901b765');
  assert.strictEqual(start(crypto.scryptSync('', '', 64, { N: 16, r: 1 })), '77d657623865');
  assert.strictEqual(
    start(crypto.hkdfSync('sha256', crypto.createSecretKey(Buffer.alloc(22, 11)), '', '', 42)),
    '8da4e775a563',
  );
  assert.throws(() => crypto.scryptSync('', '', 8, { N: 2 ** 20 }), { code: 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS' });
});

test('random values keep to their bounds', async () => {
  const words = await promisify(crypto.randomFill)(new Uint32Array(6), 1, 4);
  assert.deepStrictEqual([words[0], words.some(Boolean), words[5]], [0, true, 0]);
  assert.deepStrictEqual(new Set(Array.from({ length: 500 }, () => crypto.randomInt(-1, 2))), new Set([-1, 0, 1]));
  assert.match(globalThis.crypto.randomUUID(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.strictEqual(crypto.timingSafeEqual(crypto.randomBytes(16), crypto.randomBytes(16)), false);
});
