'use strict';

const assert = require('node:assert/strict');
const { test } = require('../harness.cjs');

const bytes = Buffer.from(Array.from({ length: 3001 }, (_, index) => (index * 89) % 256));

test('long Base64 is read as loosely as short', () => {
  const text = bytes.toString('base64');
  const forms = [text, bytes.toString('base64url'), text.replace(/.{76}/g, '$&\r\n'), ` ${text}`, text.slice(0, -1)];
  for (const form of forms) {
    for (const encoding of ['base64', 'base64url']) assert.deepEqual(Buffer.from(form, encoding), bytes);
  }
  assert.deepEqual(Buffer.from(text.slice(0, -3), 'base64'), bytes.subarray(0, -1));
});

test('hex has every byte, and stops at a pair that is not hex', () => {
  const text = bytes.toString('hex');
  assert.equal(text, Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''));
  for (const end of ['', 'a', 'ag00', 'ga00']) assert.deepEqual(Buffer.from(text.toUpperCase() + end, 'hex'), bytes);
});
