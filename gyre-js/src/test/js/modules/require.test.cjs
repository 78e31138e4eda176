'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const Module = require('node:module');
const { test } = require('../harness.cjs');
const { tree } = require('./tree.cjs');

const gives = (value) => `module.exports = ${JSON.stringify(value)};`;

test('completes a name with an extension, a main file or an index', () => {
  const { require } = tree({
    'a.js': gives('file'),
    'a/index.js': gives('index'),
    'b.json': [1],
    'c/package.json': { main: 'lib' },
    'c/lib/index.js': gives('main'),
  });
  assert.deepStrictEqual(['./a', './a/', './b', './c'].map(require), ['file', 'index', [1], 'main']);
});

test('finds a file that was written after a miss', () => {
  const { require, at } = tree({});
  assert.throws(() => require('./late'), { code: 'MODULE_NOT_FOUND', requireStack: [at('ask.cjs')] });
  fs.writeFileSync(at('late.js'), gives('late'));
  assert.strictEqual(require('./late'), 'late');
});

test('takes a BOM, a shebang, CRLF, a top-level return and accents', () => {
  const { require } = tree({
    'é ü.js': '#!/bin/x\r\nexports.a = 1;\r\nreturn;\r\nexports.a = 2; // end',
    'b.json': '\uFEFF2',
  });
  assert.deepStrictEqual([require('./é ü').a, require('./b')], [1, 2]);
});

test('a stack points to the line and column, also on line 1', () => {
  const { require, at } = tree({ 'a.js': "exports.one = new Error('x');\n  exports.two = new Error('x');" });
  assert.ok(require('./a').one.stack.includes(`${at('a.js')}:1:15`), require('./a').one.stack);
  assert.ok(require('./a').two.stack.includes(`${at('a.js')}:2:17`));
});

test('a cycle sees what is done so far, a failure is forgotten, and the cache can be cleared', () => {
  const { require, at } = tree({
    'a.js': "exports.early = 1; exports.seen = require('./b'); exports.late = 1;",
    'b.js': "module.exports = Object.keys(require('./a'));",
    'bad.js': "throw new Error('bad');",
    'c.js': gives(1),
  });
  assert.deepStrictEqual(require('./a').seen, ['early']);
  assert.throws(() => require('./bad'), /bad/);
  assert.strictEqual(require.cache[at('bad.js')], undefined);
  require('./c');
  fs.writeFileSync(at('c.js'), gives(2));
  assert.strictEqual(require('./c'), 1);
  delete require.cache[at('c.js')];
  assert.strictEqual(require('./c'), 2);
});

test('follows exports: conditions, patterns, fallbacks and blocks', async () => {
  const { require, load } = tree({
    'node_modules/@s/p/package.json': {
      exports: {
        '.': { browser: './no.js', import: './i.js', require: './r.js' },
        './x/*': './lib/*.js',
        './x/deep/*': './r.js',
        './x/secret': null,
        './either': ['nowhere', './r.js'],
        './out': '../out.js',
        './gone': './gone.js',
      },
    },
    'node_modules/@s/p/i.js': gives('import'),
    'node_modules/@s/p/r.js': gives('require'),
    'node_modules/@s/p/lib/a.js': gives('a'),
    'node_modules/mixed/package.json': { exports: { '.': './a.js', node: './a.js' } },
    'node_modules/broken/package.json': '{',
  });
  assert.strictEqual((await load('@s/p')).default, 'import');
  const found = ['', '/x/a', '/x/deep/b', '/either'].map((subpath) => require(`@s/p${subpath}`));
  assert.deepStrictEqual(found, ['require', 'a', 'require', 'require']);
  for (const [request, code] of [
    ['@s/p/x/secret', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['@s/p/r.js', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['@s/p/out', 'ERR_INVALID_PACKAGE_TARGET'],
    ['@s/p/x/../r', 'ERR_INVALID_MODULE_SPECIFIER'],
    ['mixed', 'ERR_INVALID_PACKAGE_CONFIG'],
    ['broken', 'ERR_INVALID_PACKAGE_CONFIG'],
    ['node:nothing', 'ERR_UNKNOWN_BUILTIN_MODULE'],
  ]) {
    assert.throws(() => require(request), { code }, request);
    await assert.rejects(load(request), { code }, request);
  }
  assert.throws(() => require('@s/p/gone'), { code: 'MODULE_NOT_FOUND' });
});

test('a package reaches its imports and itself', async () => {
  const { require, load } = tree({
    'package.json': { name: 'me', exports: './a.js', imports: { '#a': './a.js', '#dep/*': 'dep/*.js' } },
    'a.js': gives('a'),
    'node_modules/dep/b.js': gives('b'),
  });
  for (const [request, value] of Object.entries({ me: 'a', '#a': 'a', '#dep/b': 'b' })) {
    assert.deepStrictEqual([require(request), (await load(request)).default], [value, value]);
  }
  assert.throws(() => require('#none'), { code: 'ERR_PACKAGE_IMPORT_NOT_DEFINED' });
});

test('a linked package is loaded once, and asks from where it really is', () => {
  const { require, at } = tree({
    'store/node_modules/p/index.js': "exports.dep = require('dep');",
    'store/node_modules/dep.js': gives('dep'),
    'node_modules/.keep': '',
  });
  fs.symlinkSync(at('store/node_modules/p'), at('node_modules/p'));
  assert.strictEqual(require('p').dep, 'dep');
  assert.strictEqual(require('p'), require('./store/node_modules/p'));
  assert.strictEqual(require.resolve('dep', { paths: [at('store')] }), at('store/node_modules/dep.js'));
});

test('goes through the hooks that packages patch', () => {
  const { require, at } = tree({ 'a.txt': 'hello' });
  const resolve = Module._resolveFilename;
  require.extensions['.txt'] = (module, file) => module._compile(gives(fs.readFileSync(file, 'utf8')), file);
  Module._resolveFilename = (request, ...rest) => resolve(request === 'alias' ? at('a') : request, ...rest);
  try {
    assert.strictEqual(require('alias'), 'hello');
  } finally {
    Module._resolveFilename = resolve;
    delete require.extensions['.txt'];
  }
});

test('knows the main module and the built-in ones', () => {
  assert.strictEqual(require.main, module);
  assert.strictEqual(module.id, '.');
  assert.deepStrictEqual(['fs', 'node:fs', 'test', 'x'].map(Module.isBuiltin), [true, true, false, false]);
  assert.ok(Module.builtinModules.includes('fs/promises'));
  assert.throws(() => Module.createRequire('relative.js'), { code: 'ERR_INVALID_ARG_VALUE' });
});
