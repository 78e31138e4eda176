'use strict';

const assert = require('node:assert');
const { getEventListeners, once } = require('node:events');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const zlib = require('node:zlib');
const { test } = require('../harness.cjs');

const turn = () => new Promise(setImmediate);
const closed = (emitter) => new Promise((resolve) => emitter.on('close', resolve));

async function withServer(handler, body) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    return await body(`http://127.0.0.1:${server.address().port}`, server);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/** Redirects `/STATUS?TARGET`, and describes any other request. */
async function echo(request, response) {
  const { method, url, headers } = request;
  const body = await text(request).catch(() => null);
  const [, status, location] = url.match(/^\/(30\d)\?(.*)/) ?? [];
  if (status) response.writeHead(Number(status), { location: location || url }).end('moved');
  else response.end(JSON.stringify({ method, url, headers, body, port: request.socket.remotePort }));
}

const fetchJson = async (...args) => (await fetch(...args)).json();
const failsWith = (promise, message, cause) =>
  assert.rejects(promise, (error) => {
    assert.deepStrictEqual([error.name, error.message], ['TypeError', message]);
    assert.match(`${error.cause.code} ${error.cause.message}`, cause);
    return true;
  });

test('a request has the headers of Node, and its connection is used again', () =>
  withServer(echo, async (origin) => {
    const first = await fetchJson(`${origin}/a b?#fragment`, {
      method: 'PUT',
      body: 'é',
      headers: { host: 'x', 'X-A': '1' },
    });
    assert.deepStrictEqual([first.method, first.url, first.body], ['PUT', '/a%20b?', 'é']);
    assert.deepStrictEqual(first.headers, {
      host: origin.slice(7),
      connection: 'keep-alive',
      'x-a': '1',
      'content-type': 'text/plain;charset=UTF-8',
      accept: '*/*',
      'accept-language': '*',
      'sec-fetch-mode': 'cors',
      'user-agent': 'node',
      'accept-encoding': 'gzip, deflate',
      'content-length': '2',
    });
    await turn();
    assert.strictEqual((await fetchJson(origin)).port, first.port);
  }));

test('redirects change the method or keep the body, as their status says', () =>
  withServer(echo, async (origin) => {
    const post = { method: 'POST', body: 'kept' };
    const seen = await fetchJson(`${origin}/302?/next`, post);
    assert.deepStrictEqual([seen.method, seen.body, seen.headers['content-type']], ['GET', '', undefined]);
    const response = await fetch(`${origin}/307?/308?/last`, post);
    assert.deepStrictEqual([response.redirected, response.url], [true, `${origin}/last`]);
    assert.strictEqual((await response.json()).body, 'kept');
    assert.strictEqual(await (await fetch(`${origin}/301?/x`, { redirect: 'manual' })).text(), 'moved');
    await failsWith(fetch(`${origin}/301?/x`, { redirect: 'error' }), 'fetch failed', /unexpected redirect/);
    await failsWith(fetch(`${origin}/302?`), 'fetch failed', /redirect count exceeded/);
    await failsWith(fetch(`${origin}/302?data:,a`), 'fetch failed', /scheme/);
  }));

test('credentials do not follow a redirect to another origin', () =>
  withServer(echo, (first) =>
    withServer(echo, async (second) => {
      const init = { headers: { authorization: 'a', cookie: 'b', other: 'c' } };
      const { headers } = await fetchJson(`${first}/302?${second}/`, init);
      assert.deepStrictEqual([headers.authorization, headers.cookie, headers.other], [undefined, undefined, 'c']);
      assert.strictEqual((await fetchJson(`${first}/302?/`, init)).headers.authorization, 'a');
    }),
  ));

test('a streamed body is sent in chunks, and its failure fails the fetch', () =>
  withServer(echo, async (origin) => {
    async function* chunks(error) {
      yield Buffer.from('one ');
      if (error) throw error;
      yield Buffer.from('two');
    }
    const send = (body, headers) => fetchJson(origin, { method: 'POST', body, headers, duplex: 'half' });
    const seen = await send(ReadableStream.from(chunks()));
    assert.deepStrictEqual([seen.body, seen.headers['transfer-encoding']], ['one two', 'chunked']);
    await failsWith(send(chunks(new Error('dry'))), 'fetch failed', /dry/);
    await failsWith(send(chunks(), { 'content-length': 50 }), 'fetch failed', /CONTENT_LENGTH_MISMATCH/);
    await failsWith(send('a', { 'transfer-encoding': 'chunked' }), 'fetch failed', /UND_ERR_INVALID_ARG/);
  }));

test('content codings are undone', () => {
  const encoders = {
    '/gzip': zlib.gzipSync,
    '/deflate': zlib.deflateSync,
    '/deflate?raw': zlib.deflateRawSync,
    '/deflate,gzip': (content) => zlib.gzipSync(zlib.deflateSync(content)),
    '/unknown': (content) => content,
    '/gzip?corrupt': (content) => content,
  };
  const content = 'plain '.repeat(50_000);
  const respond = ({ url }, response) =>
    response.setHeader('content-encoding', url.slice(1).split('?')[0]).end(encoders[url](content));
  return withServer(respond, async (origin) => {
    for (const path of Object.keys(encoders).slice(0, -1))
      assert.ok((await (await fetch(origin + path)).text()) === content, path);
    await failsWith((await fetch(`${origin}/gzip?corrupt`)).text(), 'terminated', /Z_DATA_ERROR/);
  });
});

test('a body that is not read holds the server back, and cancelling it closes the connection', () =>
  withServer(undefined, async (origin, server) => {
    const pending = fetch(origin);
    const [, outgoing] = await once(server, 'request');
    const chunk = Buffer.alloc(1 << 20);
    let sent = 0;
    const send = () => ++sent < 200 && outgoing.write(chunk, send);
    send();
    const response = await pending;
    for (let i = 0; i < 1000; i++) await turn();
    assert.ok(sent < 32, `${sent} MB were sent`);
    await Promise.all([closed(outgoing), response.body.cancel()]);
  }));

test('an abort rejects with its reason before the headers and after them', () =>
  withServer(undefined, async (origin, server) => {
    await assert.rejects(fetch(origin, { signal: AbortSignal.abort() }), { name: 'AbortError' });
    for (const afterHeaders of [false, true]) {
      const controller = new AbortController();
      let pending = fetch(origin, { signal: controller.signal });
      const [, outgoing] = await once(server, 'request');
      if (afterHeaders) {
        outgoing.write('start');
        pending = (await pending).text();
      }
      const reason = new Error('enough');
      controller.abort(reason);
      await Promise.all([closed(outgoing), assert.rejects(pending, (error) => error === reason)]);
    }
  }));

test('network failures have a cause', async () => {
  const cut = ({ url, socket }, response) =>
    url === '/early' ? socket.end() : response.write('a', () => socket.end());
  const gone = await withServer(cut, async (origin) => {
    await failsWith(fetch(`${origin}/early`), 'fetch failed', /UND_ERR_SOCKET/);
    await failsWith((await fetch(origin)).text(), 'terminated', /UND_ERR_SOCKET/);
    return origin;
  });
  await failsWith(fetch(gone), 'fetch failed', /ECONNREFUSED/);
});

test('a signal that outlives its fetches keeps none of them', () =>
  withServer(echo, async (origin) => {
    const { signal } = new AbortController();
    await (await fetch(origin, { signal })).text();
    await fetch(origin, { signal, method: 'HEAD' });
    await fetch(origin, { signal });
    await fetchJson(origin);
    // Node removes its listeners only when the requests are collected.
    if (!process.versions.undici) assert.deepStrictEqual(getEventListeners(signal, 'abort'), []);
  }));
