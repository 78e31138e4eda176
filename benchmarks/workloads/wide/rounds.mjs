// A feature is a file of `features/`. Its default export takes a scale and gives a round: work that checks its result.
const rounds = new Map();

export async function runRound(feature, scale) {
  const key = `${feature} ${scale}`;
  if (!rounds.has(key)) rounds.set(key, await (await import(`./features/${feature}.mjs`)).default(scale));
  await rounds.get(key)();
}
