'use strict';
// Most programs want only `performance.now()`, so the timeline loads on first use.

const { defineLazy } = require('../internal/lazy.js');

const { uptimeMillis } = binding('node.Process');
const timeline = () => require('../internal/performance/timeline.js');
const timeOrigin = Date.now() - uptimeMillis();

/** @typedef {{idle: number, active: number}} Usage */

/** @param {Usage} [later] @param {Usage} [earlier] */
function eventLoopUtilization(later, earlier) {
  const { idleTime, loopStart } = require('../internal/performance/milestones.js').milestones;
  if (loopStart < 0) return { idle: 0, active: 0, utilization: 0 };
  const soFar = { idle: idleTime, active: uptimeMillis() - loopStart - idleTime };
  const [to, from] = earlier && later ? [later, earlier] : [soFar, later];
  const [idle, active] = [to.idle - (from?.idle ?? 0), to.active - (from?.active ?? 0)];
  return { idle, active, utilization: active / (idle + active) };
}

/** @param {Function} original @param {object} [options] */
const timerify = (original, options) => timeline().timerify(original, options);

class Performance {
  constructor() {
    throw require('../internal/errors.js').illegalConstructor();
  }

  now() {
    return uptimeMillis();
  }
  get timeOrigin() {
    return timeOrigin;
  }
  get nodeTiming() {
    return timeline().nodeTiming;
  }
  toJSON() {
    return { nodeTiming: this.nodeTiming, timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }
}

Object.assign(Performance.prototype, { eventLoopUtilization, timerify });
Object.defineProperty(Performance.prototype, Symbol.toStringTag, { value: 'Performance', configurable: true });
for (const name of 'mark measure clearMarks clearMeasures getEntries getEntriesByName getEntriesByType'.split(' ')) {
  defineLazy(Performance.prototype, name, () => timeline().methods[name]);
}

module.exports = { Performance, eventLoopUtilization, performance: Object.create(Performance.prototype), timerify };
for (const name of /** @type {const} */ (['createHistogram', 'monitorEventLoopDelay'])) {
  defineLazy(module.exports, name, () => require('../internal/performance/histogram.js')[name]);
}
// Packages name the kinds of `gc` entry as they load. There are no such entries.
defineLazy(module.exports, 'constants', () => ({
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
}));
for (const part of ['Entry', 'Mark', 'Measure', 'Observer', 'ObserverEntryList']) {
  defineLazy(
    module.exports,
    `Performance${part}`,
    () => timeline()[/** @type {'PerformanceMark'} */ (`Performance${part}`)],
  );
}
