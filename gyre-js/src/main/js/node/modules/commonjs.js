'use strict';
// `require` and its `Module`. Packages replace the underscored members, so every step goes through them.

const { state } = require('../core/lifecycle.js');

const loader = binding('modules.Loader');
const errors = () => require('../../base/errors.js');

// This file and main.js use no regular expression: the first one is a large part of a short program's start-up.

const AFTER_DOT = loader.isAbsolute('/') ? './' : './\\';
/** @param {string} request */
const isRelative = (request) => request[0] === '.' && AFTER_DOT.includes(request[1] ?? '/');

/** @type {Module | undefined} */
let mainModule;
/** @type {WeakMap<object, Module | null | undefined>} */
const parents = new WeakMap();
/** Those that stand for an ES module, which has no partial exports to give a cycle. @type {WeakSet<object>} */
const esModules = new WeakSet();
/** What each request meant, by the asking directory. @type {Map<string, string>} */
const answered = new Map();
/** Set while a program has hooks registered. @type {{hooks?: typeof import('./hooks.js')}} */
const customization = {};
/** What hooks have said of a module that is about to load.
 * @type {WeakMap<object, {url?: string, format?: string | null, source?: string}>} */
const foretold = new WeakMap();
let isPreloading = false;

/** @param {unknown} value @param {string} name */
function checkString(value, name) {
  if (typeof value !== 'string') throw errors().invalidArgType(name, 'string', value);
}

/** @param {string} name */
function directoryOf(name) {
  if (loader.isAbsolute(name)) return loader.directoryOf(name);
  return name.includes('/') || name.includes('\\') ? require('../path/index.js').dirname(name) : '.';
}

/**
 * Not a class, since packages call it on objects of their own.
 *
 * @param {string} [id]
 * @param {Module | null} [parent]
 */
function Module(id = '', parent = undefined) {
  this.id = id;
  /** @type {string} */
  this.path = directoryOf(id);
  /** @type {any} */
  this.exports = {};
  /** @type {string | null} */
  this.filename = null;
  this.loaded = false;
  /** @type {Module[]} */
  this.children = [];
  parents.set(this, parent);
  parent?.children?.push(this);
}

Object.defineProperty(Module.prototype, 'parent', {
  get() {
    return parents.get(this);
  },
  set(parent) {
    parents.set(this, parent);
  },
});
Object.defineProperty(Module.prototype, 'isPreloading', { get: () => isPreloading });

/** @param {string} filename */
Module.prototype.load = function (filename) {
  this.filename = filename;
  /** @type {string[] | undefined} */
  this.paths = Module._nodeModulePaths(directoryOf(filename));
  Module._extensions[longestKnownExtension(filename)](this, filename);
  this.loaded = true;
};

/** @param {string} id */
Module.prototype.require = function (id) {
  checkString(id, 'id');
  if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
  if (!state.channels?.size) return Module._load(id, this, false);
  const trace = require('../diagnostics_channel.js').tracingChannel('module.require');
  return trace.traceSync(() => Module._load(id, this, false), { parentFilename: this.filename, id });
};

/**
 * @param {string} text
 * @param {string} filename
 * @param {string} [format] without one the syntax decides, since a hook may have made the text of another kind
 */
Module.prototype._compile = function (text, filename, format) {
  const settled = loader.settledFormat(filename, text, format);
  if (settled.endsWith('typescript')) text = loader.javaScript(filename, text, settled);
  if (settled.startsWith('module')) {
    esModules.add(this);
    this.exports = loader.requireEsModule(filename, text);
    return undefined;
  }
  const isWrappedAsUsual = wrap === usualWrap && wrapper.join('') === USUAL_WRAPPER;
  const body = isWrappedAsUsual ? loader.compile(filename, text) : loader.runScript(filename, wrap(text));
  return Reflect.apply(/** @type {Function} */ (body), this.exports, [
    this.exports,
    makeRequire(this),
    this,
    filename,
    directoryOf(filename),
  ]);
};

/** @type {Record<string, Module>} */
Module._cache = loader.asTable(Object.create(null));
/** @type {Record<string, string>} */
Module._pathCache = Object.create(null);
/** @type {Record<string, (module: Module, filename: string) => void>} */
Module._extensions = Object.assign(Object.create(null), { '.js': loadScript, '.json': loadJson, '.node': loadAddOn });
/** @type {string[]} */
Module.globalPaths = loader.globalFolders();
Module._load = load;
Module._resolveFilename = resolveFilename;
Module._resolveLookupPaths = lookupFolders;
Module._findPath = findPath;
Module._preloadModules = preload;
/** @type {(directory: string) => string[]} */
Module._nodeModulePaths = (directory) => loader.packageFolders(directory);

let wrapper = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];
const USUAL_WRAPPER = wrapper.join('');
/** @param {string} text */
const usualWrap = (text) => wrapper[0] + text + wrapper[1];
let wrap = usualWrap;
Object.defineProperties(Module, {
  wrap: {
    get: () => wrap,
    set(next) {
      wrap = next;
    },
  },
  wrapper: {
    get: () => wrapper,
    set(next) {
      wrapper = next;
    },
  },
});

/** Whether a program has replaced this function of `fs`, and it could know the file.
 * @param {'readFileSync' | 'realpathSync'} name @param {string} filename */
const goesThroughFs = (name, filename) =>
  state.fs !== undefined && state.fs.exports[name] !== state.fs[name] && loader.isOnDisk(filename);

/** @param {string} filename @returns {string} */
function read(filename) {
  if (!goesThroughFs('readFileSync', filename)) return loader.read(filename);
  const text = `${state.fs.exports.readFileSync(filename, 'utf8')}`;
  return text[0] === '\uFEFF' ? text.slice(1) : text;
}

/** @param {Module} module @param {string} filename @param {string | undefined} format what the file's name says */
function loadAs(module, filename, format) {
  const { hooks } = customization;
  const told = foretold.get(module);
  foretold.delete(module);
  let loaded = told?.source === undefined ? undefined : told;
  loaded ??= hooks?.loadRequired(told?.url ?? hooks.urlOf(filename), told?.format ?? format, read) ?? { format };
  const text = loaded.source ?? read(filename);
  if (loaded.format === 'json') module.exports = parseJson(text, filename);
  else module._compile(text, filename, loaded.format ?? undefined);
}

/** @param {Module} module @param {string} filename */
function loadScript(module, filename) {
  loadAs(module, filename, loader.formatToRequire(filename));
}

/** @param {Module} module @param {string} filename */
function loadJson(module, filename) {
  loadAs(module, filename, 'json');
}

/** @param {string} text @param {string} filename */
function parseJson(text, filename) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw Object.assign(new SyntaxError(`${filename}: ${/** @type {Error} */ (error).message}`), { path: filename });
  }
}

/** @param {Module} _module @param {string} filename */
function loadAddOn(_module, filename) {
  require('../core/lifecycle.js').state.refusedAddOn = filename;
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
  if (customization.hooks) return loadThroughHooks(customization.hooks, request, parent, isMain);
  if (request.startsWith('node:') || request.startsWith('gyre:')) return loader.builtin(request);
  const question = `${parent?.path}\0${request}`;
  const answer = parent?.filename ? answered.get(question) : undefined;
  const filename = answer && Module._cache[answer] ? answer : Module._resolveFilename(request, parent, isMain);
  const known = Module._cache[filename];
  if (!known && loader.isBuiltin(filename)) return loader.builtin(filename);
  answered.set(question, filename);
  return known ? reuse(known, filename, parent) : run(new Module(filename, parent), filename, isMain);
}

/** @param {typeof import('./hooks.js')} hooks @param {string} request
 * @param {Module | null} [parent] @param {boolean} [isMain] */
function loadThroughHooks(hooks, request, parent, isMain) {
  const { url, format, filename } = hooks.resolveRequire(request, parent, isMain);
  if (!loader.isBuiltin(url)) return loadForetold(filename, { url, format }, parent, isMain);
  const loaded = hooks.loadRequired(url, format ?? 'builtin', read);
  return loaded.format === 'builtin' ? loader.builtin(url) : loadForetold(url, loaded, parent, isMain);
}

/**
 * @param {string} filename
 * @param {{url?: string, format?: string | null, source?: string}} told
 * @param {Module | null} [parent]
 * @param {boolean} [isMain]
 */
function loadForetold(filename, told, parent, isMain) {
  const known = Module._cache[filename];
  if (known) return reuse(known, filename, parent);
  const module = new Module(filename, parent);
  foretold.set(module, told);
  return run(module, filename, isMain);
}

/** @param {Module} known @param {string} filename @param {Module | null} [parent] */
function reuse(known, filename, parent) {
  if (!known.loaded && esModules.has(known)) return loader.requireEsModule(filename, '');
  if (parent?.children?.includes(known) === false) parent.children.push(known);
  return known.exports;
}

/** Serves `--require`. @param {string[]} requests */
function preload(requests) {
  const parent = moduleAt(loader.absolute('[preload]'), 'internal/preload');
  isPreloading = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    isPreloading = false;
  }
}

/** @param {Module} module @param {string} filename @param {boolean} [isMain] */
function run(module, filename, isMain) {
  if (isMain) {
    mainModule = Object.assign(module, { id: '.' });
    if (state.process) state.process.mainModule = module;
  }
  Module._cache[filename] = module;
  let failed = true;
  try {
    module.load(filename);
    failed = false;
  } finally {
    if (failed) {
      delete Module._cache[filename];
      const siblings = parents.get(module)?.children;
      if (siblings?.includes(module)) siblings.splice(siblings.indexOf(module), 1);
    }
  }
  return module.exports;
}

/**
 * @param {string} request
 * @param {Module | null} [parent]
 * @param {boolean} [isMain]
 * @param {{paths?: string[]}} [options]
 * @returns {string}
 */
function resolveFilename(request, parent, isMain, options) {
  if (loader.isBuiltin(request)) return request;
  const own = !isRelative(request) && parent?.filename && loader.findInOwnPackage(request, parent.filename);
  if (own) return own;
  const from = options?.paths;
  const folders = from === undefined ? Module._resolveLookupPaths(request, parent) : foldersFrom(request, from);
  const filename = Module._findPath(request, folders ?? [], isMain);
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

/** @type {(request: string, folders: string[] | null, isMain?: boolean) => string | false} */
function findPath(request, folders) {
  const searched = loader.isAbsolute(request) ? ['.'] : (folders ?? []);
  const filename = loader.find(request, searched, Object.keys(Module._extensions));
  if (filename === undefined) return false;
  return goesThroughFs('realpathSync', filename) ? state.fs.exports.realpathSync(filename) : filename;
}

/** @param {string} request @param {Module | null} [parent] */
function notFound(request, parent) {
  const requireStack = [];
  for (let asker = parent; asker; asker = parents.get(asker)) requireStack.push(asker.filename ?? asker.id);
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
    const hooked = customization.hooks?.resolveRequire(request, module, false, options);
    return hooked?.filename ?? Module._resolveFilename(request, module, false, options);
  };
  /** @param {string} request */
  resolve.paths = (request) => {
    checkString(request, 'request');
    return Module._resolveLookupPaths(request, module);
  };
  require.resolve = resolve;
  require.main = state.process ? state.process.mainModule : mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

const getMainModule = () => mainModule;

module.exports = { Module, customization, getMainModule, loadForetold, makeRequire, moduleAt, parseJson };
