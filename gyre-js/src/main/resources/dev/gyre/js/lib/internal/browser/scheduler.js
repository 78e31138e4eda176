'use strict';
// `scheduler.postTask`, `scheduler.yield`, and the signals that abort tasks or change their priority.

const { AbortController, AbortSignal, toDelay } = require('./abort.js');
const { defineHandlers, fire } = require('./events.js');
const { INTERNAL, checkCallback, checkInternal, exception, tagAll } = require('./idl.js');

const loop = binding('browser.Loop');

/** In the order of the loop's own. */
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];
const DEFAULT_PRIORITY = 'user-visible';

/**
 * What a task was posted with, which its continuations inherit.
 *
 * @typedef {{priority?: string, signal?: AbortSignal}} State
 */

/** @param {unknown} value */
function toPriority(value) {
  const priority = `${value}`;
  if (PRIORITIES.includes(priority)) return priority;
  throw new TypeError(`'${priority}' is not a task priority. Use ${PRIORITIES.join(', ')}.`);
}

class TaskSignal extends AbortSignal {
  /** @param {symbol} [key] */
  constructor(key = undefined, priority = DEFAULT_PRIORITY) {
    super(key);
    this.$priority = priority;
    this.$isChanging = false;
    /** The waiting tasks that take their priority from this signal. @type {Set<unknown>} */
    this.$tasks = new Set();
    /** The controller's signal that decides this one's priority; null if that is fixed. @type {TaskSignal | null} */
    this.$prioritySource = this;
    /** @type {TaskSignal[]} */
    this.$priorityFollowers = [];
  }

  get priority() {
    return this.$priority;
  }

  /** @param {string} priority */
  $setPriority(priority) {
    if (this.$isChanging) throw exception('The priority cannot be set during prioritychange.', 'NotAllowedError');
    const previousPriority = this.$priority;
    if (priority === previousPriority) return;
    this.$isChanging = true;
    this.$priority = priority;
    for (const task of this.$tasks) loop.setPriority(task, PRIORITIES.indexOf(priority));
    fire(this, new (require('./event-types.js').TaskPriorityChangeEvent)('prioritychange', { previousPriority }));
    for (const follower of this.$priorityFollowers) follower.$setPriority(priority);
    this.$isChanging = false;
  }

  /** @param {Iterable<AbortSignal>} signals @param {any} [init] */
  static any(signals, init = undefined) {
    const given = init?.priority ?? DEFAULT_PRIORITY;
    const signal = new TaskSignal(INTERNAL, given instanceof TaskSignal ? given.$priority : toPriority(given));
    signal.$prioritySource = given instanceof TaskSignal ? given.$prioritySource : null;
    signal.$prioritySource?.$priorityFollowers.push(signal);
    return signal.$follow(signals);
  }
}
defineHandlers(TaskSignal.prototype, 'prioritychange');

class TaskController extends AbortController {
  /** @param {any} [init] */
  constructor(init = undefined) {
    super();
    this.$signal = new TaskSignal(INTERNAL, toPriority(init?.priority ?? DEFAULT_PRIORITY));
  }

  /** @param {string} priority */
  setPriority(priority) {
    /** @type {TaskSignal} */ (this.$signal).$setPriority(toPriority(priority));
  }
}

/** With no callback, it is a continuation. @param {State} state @param {number} delay @param {Function} [callback] */
function schedule(state, delay, callback) {
  const { signal } = state;
  const { promise, resolve, reject } = Promise.withResolvers();
  if (signal?.aborted) return Promise.reject(signal.reason);
  const leader = state.priority === undefined && signal instanceof TaskSignal ? signal : undefined;
  const run = () => {
    leader?.$tasks.delete(task);
    loop.setSchedulingState(state);
    let [settle, outcome] = [resolve, /** @type {unknown} */ (undefined)];
    try {
      outcome = callback?.();
    } catch (error) {
      [settle, outcome] = [reject, error];
    }
    // The callback's microtasks run as it returns, before its promise hears of it.
    if (callback) loop.checkpoint();
    settle(outcome);
    stopListening?.();
  };
  const priority = state.priority ?? leader?.$priority ?? DEFAULT_PRIORITY;
  const task = loop.postTask(run, PRIORITIES.indexOf(priority), !callback, delay);
  leader?.$tasks.add(task);
  const stopListening = signal?.$whenAborted(() => {
    leader?.$tasks.delete(task);
    loop.cancel(task);
    reject(signal.reason);
  });
  return promise;
}

class Scheduler {
  /** @param {symbol} key */
  constructor(key) {
    checkInternal(key);
  }

  /** @param {Function} callback @param {any} [options] */
  postTask(callback, options = undefined) {
    try {
      checkCallback(callback, 'postTask');
      const { delay = 0, priority, signal } = options ?? {};
      if (signal !== undefined && !(signal instanceof AbortSignal)) throw new TypeError('Expected an AbortSignal.');
      const state = { priority: priority === undefined ? undefined : toPriority(priority), signal };
      return schedule(state, toDelay(delay), callback);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  yield() {
    return schedule(loop.schedulingState() ?? {}, 0);
  }
}

tagAll({ Scheduler, TaskController, TaskSignal });

module.exports = { Scheduler, TaskController, TaskSignal, scheduler: new Scheduler(INTERNAL) };
