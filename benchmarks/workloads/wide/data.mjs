// Inputs that the features share.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CITIES = ['London', 'São Paulo', 'Zürich', '東京', 'Lagos', 'Kraków', 'Lima'];

export const records = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    name: `Customer ${(id * 7919) % 10007}`,
    active: id % 3 !== 0,
    balance: ((id * 104729) % 100000) / 100,
    tags: ['new', 'trade', 'late'].slice(id % 3),
    address: { city: CITIES[id % CITIES.length], zip: `${10000 + ((id * 31) % 89999)}` },
  }));

export function check(actual, wanted) {
  if (actual !== wanted) throw new Error(`Expected ${wanted}, but got ${actual}.`);
}

/** The suite sets the temporary directory, and removes it. */
export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'round-'));
