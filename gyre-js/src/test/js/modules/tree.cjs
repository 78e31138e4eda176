'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { createRequire } = require('node:module');

let count = 0;

/** Writes files into a fresh folder, and gives a `require` and an `import` that ask from inside it. */
function tree(files) {
  const root = path.join(fs.realpathSync('.'), `tree ${++count}`);
  const importer = 'module.exports = (id, options) => import(id, options);';
  for (const [name, content] of Object.entries({ 'ask.cjs': importer, ...files })) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  const ask = createRequire(path.join(root, 'ask.cjs'));
  return { at: (name) => path.join(root, name), require: ask, load: ask('./ask.cjs') };
}

module.exports = { tree };
