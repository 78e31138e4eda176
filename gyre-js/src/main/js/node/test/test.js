'use strict';
// One test or suite: its hooks, its body, its subtests, and its turn in the report.

const { invalidArgType } = require('../../base/errors.js');
const { validateAbortSignal, validateFunction, validateNumber, validateUint32 } = require('../../base/validate.js');
const { SuiteContext, TestContext } = require('./context.js');
const { MAX_DELAY, host, startWatchdog } = require('./host.js');
const { isSelected } = require('./selection.js');

const asyncContext = binding('node.hooks.AsyncContext');
const report = binding('node.test.Report');
const { uptimeMillis } = binding('web.runtime.Process');

/** @typedef {import('./failure.js').Failure} Failure */
/** @typedef {{fn: Function, timeout: number, signal?: any}} Step a body or a hook */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */

const CURRENT = {};
const CANCELLED = { type: 'cancelledByParent', cause: 'test did not finish before its parent and was cancelled' };

/** The test whose code is running, or whose code started what is. @returns {Test | undefined} */
const currentTest = () => /** @type {any} */ (asyncContext.get(CURRENT, undefined));

/** @param {string} text */
const print = (text) => text && host.print(text);

/** @param {Function} fn @param {any} options @returns {Step} */
function stepOf(fn, { timeout, signal }) {
  validateAbortSignal(signal, 'options.signal');
  if ((timeout ?? Infinity) !== Infinity) validateNumber(timeout, 'options.timeout', 0, MAX_DELAY);
  return { fn, timeout: timeout ?? Infinity, signal };
}

/** @param {any} wanted @param {number} inherited */
function concurrencyOf(wanted, inherited) {
  if (wanted === undefined || wanted === null) return inherited;
  if (typeof wanted === 'boolean') return wanted ? Infinity : 1;
  if (typeof wanted !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], wanted);
  validateUint32(wanted, 'options.concurrency', true);
  return wanted;
}

/** The reason for a mark such as `skip`, which is empty if none is given. @param {unknown} option */
const reasonOf = (option) => (typeof option === 'string' ? option : option ? '' : undefined);

class Test {
  /** @type {Test[]} */
  children = [];
  /** @type {Record<HookKind, Step[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  notes = [];
  /** @type {Failure | undefined} */
  failure;
  /** @type {import('./context.js').Plan | undefined} */
  plan;
  /** @type {import('./mock.js').MockTracker | undefined} */
  mocks;
  /** @type {'waiting' | 'running' | 'done'} */
  state = 'waiting';
  hasPassed = false;
  hasOnlyBelow = false;
  runsOnly = false;
  /** The `before` hooks that began as they were added. @type {Promise<unknown> | undefined} */
  preparing;
  /** A suite's body. @type {Promise<unknown> | undefined} */
  building;
  finished = Promise.withResolvers();
  /** @type {any} */
  #controller;
  /** Each ends a step that is under way. @type {Set<(failure: Failure) => void>} */
  #interrupts = new Set();
  #takesSubtests = false;
  #started = 0;
  #active = 0;
  #reported = 0;
  #isOpened = false;
  #isLeftOut = false;
  #startTime = 0;
  #millis = 0;
  /** @type {(() => void) | undefined} */
  #whenDrained;

  /**
   * @param {Test | undefined} parent @param {string} name @param {any} options @param {Function} fn
   * @param {{file: string, line: number, column: number}} place
   */
  constructor(parent, name, options, fn, place, isSuite = false) {
    this.parent = parent;
    this.name = name;
    this.place = place;
    this.isSuite = isSuite;
    /** @type {string[]} */
    this.path = parent ? [...parent.path, name] : [];
    /** @type {Step} */
    this.body = stepOf(fn, { timeout: options.timeout ?? parent?.body.timeout, signal: options.signal });
    /** @type {number} */
    this.concurrency = concurrencyOf(options.concurrency, parent?.concurrency ?? 1);
    this.skip = reasonOf(options.skip);
    /** @type {string | undefined} */
    this.todo = reasonOf(options.todo) ?? (parent?.todo === undefined ? undefined : '');
    /** @type {any} */
    this.expectFailure = options.expectFailure ?? (parent?.isSuite ? parent.expectFailure : undefined);
    /** @type {string[]} */
    this.tags = [...new Set([...(parent?.tags ?? []), ...(options.tags ?? [])].map((tag) => tag.toLowerCase()))];
    this.holdsOnly = Boolean(options.only);
    this.context = isSuite ? new SuiteContext(this) : new TestContext(this);
    if (options.plan !== undefined && this.context instanceof TestContext) this.context.plan(options.plan);
  }

  get fullName() {
    return this.parent ? this.path.join(' > ') : this.name;
  }

  get signal() {
    this.#controller ??= new (require('../../web/abort.js').AbortController)();
    if (this.state === 'done') this.#controller.abort();
    return this.#controller.signal;
  }

  get isInStep() {
    return this.#interrupts.size > 0;
  }

  get isBusy() {
    return this.#active > 0 || this.#started < this.children.length;
  }

  /**
   * Adds a test or suite below this one. The arguments are a name, options and a function, each optional.
   *
   * @param {any[]} args @param {Test['place']} place @param {object} [marks] options that the call's name gives
   * @returns {Promise<unknown>}
   */
  declare([name, options, fn], place, isSuite = false, marks = undefined) {
    if (typeof name === 'function') [name, fn] = [undefined, name];
    else if (name !== null && typeof name === 'object') [name, options, fn] = [undefined, name, options];
    else if (typeof options === 'function') [options, fn] = [undefined, options];
    const title = typeof name === 'string' && name !== '' ? name : fn?.name || '<anonymous>';
    const isLate = this.state === 'done';
    const parent = isLate ? this.#root : this;
    const body = typeof fn === 'function' ? fn : () => {};
    const test = new Test(parent, title, { ...options, ...marks }, body, place, isSuite);
    if (isLate) test.fail('parentAlreadyFinished', 'test could not be started because its parent finished');
    parent.children.push(test);
    if (test.holdsOnly) parent.#noteOnly();
    if (isSuite && test.skip === undefined && !isLate) test.building = test.#perform(test.body, 'testCodeFailure');
    parent.#startSubtests();
    // A suite's tests wait for its body, which must not wait for them.
    return parent.isSuite && !parent.#takesSubtests ? Promise.resolve() : test.finished.promise;
  }

  /** @returns {Test} */
  get #root() {
    return this.parent ? this.parent.#root : this;
  }

  #noteOnly() {
    this.hasOnlyBelow = true;
    if (!this.isSuite || !this.parent) return;
    this.holdsOnly = true;
    this.parent.#noteOnly();
  }

  /** @param {HookKind} kind @param {Function} fn @param {object} [options] */
  addHook(kind, fn, options = undefined) {
    validateFunction(fn, 'fn');
    const hook = stepOf(fn, options ?? {});
    if (kind !== 'before' || (this.isSuite && !this.#takesSubtests)) return void this.hooks[kind].push(hook);
    const start = () => this.#perform(hook, 'hookFailed');
    this.preparing = this.preparing ? this.preparing.then(start) : start();
  }

  /** The first failure stands. @param {string} type @param {unknown} cause */
  fail(type, cause) {
    this.failure ??= { type, cause };
    this.hasPassed = false;
  }

  /** Fails, and stops waiting for the body or hook that is under way. @param {Failure} failure */
  interrupt(failure) {
    this.fail(failure.type, failure.cause);
    for (const end of [...this.#interrupts]) end(failure);
  }

  /** Ends this test and all below it now. Those that had started still run their `after` hooks. */
  cancel(/** @type {Failure} */ failure = CANCELLED) {
    if (this.state === 'done') return;
    this.interrupt(failure);
    this.#finish(failure);
  }

  /** Runs a step until it settles, times out or is interrupted.
   * @param {Step} step @param {string} type of its failure @param {() => Promise<unknown>} [start] */
  #perform({ fn, timeout, signal }, type, start = () => this.#call(fn)) {
    const { promise, resolve } = Promise.withResolvers();
    /** @param {Failure} [failure] */
    const end = (failure) => {
      if (!this.#interrupts.delete(end)) return;
      stopWatchdog();
      signal?.removeEventListener('abort', abort);
      if (failure) this.fail(type === 'hookFailed' ? type : failure.type, failure.cause);
      resolve(undefined);
    };
    const abort = () => end({ type: 'testAborted', cause: signal.reason });
    const stopWatchdog = startWatchdog(timeout, () =>
      end({ type: 'testTimeoutFailure', cause: `test timed out after ${timeout}ms` }),
    );
    this.#interrupts.add(end);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) {
      abort();
    } else {
      start().then(
        () => end(),
        (cause) => end({ type, cause }),
      );
    }
    return promise;
  }

  /** A function of two parameters ends by calling the second. @param {Function} fn */
  async #call(fn) {
    const { context } = this;
    const outer = asyncContext.current();
    asyncContext.set(CURRENT, this);
    let outcome;
    try {
      if (fn.length < 2 || fn === (this.isSuite && this.body.fn)) {
        outcome = Reflect.apply(fn, context, [context]);
      } else {
        const called = Promise.withResolvers();
        let calls = 0;
        /** @param {unknown} error */
        const done = (error) => {
          if (++calls === 2) throw new Error('callback invoked multiple times');
          called.resolve(error);
        };
        if (Reflect.apply(fn, context, [context, done]) instanceof Promise) {
          this.interrupt({ type: 'callbackAndPromisePresent', cause: 'passed a callback but also returned a Promise' });
        }
        outcome = called.promise.then((error) => error && Promise.reject(error));
      }
    } finally {
      asyncContext.swap(outer);
    }
    await outcome;
  }

  /** Those of every ancestor: the outermost first before a test, and last after it. @param {HookKind} kind */
  #inherited(kind) {
    /** @type {Step[]} */
    const hooks = [];
    for (let above = this.parent; above && !this.isSuite; above = above.parent) {
      hooks.splice(kind === 'beforeEach' ? 0 : hooks.length, 0, ...above.hooks[kind]);
    }
    return hooks;
  }

  /** Every hook that cleans up runs, whatever has failed. @param {Step[]} hooks */
  async cleanUp(hooks) {
    for (const hook of hooks) await this.#perform(hook, 'hookFailed');
  }

  /** Waits for the bodies of this suite and those in it, since what they declare decides whether it runs. */
  async #built() {
    await this.building;
    for (const child of this.children) if (child.isSuite) await child.#built();
  }

  /** @param {Test} parent */
  async #run(parent) {
    if (this.isSuite) await this.#built();
    if (parent.preparing) await parent.preparing;
    if (this.state === 'done') return;
    this.#isLeftOut = !this.failure && !isSelected(this, parent);
    if (parent.failure?.type === 'hookFailed') this.failure ??= parent.failure;
    if (this.#isLeftOut || this.skip !== undefined || this.failure) return this.#finish();
    this.state = 'running';
    this.#startTime = uptimeMillis();
    report.running(this.fullName, true);
    for (const hook of this.isSuite ? this.hooks.before : this.#inherited('beforeEach')) {
      if (!this.failure) await this.#perform(hook, 'hookFailed');
    }
    if (!this.failure) await this.#runBody();
    if (this.expectFailure && !this.isSuite) require('./expected.js').turnRound(this);
    this.hasPassed = !this.failure;
    if (this.failure) this.#controller?.abort();
    await this.cleanUp(this.#inherited('afterEach'));
    await this.cleanUp(this.hooks.after);
    this.#finish();
  }

  async #runBody() {
    if (this.isSuite) return this.#perform(this.body, 'testCodeFailure', () => this.runSubtests());
    this.#takesSubtests = true;
    await this.#perform(this.body, 'testCodeFailure', async () => {
      await this.#call(this.body.fn);
      if (this.preparing) await this.preparing;
      // Subtests that nobody awaits may still finish, if they wait for nothing outside.
      if (this.isBusy) await new Promise((resolve) => host.soon(() => resolve(undefined)));
      if (this.plan) await this.plan.check();
    });
    return undefined;
  }

  /** Resolves when there is no subtest left to run. @returns {Promise<unknown>} */
  runSubtests() {
    const { promise, resolve } = Promise.withResolvers();
    this.#whenDrained = () => resolve(undefined);
    this.#takesSubtests = true;
    this.#startSubtests();
    return promise;
  }

  #startSubtests() {
    if (!this.#takesSubtests || this.state === 'done') return;
    while (this.#active < this.concurrency && this.#started < this.children.length) {
      const child = this.children[this.#started++];
      this.#active++;
      void child.finished.promise.then(() => {
        this.#active--;
        this.#startSubtests();
      });
      void child.#run(this);
    }
    if (!this.isBusy) this.#whenDrained?.();
  }

  /** @param {Failure} [why] what its unfinished subtests fail with */
  #finish(why) {
    if (this.state === 'done') return;
    if (this.#isLeftOut) this.children = [];
    for (const child of this.children) child.cancel(why);
    const failed = this.children.filter((child) => child.failsParent).length;
    if (failed > 0) this.fail('subtestsFailed', `${failed} subtest${failed > 1 ? 's' : ''} failed`);
    if (this.state === 'running') {
      this.#millis = uptimeMillis() - this.#startTime;
      report.running(this.fullName, false);
    }
    this.state = 'done';
    this.#controller?.abort();
    try {
      this.mocks?.reset();
    } catch (error) {
      this.fail('testCodeFailure', error);
    }
    this.finished.resolve(undefined);
    this.#root.#reportSubtests();
  }

  get failsParent() {
    return this.failure !== undefined && this.todo === undefined && this.skip === undefined;
  }

  /** Reports, in the order declared, the tests that have ended with all those before them. */
  #reportSubtests() {
    for (; this.#reported < this.children.length; this.#reported++) {
      const child = this.children[this.#reported];
      child.#reportSubtests();
      if (child.state !== 'done') return;
      if (!child.#isLeftOut) child.#report();
    }
  }

  #open() {
    if (this.#isOpened || !this.parent) return;
    this.#isOpened = true;
    this.parent.#open();
    print(report.opened(this.path.length - 1, this.name));
  }

  #report() {
    this.#open();
    const { path, place, skip, todo } = this;
    const expected = this.expectFailure && !this.isSuite && require('./expected.js').labelOf(this.expectFailure);
    const marks = { SKIP: skip, TODO: todo, EXPECTED_FAILURE: expected, NONE: '' };
    const [[mark, reason]] = Object.entries(marks).filter(([, given]) => typeof given === 'string');
    const failure = this.failure ? require('./failure.js').describeFailure(this.failure) : [];
    print(
      report.ended(path, this.isSuite, place.file, place.line, place.column, this.#millis, mark, reason, ...failure),
    );
    for (const note of this.notes) print(report.note(path.length - 1, note));
  }
}

module.exports = { Test, currentTest, print };
