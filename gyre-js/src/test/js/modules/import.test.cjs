'use strict';

const assert = require('node:assert');
const { syncBuiltinESMExports } = require('node:module');
const { pathToFileURL } = require('node:url');
const { test } = require('../harness.cjs');
const { tree } = require('./tree.cjs');

test('a .js file is told by its package, or else by its syntax', async () => {
  const { load } = tree({
    'exports.js': 'export default this;',
    'awaits.js': 'await 1; globalThis.awaited = typeof require;',
    'plain.js': 'exports.a = 1;',
    'typed/package.json': { type: 'module' },
    'typed/a.js': 'globalThis.typed = typeof require;',
  });
  assert.strictEqual((await load('./exports.js')).default, undefined);
  await Promise.all([load('./awaits.js'), load('./typed/a.js')]);
  assert.deepStrictEqual([globalThis.awaited, globalThis.typed], ['undefined', 'undefined']);
  assert.strictEqual((await load('./plain.js')).a, 1);
});

test('import.meta describes the file, and a query makes another instance', async () => {
  const { load, at } = tree({ 'é#.mjs': 'export default import.meta;' });
  const meta = (await load('./é%23.mjs?v=1')).default;
  assert.deepStrictEqual([meta.url, meta.filename], [`${pathToFileURL(at('é#.mjs'))}?v=1`, at('é#.mjs')]);
  assert.deepStrictEqual([meta.dirname, meta.main], [at('.'), false]);
  assert.deepStrictEqual(['./no.js', 'fs'].map(meta.resolve), [pathToFileURL(at('no.js')).href, 'node:fs']);
  assert.notStrictEqual((await load(pathToFileURL(at('é#.mjs')))).default, meta);
});

test('finds the names that CommonJS exports, and keeps the order of evaluation', async () => {
  const { load } = tree({
    'first.mjs': "globalThis.order = ['first'];",
    'a.cjs': `order.push('a'); exports.a = 1; module.exports['b'] = 2;
      Object.defineProperty(exports, 'c', { value: 3 });
      function __exportStar(from, to) { Object.assign(to, from); }
      __exportStar(require('./d.cjs'), exports);`,
    'd.cjs': "module.exports = require('./e.cjs');",
    'e.cjs': 'const d = 4; module.exports = { d };',
    'main.mjs': "import './first.mjs'; import { a, b, c, d } from './a.cjs'; export default [a, b, c, d, ...order];",
    'wrong.mjs': "import { z } from './e.cjs';",
  });
  assert.deepStrictEqual((await load('./main.mjs')).default, [1, 2, 3, 4, 'first', 'a']);
  await assert.rejects(load('./wrong.mjs'), SyntaxError);
});

test('imports JSON and data: URLs', async () => {
  const { load, require } = tree({ 'a.json': { a: 1 } });
  const json = { with: { type: 'json' } };
  assert.strictEqual((await load('./a.json', json)).default, require('./a.json'));
  assert.strictEqual((await load('data:application/json,%5B1%5D', json)).default[0], 1);
  assert.strictEqual((await load(`data:text/javascript;base64,${btoa('export { sep } from "path"')}`)).sep, '/');
});

test('refuses with the codes that Node uses', async () => {
  const { load } = tree({ 'a.json': 1, 'a.txt': '', 'dir/index.js': '' });
  for (const [specifier, code] of Object.entries({
    './a.json': 'ERR_IMPORT_ATTRIBUTE_MISSING',
    './a.txt': 'ERR_UNKNOWN_FILE_EXTENSION',
    './dir': 'ERR_UNSUPPORTED_DIR_IMPORT',
    './dir/index': 'ERR_MODULE_NOT_FOUND',
    './dir%2Findex.js': 'ERR_INVALID_MODULE_SPECIFIER',
    'absent-package': 'ERR_MODULE_NOT_FOUND',
    'other:thing': 'ERR_UNSUPPORTED_ESM_URL_SCHEME',
  })) {
    await assert.rejects(load(specifier), { code }, specifier);
  }
});

test("a module's error is remembered, also by those that import it", async () => {
  const importsBad = "import './bad.mjs';";
  const { load } = tree({ 'bad.mjs': 'throw new Error();', 'a.mjs': importsBad, 'b.mjs': importsBad });
  const errors = new Set();
  for (const name of ['a', 'bad', 'b', 'a']) await load(`./${name}.mjs`).catch((error) => errors.add(error));
  assert.strictEqual(errors.size, 1);
});

test('import() works from eval and new Function', async () => {
  const { require } = tree({
    'a.mjs': 'export default 1;',
    'b.cjs': `module.exports = [eval('import("./a.mjs")'), new Function('return import("./a.mjs")')()];`,
  });
  assert.deepStrictEqual(
    (await Promise.all(require('./b.cjs'))).map((found) => found.default),
    [1, 1],
  );
});

test('require gives an ES module, unless it awaits or is running', () => {
  const { require } = tree({
    'live.mjs': 'export let n = 0; export default () => n++;',
    'whole.mjs': "const a = 7; export { a as 'module.exports' };",
    'awaits.mjs': 'await 1;',
    'above.mjs': "import './awaits.mjs';",
    'ring.mjs': "import './ring.cjs';",
    'ring.cjs': "require('./ring.mjs');",
  });
  const live = require('./live.mjs');
  live.default();
  assert.deepStrictEqual([live.n, live.__esModule, require('./whole.mjs')], [1, true, 7]);
  assert.throws(() => require('./above.mjs'), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
  assert.throws(() => require('./ring.mjs'), { code: 'ERR_REQUIRE_CYCLE_MODULE' });
});

test("a built-in's named exports follow a patch once they are synchronised", async () => {
  const namespace = await import('node:timers');
  const { setInterval } = namespace;
  namespace.default.setInterval = 1;
  assert.strictEqual(namespace.setInterval, setInterval);
  syncBuiltinESMExports();
  assert.strictEqual(namespace.setInterval, 1);
});
