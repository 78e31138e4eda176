// A feature is a file of `features/`. Its default export takes a scale and gives a round: work that checks its result.
// Any other export is a variant of the same form, named `FEATURE:EXPORT`.
const rounds = new Map();

export async function runRound(variant, scale) {
  const key = `${variant} ${scale}`;
  if (!rounds.has(key)) {
    const [feature, name = 'default'] = variant.split(':');
    rounds.set(key, await (await import(`./features/${feature}.mjs`))[name](scale));
  }
  await rounds.get(key)();
}
