'use strict';
// Runs classic scripts and modules, and finds what they import.

const { reportUncaught } = require('./lifecycle.js');
const site = require('./site.js');

const loop = binding('browser.Loop');
const native = binding('browser.Site');

/** @typedef {import('./site.js').Source} Source */
/** @typedef {{url: string, name?: string}} Place a module's URL, and its file if it has one */

const NOT_FOR_BROWSERS = /\.(m?ts|[jt]sx|cjs|css|json)$/;
/** A bundler gives the address of such a file. */
const ASSET = /\.(a?png|avif|gif|ico|jpe?g|svg|webp|mp[34]|ogg|wav|webm|[ot]tf|woff2?|pdf)$/i;
const INSTALLED = /[\\/]node_modules[\\/]/;

/** The only built-in modules that a page can import. */
const FOR_TESTS = ['node:test', 'node:assert', 'node:assert/strict'];

/** The URL of each script that has run, by the name that it was compiled under. @type {Map<string, string>} */
const urls = new Map();
/** @type {Map<string, Handle<'EsModule'>>} */
const modules = new Map();
/** The import map's `imports`. @type {Map<string, string>} */
const mappedImports = new Map();
const engine = native.openModules(load, importLater, fillImportMeta);

function packages() {
  const loaded = require('./packages.js');
  Object.assign(loaded.loader, { moduleAt, notFound });
  return loaded;
}

/** @param {string} url @returns {Place} */
const placeOf = (url) => ({ url, name: site.fileAt(url) });

/** A file is one module however its URL is spelt, but for the query and the fragment.
 * @param {string} url @param {string} [name] @param {string} [type] */
const keyOf = (url, name, type = '') => type + (name && name !== url ? name + url.replace(/^[^?#]*/, '') : url);

/** @param {Source} source */
function runClassic({ url, name, text }) {
  urls.set(name, url);
  native.runScript(name, text);
}

/** @param {Source} source */
function compile(source) {
  const { url, name, text } = source;
  const plain = (/** @type {string} */ code) => native.module(engine, name, code);
  urls.set(name, url);
  if (ASSET.test(name) && name !== url) return native.valueModule(engine, name, url.replace(site.origin, ''));
  const needsBundler = NOT_FOR_BROWSERS.test(name) || INSTALLED.test(name) || text.includes('process.env.NODE_ENV');
  return needsBundler && name !== url ? packages().adapt(engine, source, plain) : plain(text);
}

/** @param {Source} source @param {boolean} [isShared] whether an import of its URL means this same module */
function runModule(source, isShared = true) {
  const key = keyOf(source.url, source.name);
  const module = (isShared && modules.get(key)) || compile(source);
  if (isShared) modules.set(key, module);
  native.evaluate(module).then(undefined, (/** @type {unknown} */ error) => reportUncaught(error));
}

/** @param {string} text */
function addImportMap(text) {
  for (const [key, address] of Object.entries(JSON.parse(text).imports ?? {})) {
    if (!mappedImports.has(key)) mappedImports.set(key, site.resolve(address).href);
  }
}

/** @param {string} specifier @param {string} referrer */
const notFound = (specifier, referrer) =>
  new TypeError(`Failed to resolve the module "${specifier}" from ${referrer}. Install its package, or map it.`);

/** Whether a path from this URL stays in the page's folder. @param {string} path @param {string} base */
const staysInSite = (path, base) =>
  !path.includes('..') || site.resolve(path, base.replace(site.origin, '$&/_')).pathname.startsWith('/_/');

/** What a browser would load comes first, then what a bundler would. @param {string} specifier @param {string} referrer
 * @returns {Place} */
function resolve(specifier, referrer) {
  const [key] = [...mappedImports.keys()]
    .filter((each) => each === specifier || (each.endsWith('/') && specifier.startsWith(each)))
    .sort((one, other) => other.length - one.length);
  if (key !== undefined) return placeOf(mappedImports.get(key) + specifier.slice(key.length));
  const base = urls.get(referrer) ?? site.state.url;
  const url = /^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(specifier) && site.tryResolve(specifier, base);
  const place = url ? placeOf(url.href) : undefined;
  const isPath = specifier.startsWith('.');
  if (place && (!isPath || (place.name && staysInSite(specifier, base) && !INSTALLED.test(referrer)))) return place;
  const found = packages().find(specifier, /^(blob:|data:|$)/.test(referrer) ? site.state.name : referrer);
  if (found) return found;
  if (place) return place;
  throw notFound(specifier, referrer);
}

/** @param {Place} place @param {string} [type] */
function moduleAt({ url, name }, type = undefined) {
  const key = keyOf(url, name, type);
  if (!modules.has(key) && FOR_TESTS.includes(key)) {
    require('../base/lazy.js').hooks.testHost = () => require('./test-host.js');
    modules.set(key, native.builtinModule(engine, key, binding('modules.Packages').builtin(key)));
  } else if (!modules.has(key)) {
    const source = name ? { url, name, text: site.readText(name) } : site.readSource(url);
    if (!source) throw new TypeError(`Failed to fetch the module ${url}`);
    modules.set(key, type ? native.valueModule(engine, source.name, JSON.parse(source.text)) : compile(source));
  }
  return /** @type {Handle<'EsModule'>} */ (modules.get(key));
}

/** @param {string} specifier @param {string} referrer @param {{type?: string}} attributes */
function load(specifier, referrer, { type }) {
  const place = resolve(specifier, referrer);
  if (type !== undefined && type !== 'json') throw new TypeError(`"${type}" is not a module type that Gyre loads.`);
  return moduleAt(place, type);
}

/** @param {string} specifier @param {string} referrer @param {{type?: string}} attributes */
async function importLater(specifier, referrer, attributes) {
  await new Promise((fetched) => loop.queueTask(fetched));
  const module = load(specifier, referrer, attributes);
  await native.evaluate(module);
  return native.namespace(module);
}

/** @param {Record<string, unknown>} meta @param {string} name */
function fillImportMeta(meta, name) {
  meta.url = urls.get(name);
  meta.resolve = (/** @type {unknown} */ specifier) => resolve(`${specifier}`, name).url;
}

module.exports = { addImportMap, runClassic, runModule };
