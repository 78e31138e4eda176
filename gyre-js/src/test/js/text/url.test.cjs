'use strict';
const assert = require('node:assert');
const querystring = require('node:querystring');
const url = require('node:url');
const { test } = require('../harness.cjs');

test('parsing normalises each part', () => {
  for (const [input, href] of [
    [" HTTP://a:b@c@Bücher.test:80\\x/../y z?é'#` ", 'http://a:b%40c@xn--bcher-kva.test/y%20z?%C3%A9%27#%60'],
    ['//0x7f.1:81', 'https://127.0.0.1:81/'],
    ['//[0:0:1:0:0:0:1.2.3.4]', 'https://[0:0:1::102:304]/'],
    ['../%2e%2E/z', 'https://base.test/z'],
    ['#top', 'https://base.test/a/b?q#top'],
    ['file://localhost/C|/../x', 'file:///C:/x'],
    ['data:a b', 'data:a b'],
  ]) {
    assert.strictEqual(new URL(input, 'https://base.test/a/b?q').href, href);
  }
  for (const input of ['/a', 'http://', 'http://a b', 'http://a:65536', 'http://1.2.3.256', 'http://[::1::]']) {
    assert.throws(() => new URL(input), { code: 'ERR_INVALID_URL', input });
  }
});

test('setters and search parameters stay in step', () => {
  const target = Object.assign(new URL('http://a.test:443/?b=1&a=2'), { protocol: 'https', port: 'x', pathname: 'p?' });
  target.searchParams.append('c d', 'é&');
  target.searchParams.sort();
  assert.strictEqual(target.href, 'https://a.test/p%3F?a=2&b=1&c+d=%C3%A9%26');
  target.search = 'k=%zz+%41';
  assert.deepStrictEqual([...target.searchParams], [['k', '%zz A']]);
});

test('file URLs', () => {
  const path = '/a b/é#?%\\\n';
  assert.strictEqual(url.pathToFileURL(path).href, 'file:///a%20b/%C3%A9%23%3F%25%5C%0A');
  assert.strictEqual(url.fileURLToPath(url.pathToFileURL(path)), path);
  assert.throws(() => url.fileURLToPath('file:///a%2Fb'), { code: 'ERR_INVALID_FILE_URL_PATH' });
});

test('the legacy API', () => {
  const { auth, host, path, query } = url.parse('http://u%20:p@A.test:8/x y?a=1&a=2#h', true);
  assert.deepStrictEqual([auth, host, path, query.a], ['u :p', 'a.test:8', '/x%20y?a=1&a=2', ['1', '2']]);
  assert.strictEqual(url.resolve('/one/two/three', '../four?x'), '/one/four?x');
  assert.strictEqual(url.format({ protocol: 'ws', hostname: '::1', query: { a: 'b c' } }), 'ws://[::1]?a=b%20c');
  assert.deepStrictEqual(
    { ...querystring.parse('a=%E9+b&&c&d=1', null, null, { maxKeys: 3 }) },
    { a: '\ufffd b', c: '' },
  );
});
