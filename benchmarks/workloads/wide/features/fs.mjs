// Writes, lists, stats, reads and removes 20 files of 4 KB.
import { readFile, readdir, stat, unlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { check, scratchFolder } from '../data.mjs';

export default function (scale) {
  const folder = scratchFolder();
  const text = 'x'.repeat(4096);
  const files = Array.from({ length: 20 * scale }, (_, index) => join(folder, `${index}.txt`));
  return async () => {
    for (const file of files) await writeFile(file, text);
    check((await readdir(folder)).length, files.length);
    for (const file of files) {
      check((await stat(file)).size, (await readFile(file, 'utf8')).length);
      await unlink(file);
    }
  };
}
