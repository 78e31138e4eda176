// A million timers with an await between each and the next: on Gyre's virtual time, or under fake-timers on Node.
const TIMERS = 1_000_000;
const ROUNDS = 5;
const DELAY = 1000;

const [mode, strandCount] = process.argv.slice(2);
const strands = Number(strandCount);
const fake = mode === 'fake' ? (await import('@sinonjs/fake-timers')).default : undefined;
const clock = fake?.install({ toFake: ['setTimeout', 'Date'], loopLimit: 2 * TIMERS });

let fired = 0;
async function strand() {
  for (let left = TIMERS / strands; left > 0; left--) {
    await new Promise((resolve) => setTimeout(resolve, DELAY));
    fired++;
  }
}

// Every clock in here is virtual, so the suite times each round from outside, by when its line arrives.
console.log('start');
for (let round = 0; round < ROUNDS; round++) {
  fired = 0;
  const start = Date.now();
  await Promise.all([...Array.from({ length: strands }, strand), clock?.runAllAsync()]);
  if (fired !== TIMERS || Date.now() - start !== (DELAY * TIMERS) / strands) throw new Error('The timers went wrong.');
  console.log('round');
}
