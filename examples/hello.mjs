import { readFile } from 'node:fs/promises';

Promise.resolve().then(() => console.log('2. microtask'));
process.nextTick(() => console.log('3. tick'));
console.log('1. module body');

const source = await readFile(import.meta.filename, 'utf8');
console.log(`4. read this file's ${source.trimEnd().split('\n').length} lines`);
setTimeout(() => console.log('5. timer'), 50);
