'use strict';
// What a bundler would do for a page's modules: packages by name, CommonJS, TypeScript, JSX and style sheets.

const site = require('./site.js');

const native = binding('modules.Packages');

/** @typedef {import('./site.js').Source} Source */

/** @type {Record<string, string>} */
const SYNTAXES = { '.ts': 'TS', '.mts': 'TS', '.tsx': 'TSX', '.jsx': 'JSX' };
/** Stands for what a package's `browser` field leaves out. */
const EMPTY = { url: 'data:text/javascript,export default {}', name: '' };
/** A page has no `process`, and libraries tell by that where they run. Only the files that need one see this. */
const PROCESS = { env: { NODE_ENV: 'development' }, versions: {} };
const PROCESS_IMPORT = `\n;import process from 'data:text/javascript,export default ${JSON.stringify(PROCESS)}';`;
const OWN_PROCESS = /\b(?:import|as|const|let|var|function|class)\s+process\b/;

/** The CommonJS modules that have begun to run, by file. @type {Map<string, {exports: any}>} */
const started = new Map();
/** @type {Map<string, {text: string, hasProcess: boolean, isCommonJs: boolean}>} */
const codes = new Map();
/** `scripts.js` fills this in.
 * @type {{moduleAt(place: {url: string, name?: string}): Handle<'EsModule'>,
 *   notFound(specifier: string, importer: string): Error}} */
const loader = /** @type {any} */ ({});

/** @param {string} file */
const extensionOf = (file) => file.slice(file.lastIndexOf('.'));

/** A file that asks whether there is a `process` can do without one. @param {string} text */
const readsEnvironment = (text) =>
  text.includes('process.env.') && (text.includes('process.env.NODE_ENV') || !text.includes('typeof process'));

/** @param {string} text */
const needsProcess = (text) => readsEnvironment(text) && !('process' in globalThis) && !OWN_PROCESS.test(text);

/** Where a specifier leads. `name` is the file. @param {string} specifier @param {string} importer */
function find(specifier, importer, isImport = true) {
  const name = native.resolve(specifier, importer, isImport);
  if (!name) return name === '' ? EMPTY : undefined;
  const [url, folder] = [native.urlOf(name), `${native.urlOf(site.state.folder).replace(/\/$/, '')}/`];
  return { url: url.startsWith(folder) ? `${site.origin}/${url.slice(folder.length)}` : url, name };
}

/** A file's JavaScript. The page's own files are modules unless they are named `.cjs` or are required.
 * @param {string} file */
function codeOf(file, isRequired = false, written = codes.has(file) ? '' : site.readText(file)) {
  let code = codes.get(file);
  if (code) return code;
  const extension = extensionOf(file);
  const text = extension in SYNTAXES ? native.transform(file, written, SYNTAXES[extension]) : written;
  const hasProcess = needsProcess(text);
  const mayBeEither = extension === '.js' && (isRequired || /[\\/]node_modules[\\/]/.test(file));
  const isCommonJs = extension === '.cjs' || (mayBeEither && native.isCommonJs(file, text, hasProcess));
  codes.set(file, (code = { text, hasProcess, isCommonJs }));
  return code;
}

/** An import is hoisted, so one at the end moves no line. @param {string} text */
const withProcess = (text) => text.replace(/\n\/\/# sourceMappingURL=.*\s*$|$/, `${PROCESS_IMPORT}$&`);

/** @param {string} specifier @param {string} importer */
function requireFrom(specifier, importer) {
  const found = find(specifier, importer, false);
  if (found === EMPTY) return {};
  if (!found) throw Object.assign(loader.notFound(specifier, importer), { code: 'MODULE_NOT_FOUND' });
  const { name } = found;
  if (name.endsWith('.json') || (!name.endsWith('.css') && codeOf(name, true).isCommonJs)) return runCommonJs(name);
  return native.requireModule(loader.moduleAt(found), name);
}

/** @param {string} file */
function runCommonJs(file) {
  let module = started.get(file);
  if (module) return module.exports;
  started.set(file, (module = { exports: {} }));
  try {
    if (file.endsWith('.json')) return (module.exports = JSON.parse(site.readText(file)));
    const { text, hasProcess } = codeOf(file);
    const load = (/** @type {unknown} */ specifier) => requireFrom(`${specifier}`, file);
    native.compile(file, text, hasProcess).call(module.exports, module.exports, load, module, PROCESS);
  } catch (error) {
    started.delete(file);
    throw error;
  }
  return module.exports;
}

/** The exports that a file's text shows. @param {string} file @param {Set<string>} seen @returns {string[]} */
function namesIn(file, seen) {
  if (seen.has(file) || !/\.c?js$/.test(file)) return [];
  seen.add(file);
  const { text, hasProcess, isCommonJs } = codeOf(file, true);
  if (!isCommonJs) return [];
  const [names, reexported] = native.findExports(file, text, hasProcess);
  return [...names, ...reexported.flatMap((specifier) => namesIn(find(specifier, file, false)?.name ?? '', seen))];
}

/** @param {Handle<'EsModules'>} engine @param {string} file */
function importCommonJs(engine, file) {
  const shown = namesIn(file, new Set());
  // The names of a file that hides them, as UMD does, are known only by running it ahead of its turn.
  const names = shown.length > 0 ? shown : Object.keys(runCommonJs(file) ?? {});
  return native.valuesModule(engine, file, [...new Set(['default', ...names])], () => {
    const exports = runCommonJs(file);
    return (name) => (name === 'default' && !(exports?.__esModule && name in exports) ? exports : exports?.[name]);
  });
}

/** The default export maps each class to itself, as a CSS module's would to a new name.
 * @param {Handle<'EsModules'>} engine @param {Source} source */
function importStyles(engine, { name, text }) {
  return native.valuesModule(engine, name, ['default'], () => {
    const { document } = require('./dom/tree.js').page;
    document.head.appendChild(document.createElement('style')).append(text);
    const classes = Array.from(text.matchAll(/\.([a-z_][\w-]*)(?=[^{}]*\{)/gi), ([, each]) => [each, each]);
    return () => Object.fromEntries(classes);
  });
}

/**
 * @param {Handle<'EsModules'>} engine
 * @param {Source} source
 * @param {(text: string) => Handle<'EsModule'>} compile makes a module of plain JavaScript
 */
function adapt(engine, source, compile) {
  const { name, text: written } = source;
  if (name.endsWith('.css')) return importStyles(engine, source);
  if (name.endsWith('.json')) return native.valuesModule(engine, name, ['default'], () => () => runCommonJs(name));
  // The scripts inside a page all have its name.
  const isInline = /\.html?$/i.test(name);
  const code = isInline
    ? { text: written, hasProcess: needsProcess(written), isCommonJs: false }
    : codeOf(name, false, written);
  if (code.isCommonJs) return importCommonJs(engine, name);
  return compile(code.hasProcess ? withProcess(code.text) : code.text);
}

module.exports = { adapt, find, loader };
