'use strict';
// Fuzz targets in Node's profile. Each throws if a parser fails in a way that it does not promise. Lines are arguments.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const querystring = require('node:querystring');
const readline = require('node:readline');
const { PassThrough } = require('node:stream');
const url = require('node:url');
const util = require('node:util');

const URL_PARTS = 'protocol username password host hostname port pathname search hash'.split(' ');
const RESOLUTION_ERRORS = /^(MODULE_NOT_FOUND|ERR_(INVALID_(PACKAGE|MODULE|ARG_VALUE)|PACKAGE_|UNKNOWN_BUILTIN))/;
let packages = 0;

/** The result, or the code or name of a failure that was promised. */
async function allowing(promised, parse) {
  try {
    return await parse();
  } catch (error) {
    if (!promised.test(error.code ?? String(error))) throw error;
    return error.code ?? error.name;
  }
}

const targets = {
  url(text) {
    const [input, base, part = '', value] = text.split('\n');
    const parsed = URL.parse(input, base || undefined);
    if (!parsed) return null;
    assert.equal(new URL(parsed.href).href, parsed.href);
    if (value !== undefined) parsed[URL_PARTS[part.length % URL_PARTS.length]] = value;
    return [parsed.href, parsed.origin];
  },

  'legacy-url': (text) =>
    allowing(/^(ERR_INVALID_(URL|ARG_VALUE)|URIError)/, () => [
      url.format(url.parse(text, true)),
      url.resolve(...`${text}\n`.split('\n')),
    ]),

  query(text) {
    const pairs = new URLSearchParams(text);
    assert.deepEqual([...new URLSearchParams(String(pairs))], [...pairs]);
    return [String(pairs), querystring.parse(text)];
  },

  'media-type': (text) =>
    allowing(/^ERR_INVALID_MIME_SYNTAX/, () => {
      const written = String(new util.MIMEType(text));
      assert.equal(String(new util.MIMEType(written)), written);
      return written;
    }),

  multipart: (text) =>
    allowing(/^TypeError: Failed to parse body/, async () => {
      const headers = { 'content-type': 'multipart/form-data; boundary=b' };
      const form = await new Response(text, { headers }).formData();
      return [...form].map(([name, value]) => [name, value.name ?? value, value.type, value.size]);
    }),

  'data-url': (text) =>
    allowing(/^TypeError: fetch failed/, async () => {
      const response = await fetch(`data:a${text}`);
      return [response.headers.get('content-type'), await response.text()];
    }),

  encodings(text) {
    const bytes = Buffer.from(text, 'latin1');
    return ['utf8', 'utf16le', 'ascii', 'base64', 'base64url', 'hex'].map((encoding) => {
      assert(Buffer.from(text, encoding).length <= Buffer.byteLength(text, encoding));
      return [Buffer.from(text, encoding).toString('hex'), bytes.toString(encoding)];
    });
  },

  env: (text) => util.parseEnv(text),

  arguments: (text) =>
    allowing(/^ERR_PARSE_ARGS/, () => {
      const options = { all: { type: 'boolean', short: 'a' }, file: { type: 'string', short: 'f', multiple: true } };
      return util.parseArgs({ args: text.split(' '), options, allowPositionals: true, allowNegative: true });
    }),

  glob(text) {
    const [pattern, name = 'a/b.js'] = text.split('\n');
    return path.matchesGlob(name, pattern);
  },

  keys(text) {
    const [input, names] = [new PassThrough(), []];
    readline.emitKeypressEvents(input, { escapeCodeTimeout: 1 });
    input.on('keypress', (typed, key) => names.push(key.name)).emit('data', Buffer.from(text));
    return [[...names], util.stripVTControlCharacters(text)];
  },

  package(text) {
    const [manifest, request = 'p'] = text.split('\n');
    const folder = path.resolve(`package-${packages++}`);
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'package.json'), manifest);
    fs.writeFileSync(path.join(folder, 'a.js'), '');
    const resolve = () => createRequire(path.join(folder, 'a.js')).resolve(request).replace(folder, '');
    return allowing(RESOLUTION_ERRORS, resolve).finally(() => fs.rmSync(folder, { recursive: true }));
  },
};

process.noDeprecation = true;
module.exports = globalThis.targets = targets;
if (require.main === module) setInterval(() => {}, 60_000);
