'use strict';
// `require` and its `Module`. Packages replace the underscored members, so every step goes through them.

const { state } = require('../process/lifecycle.js');

const loader = binding('modules.Loader');
const errors = () => require('../errors.js');

// This file and main.js use no regular expression: the first one is a large part of a short program's start-up.

/** @param {string} request */
const isRelative = (request) => request[0] === '.' && './\\'.includes(request[1] ?? '/');

/** @type {Module | undefined} */
let mainModule;
/** @type {WeakMap<object, Module | null | undefined>} */
const parents = new WeakMap();
/** Those that stand for an ES module, which has no partial exports to give a cycle. @type {WeakSet<object>} */
const esModules = new WeakSet();
/** What each request meant, by the asking directory. @type {Map<string, string>} */
const answered = new Map();

/** @param {unknown} value @param {string} name */
function checkString(value, name) {
  if (typeof value !== 'string') throw errors().invalidArgType(name, 'string', value);
}

class Module {
  /** @param {string} [id] @param {Module | null} [parent] */
  constructor(id = '', parent = undefined) {
    this.id = id;
    /** @type {string} */
    this.path = loader.isAbsolute(id) ? loader.directoryOf(id) : '.';
    /** @type {any} */
    this.exports = {};
    /** @type {string | null} */
    this.filename = null;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    /** @type {string[]} */
    this.paths = [];
    parents.set(this, parent);
    parent?.children?.push(this);
  }

  get parent() {
    return parents.get(this);
  }

  set parent(parent) {
    parents.set(this, parent);
  }

  /** @param {string} id */
  require(id) {
    checkString(id, 'id');
    if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
    if (!state.channels?.size) return Module._load(id, this, false);
    const trace = require('../../node/diagnostics_channel.js').tracingChannel('module.require');
    return trace.traceSync(() => Module._load(id, this, false), { parentFilename: this.filename, id });
  }

  /** @param {string} filename */
  load(filename) {
    this.filename = filename;
    this.paths = Module._nodeModulePaths(loader.directoryOf(filename));
    Module._extensions[longestKnownExtension(filename)](this, filename);
    this.loaded = true;
  }

  /** @param {string} text @param {string} filename */
  _compile(text, filename) {
    if (loader.isEsModule(filename, text)) {
      esModules.add(this);
      this.exports = loader.requireEsModule(filename, text);
      return undefined;
    }
    const isWrappedAsUsual = Module.wrap === wrap && Module.wrapper.join('') === USUAL_WRAPPER;
    const body = isWrappedAsUsual ? loader.compile(filename, text) : loader.runScript(filename, Module.wrap(text));
    return body.call(this.exports, this.exports, makeRequire(this), this, filename, loader.directoryOf(filename));
  }

  /** @type {Record<string, Module>} */
  static _cache = loader.asTable(Object.create(null));
  /** @type {Record<string, string>} */
  static _pathCache = Object.create(null);
  /** @type {string[]} */
  static globalPaths = loader.globalFolders();
  static wrapper = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];
  static wrap = wrap;
  static _load = load;
  static _resolveFilename = resolveFilename;
  static _resolveLookupPaths = lookupFolders;
  static _findPath = findPath;
  /** @type {(directory: string) => string[]} */
  static _nodeModulePaths = (directory) => loader.packageFolders(directory);

  /** @type {Record<string, (module: Module, filename: string) => void>} */
  static _extensions = Object.assign(Object.create(null), { '.js': loadScript, '.json': loadJson, '.node': loadAddOn });
}

const USUAL_WRAPPER = Module.wrapper.join('');

/** @param {string} text @returns {string} */
function wrap(text) {
  return Module.wrapper[0] + text + Module.wrapper[1];
}

/** @param {Module} module @param {string} filename */
function loadScript(module, filename) {
  module._compile(loader.read(filename), filename);
}

/** @param {Module} module @param {string} filename */
function loadJson(module, filename) {
  const text = loader.read(filename);
  try {
    module.exports = JSON.parse(text);
  } catch (error) {
    throw Object.assign(new SyntaxError(`${filename}: ${/** @type {Error} */ (error).message}`), { path: filename });
  }
}

/** @param {Module} _module @param {string} filename */
function loadAddOn(_module, filename) {
  throw errors().unsupported(`native add-ons, which are out of its scope: ${filename}`);
}

/** @param {string} filename */
function longestKnownExtension(filename) {
  const name = filename.slice(Math.max(filename.lastIndexOf('/'), filename.lastIndexOf('\\')) + 1);
  for (let dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return '.js';
}

/** @param {string} request @param {Module | null} [parent] @param {boolean} [isMain] @returns {any} */
function load(request, parent, isMain) {
  if (request.startsWith('node:') || request.startsWith('gyre:')) return loader.builtin(request);
  const question = `${parent?.path}\0${request}`;
  const answer = parent?.filename ? answered.get(question) : undefined;
  const filename = answer && Module._cache[answer] ? answer : Module._resolveFilename(request, parent, isMain);
  const known = Module._cache[filename];
  if (known) {
    if (!known.loaded && esModules.has(known)) return loader.requireEsModule(filename, '');
    answered.set(question, filename);
    if (parent?.children?.includes(known) === false) parent.children.push(known);
    return known.exports;
  }
  if (loader.isBuiltin(filename)) return loader.builtin(filename);
  answered.set(question, filename);
  return run(new Module(filename, parent), filename, isMain);
}

/** @param {Module} module @param {string} filename @param {boolean} [isMain] */
function run(module, filename, isMain) {
  if (isMain) mainModule = Object.assign(module, { id: '.' });
  Module._cache[filename] = module;
  let failed = true;
  try {
    module.load(filename);
    failed = false;
  } finally {
    if (failed) {
      delete Module._cache[filename];
      const siblings = module.parent?.children;
      if (siblings?.includes(module)) siblings.splice(siblings.indexOf(module), 1);
    }
  }
  return module.exports;
}

/**
 * @param {string} request
 * @param {Module | null} [parent]
 * @param {boolean} [_isMain]
 * @param {{paths?: string[]}} [options]
 * @returns {string}
 */
function resolveFilename(request, parent, _isMain, options) {
  if (loader.isBuiltin(request)) return request;
  const own = !isRelative(request) && parent?.filename && loader.findInOwnPackage(request, parent.filename);
  if (own) return own;
  const from = options?.paths;
  const folders = from === undefined ? Module._resolveLookupPaths(request, parent) : foldersFrom(request, from);
  const filename = Module._findPath(request, folders ?? []);
  if (filename) return filename;
  throw notFound(request, parent);
}

/** @param {string} request @param {string[]} directories @returns {string[]} */
function foldersFrom(request, directories) {
  if (!Array.isArray(directories)) throw errors().invalidArgValue('options.paths', directories);
  directories.forEach((directory) => checkString(directory, 'paths'));
  if (isRelative(request)) return directories;
  return directories.flatMap((directory) => Module._nodeModulePaths(directory)).concat(Module.globalPaths);
}

/** @param {string} request @param {Module | null} [parent] @returns {string[] | null} */
function lookupFolders(request, parent) {
  if (loader.isBuiltin(request)) return null;
  if (isRelative(request)) return [parent?.filename ? loader.directoryOf(parent.filename) : '.'];
  return (parent?.paths ?? []).concat(Module.globalPaths);
}

/** @param {string} request @param {string[] | null} folders @returns {string | false} */
function findPath(request, folders) {
  const searched = loader.isAbsolute(request) ? ['.'] : (folders ?? []);
  return loader.find(request, searched, Object.keys(Module._extensions)) ?? false;
}

/** @param {string} request @param {Module | null} [parent] */
function notFound(request, parent) {
  const requireStack = [];
  for (let asker = parent; asker; asker = asker.parent) requireStack.push(asker.filename ?? asker.id);
  const trail = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  const error = new Error(`Cannot find module '${request}'${trail}`);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

/** A module that stands at a path only to ask for others from there. @param {string} filename */
function moduleAt(filename, id = filename) {
  const path = loader.directoryOf(filename);
  return Object.assign(new Module(id), { path, filename, paths: Module._nodeModulePaths(path) });
}

/** @param {Module} module */
function makeRequire(module) {
  /** @param {string} id */
  const require = (id) => module.require(id);
  /** @param {string} request @param {{paths?: string[]}} [options] */
  const resolve = (request, options) => {
    checkString(request, 'request');
    return Module._resolveFilename(request, module, false, options);
  };
  /** @param {string} request */
  resolve.paths = (request) => {
    checkString(request, 'request');
    return Module._resolveLookupPaths(request, module);
  };
  require.resolve = resolve;
  require.main = mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

const getMainModule = () => mainModule;

module.exports = { Module, getMainModule, makeRequire, moduleAt };
