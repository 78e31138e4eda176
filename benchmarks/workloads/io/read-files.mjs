import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { measure } from './measure.mjs';

const SIZE = 1024;
const READS = 100;
const folder = mkdtempSync(`${tmpdir()}/gyre-bench-`);
const files = Array.from({ length: Number(process.argv[2]) }, (_, index) => `${folder}/${index}`);
for (const file of files) writeFileSync(file, Buffer.alloc(SIZE, 'x'));

async function readAgainAndAgain(file) {
  for (let count = 0; count < READS; count++) {
    if ((await readFile(file)).length !== SIZE) throw new Error('A read came back short.');
  }
}

try {
  await measure(async () => READS * (await Promise.all(files.map(readAgainAndAgain))).length);
} finally {
  rmSync(folder, { recursive: true });
}
