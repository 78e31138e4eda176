'use strict';
const assert = require('node:assert');
const { createHmac, hkdfSync, pbkdf2Sync, subtle } = require('node:crypto');
const { test } = require('../harness.cjs');

const HMAC = { name: 'HMAC', hash: 'SHA-256' };
const [secret, data] = [Buffer.from('secret'), Buffer.from('data')];

test('HMAC signs and verifies', async () => {
  const key = await subtle.importKey('raw', secret, HMAC, false, ['verify', 'sign']);
  assert.ok(key instanceof CryptoKey);
  assert.deepStrictEqual(key.algorithm, { name: 'HMAC', hash: { name: 'SHA-256' }, length: 48 });
  const signature = await subtle.sign('hmac', key, data);
  assert.deepStrictEqual(Buffer.from(signature), createHmac('sha256', secret).update(data).digest());
  assert.strictEqual(await subtle.verify(HMAC, key, signature, data), true);
  assert.strictEqual(await subtle.verify(HMAC, key, signature, secret), false);
  assert.strictEqual(await subtle.verify(HMAC, key, signature.slice(1), data), false);
});

test('a key allows only what it was made for', async () => {
  const key = await subtle.importKey('raw', secret, HMAC, false, ['verify']);
  await assert.rejects(subtle.sign(HMAC, key, data), { name: 'InvalidAccessError' });
  await assert.rejects(subtle.exportKey('raw', key), /not extractable/);
  await assert.rejects(subtle.importKey('raw', secret, HMAC, false, ['encrypt']), { name: 'SyntaxError' });
  await assert.rejects(subtle.importKey('raw', secret, 'ROT13', false, ['sign']), { name: 'NotSupportedError' });
});

test('a key goes through a JWK unchanged', async () => {
  const key = await subtle.generateKey(HMAC, true, ['sign']);
  const jwk = await subtle.exportKey('jwk', key);
  assert.deepStrictEqual([jwk.kty, jwk.alg, jwk.key_ops, key.algorithm.length], ['oct', 'HS256', ['sign'], 512]);
  const copy = await subtle.importKey('jwk', jwk, HMAC, true, ['sign']);
  assert.deepStrictEqual(await subtle.exportKey('raw', copy), await subtle.exportKey('raw', key));
  await assert.rejects(subtle.importKey('jwk', jwk, HMAC, true, ['verify']), { name: 'DataError' });
});

test('bits and keys are derived', async () => {
  const password = await subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveBits']);
  const bits = await subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-1', salt: data, iterations: 3 }, password, 128);
  assert.deepStrictEqual(Buffer.from(bits), pbkdf2Sync(secret, data, 3, 16, 'sha1'));
  const base = await subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
  const how = { name: 'HKDF', hash: 'SHA-256', salt: data, info: data };
  const key = await subtle.deriveKey(how, base, HMAC, true, ['sign']);
  assert.deepStrictEqual(await subtle.exportKey('raw', key), hkdfSync('sha256', secret, data, data, 64));
});
