'use strict';

const assert = require('node:assert');
const { test } = require('../harness.cjs');

const URL_TEXT = 'http://127.0.0.1/';

test('headers are sorted, combined and checked', () => {
  const headers = new Headers([
    ['B', ' 1 '],
    ['set-cookie', 'x'],
    ['b', '2'],
    ['Set-Cookie', 'y'],
    ['a', ''],
  ]);
  assert.deepStrictEqual(
    [...headers],
    [
      ['a', ''],
      ['b', '1, 2'],
      ['set-cookie', 'x'],
      ['set-cookie', 'y'],
    ],
  );
  assert.deepStrictEqual(new Headers(headers).getSetCookie(), ['x', 'y']);
  assert.throws(() => headers.set('a', 'x\r\nInjected: y'), /invalid header value/);
  assert.throws(() => headers.set('a b', 'x'), /invalid header name/);
  assert.throws(() => headers.set('a', '€'), /ByteString/);
  assert.throws(() => Response.error().headers.set('a', 'b'), /immutable/);
});

test('a body is read once, whichever way', async () => {
  const response = Response.json({ a: 'é' }, { status: 201 });
  const clone = response.clone();
  assert.deepStrictEqual(await response.json(), { a: 'é' });
  assert.deepStrictEqual([response.bodyUsed, response.body.locked, clone.bodyUsed], [true, true, false]);
  await assert.rejects(response.text(), TypeError);
  assert.throws(() => response.clone(), TypeError);
  await clone.body.getReader().read();
  assert.strictEqual(clone.bodyUsed, true);
});

test('a streamed body is cloned, and must hold bytes', async () => {
  const response = new Response(ReadableStream.from([Buffer.from('\ufeffa'), Buffer.from('b')]));
  assert.deepStrictEqual(await Promise.all([response.clone().text(), response.text()]), ['ab', 'ab']);
  await assert.rejects(new Response(ReadableStream.from(['text'])).text(), TypeError);
});

test('a request takes over the body of another, and follows its signal', async () => {
  const controller = new AbortController();
  const first = new Request(URL_TEXT, {
    method: 'post',
    body: new URLSearchParams({ a: 'b c' }),
    signal: controller.signal,
  });
  const second = new Request(first, { redirect: 'manual' });
  assert.deepStrictEqual([first.bodyUsed, second.method, second.redirect], [true, 'POST', 'manual']);
  assert.deepStrictEqual([...(await second.formData())], [['a', 'b c']]);
  controller.abort('why');
  assert.strictEqual(second.signal.reason, 'why');
});

test('bad requests and responses are refused', () => {
  assert.throws(() => new Request('/relative'), /Failed to parse URL/);
  assert.throws(() => new Request('http://user:secret@127.0.0.1/'), /credentials/);
  assert.throws(() => new Request(URL_TEXT, { body: 'a' }), /cannot have body/);
  assert.throws(() => new Request(URL_TEXT, { method: 'GET / HTTP/1.1\r\n' }), /not a valid HTTP method/);
  assert.throws(() => new Request(URL_TEXT, { method: 'POST', body: new ReadableStream() }), /duplex/);
  assert.throws(() => new Response('', { status: 99 }), RangeError);
  assert.throws(() => new Response('', { status: 204 }), TypeError);
});

test('a form survives multipart encoding, whatever its names', async () => {
  const form = new FormData();
  form.append('gone', '1');
  form.append('a"; filename="x', 'line\nbreak');
  form.append('file', new Blob([Uint8Array.of(13, 10, 45, 45, 255)], { type: 'a/b' }), 'é\r\n.bin');
  form.set('gone', '');
  const [emptied, field, [, file]] = await new Response(form).formData();
  assert.deepStrictEqual(
    [emptied, field],
    [
      ['gone', ''],
      ['a"; filename="x', 'line\r\nbreak'],
    ],
  );
  assert.deepStrictEqual([file.name, file.type, ...(await file.bytes())], ['é\r\n.bin', 'a/b', 13, 10, 45, 45, 255]);
  const headers = { 'content-type': 'multipart/form-data; boundary=b' };
  await assert.rejects(
    new Response('--b\r\nContent-Disposition: form-data; name="a"\r\n\r\ncut', { headers }).formData(),
    TypeError,
  );
});

test('data and blob URLs are fetched', async () => {
  const encoded = await fetch('data:text/x; charset=utf-8;base64,w6k=#fragment');
  assert.deepStrictEqual([encoded.headers.get('content-type'), await encoded.text()], ['text/x;charset=utf-8', 'é']);
  assert.strictEqual(await (await fetch('data:,a%20%C3%A9')).text(), 'a é');
  const url = URL.createObjectURL(new Blob(['abcdef']));
  const part = await fetch(url, { headers: { range: 'bytes=1-2' } });
  assert.deepStrictEqual([part.status, part.headers.get('content-range')], [206, 'bytes 1-2/6']);
  assert.strictEqual(await (await fetch(url)).text(), 'abcdef');
  URL.revokeObjectURL(url);
  for (const bad of [url, 'data:no-comma', 'other:thing'])
    await assert.rejects(fetch(bad), { message: 'fetch failed' });
});

test('integrity is checked', async () => {
  const integrity = 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=';
  assert.strictEqual(await (await fetch('data:,abc', { integrity })).text(), 'abc');
  await assert.rejects(fetch('data:,abd', { integrity }), (error) => error.cause.message === 'integrity mismatch');
});
