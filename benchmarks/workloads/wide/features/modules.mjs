// Requires 1,000 small modules, which it has taken out of the cache.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { check, scratchFolder } from '../data.mjs';

export default function (scale) {
  const [folder, count] = [scratchFolder(), 1000 * scale];
  for (let id = 0; id < count; id++) {
    const children = [1, 2, 3].map((child) => 3 * id + child).filter((child) => child < count);
    writeFileSync(
      join(folder, `m${id}.js`),
      `const parts = [${children.map((child) => `require('./m${child}')`)}];
      class Part${id} { describe() { return 'part ${id}'; } }
      module.exports = { Part${id}, size: parts.reduce((sum, part) => sum + part.size, 1) };`,
    );
  }
  const entry = join(folder, 'm0.js');
  return () => {
    const require = createRequire(entry);
    check(require(entry).size, count);
    for (const file of Object.keys(require.cache)) if (file.startsWith(folder)) delete require.cache[file];
  };
}
