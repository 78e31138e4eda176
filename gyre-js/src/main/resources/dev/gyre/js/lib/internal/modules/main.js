'use strict';

const { loadBuiltin } = require('./builtins.js');
const loader = binding('modules.Loader');
const cache = new Map();
let main;

function requireFrom(directory) {
  const result = (id) => loadBuiltin(id) ?? load(id, directory);
  result.main = main;
  return result;
}

function load(id, from) {
  const found = loader.resolve(from, id);
  if (!found) throw Object.assign(new Error(`Cannot find module '${id}'`), { code: 'MODULE_NOT_FOUND' });
  const [filename, directory] = found;
  if (!cache.has(filename)) {
    const module = { exports: {}, filename };
    main ??= module;
    cache.set(filename, module);
    const text = loader.read(filename);
    if (filename.endsWith('.json')) module.exports = JSON.parse(text);
    else loader.compile(filename, text).call(module.exports, module.exports, requireFrom(directory), module, filename, directory);
  }
  return cache.get(filename).exports;
}

exports.runFile = (path) => load(path, '.');
exports.runSource = (source) => {
  main = {};
  new Function('require', source)(requireFrom('.'));
};
