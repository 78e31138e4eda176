'use strict';
// The loop's own costs, on any runtime. Each workload does `count` operations and then calls `done`.

const PENDING_TIMERS = 100_000;
const FEW_DURATIONS = [30_000, 60_000, 120_000, 300_000];

const chain = (schedule) => (count, done) => {
  let left = count;
  schedule(function step() {
    if (--left > 0) schedule(step);
    else done();
  });
};

/** Timers leave in a scattered order, as the timeouts of requests do. */
function cancelAndSet(durationOf) {
  const never = () => {};
  let timers;
  let turn = 0;
  return (count, done) => {
    timers ??= Array.from({ length: PENDING_TIMERS }, () => setTimeout(never, durationOf(turn++)));
    for (let i = 0; i < count; i++) {
      const slot = ((turn % PENDING_TIMERS) * 7919) % PENDING_TIMERS;
      clearTimeout(timers[slot]);
      timers[slot] = setTimeout(never, durationOf(turn++));
    }
    done();
  };
}

module.exports = {
  async await(count, done) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += await (i & 1);
    done(sum);
  },
  then: chain((step) => Promise.resolve().then(step)),
  'then on a pending promise'(count, done) {
    let left = count;
    (function build() {
      let promise = Promise.resolve(0);
      for (let i = 0; i < 100; i++) promise = promise.then((n) => n + 1);
      promise.then((steps) => ((left -= steps) > 0 ? build() : done()));
    })();
  },
  nextTick: chain((step) => process.nextTick(step)),
  queueMicrotask: chain((step) => queueMicrotask(step)),
  'setImmediate chain': chain((step) => setImmediate(step)),
  'cancel and set a timer': cancelAndSet((turn) => FEW_DURATIONS[turn % FEW_DURATIONS.length]),
  'cancel and set, all distinct': cancelAndSet((turn) => 600_000 + (((turn % 1_000_003) * 611) % 1_000_003)),
  'set and fire a timer'(count, done) {
    let left = count;
    const fired = () => --left === 0 && done();
    for (let i = 0; i < count; i++) setTimeout(fired, 1 + (i & 3));
  },
  'set and fire, with arguments'(count, done) {
    let left = count;
    const fired = (step, label) => (left -= step) === 0 && done(label);
    for (let i = 0; i < count; i++) setTimeout(fired, (i * 7) % 13, 1, 'last');
  },
};
