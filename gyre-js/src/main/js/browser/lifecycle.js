'use strict';
// Uncaught errors, unhandled rejections and the end of the run. The runtime calls these; none stops the page.

const host = binding('web.runtime.Process');
const loop = binding('browser.Loop');
const stdio = binding('web.runtime.Stdio');

/** What a shell reports for SIGPIPE. */
const CLOSED_OUTPUT_STATUS = 141;

/** @typedef {{file: string, line: number, column: number}} Place */
/** @typedef {{message: string, filename?: string, lineno?: number, colno?: number, error?: unknown}} ErrorDetails */

const hooks = {
  /** Takes an error that no listener cancelled. @type {(details: ErrorDetails) => void} */
  unhandledError: printError,
  /** @type {() => void} */
  whenEmpty: () => host.exit(0),
};

/** Promises whose `unhandledrejection` event left them unhandled. @type {WeakMap<object, unknown>} */
const outstanding = new WeakMap();
let isReporting = false;

/** Ends the run once nobody reads its output, as after `| head`. @param {1 | 2} fd @param {string} text */
function write(fd, text) {
  try {
    stdio.write(fd, text);
  } catch (error) {
    if (/** @type {any} */ (error).code === 'EPIPE') host.exit(CLOSED_OUTPUT_STATUS);
  }
}

/** @param {string} text */
const printLine = (text) => write(2, `${text}\n`);

/** @param {unknown} value */
function describe(value) {
  try {
    return String(value);
  } catch {
    return 'exception';
  }
}

/** @param {ErrorDetails} details */
function printError({ message, filename, lineno, colno, error }) {
  const trace = error instanceof Error ? `${error.stack}`.split('\n').filter(isOwnFrame) : [];
  if (trace.length === 0 && filename) trace.push(`    at ${filename}:${lineno}:${colno}`);
  // A stack that has overflowed has no room to load them.
  const hints = error instanceof RangeError ? [] : require('./hints.js').hintsFor(`${message}`);
  printLine([message, ...trace, ...hints].join('\n'));
}

/** @param {string} line */
const isOwnFrame = (line) => line.startsWith('    at ') && !line.includes('node:');

/**
 * Fires `error` at the global object. An error in one of its listeners is only printed.
 *
 * @param {ErrorDetails} details
 */
function fireError(details) {
  if (isReporting) return printError(details);
  const event = new (require('./event-types.js').ErrorEvent)('error', { ...details, cancelable: true });
  isReporting = true;
  try {
    if (!require('./events.js').fire(globalThis, event)) return;
  } finally {
    isReporting = false;
  }
  hooks.unhandledError(details);
}

/** @param {unknown} error @param {string} [origin] @param {Place} [place] */
function reportUncaught(error, origin, place = host.locate(error)) {
  binding('web.runtime.Marks').leftUncaught(error, place);
  const message = `Uncaught ${describe(error)}`;
  fireError({ message, filename: place?.file, lineno: place?.line, colno: place?.column, error });
}

/** @param {unknown} error */
function reportError(error) {
  require('../web/idl/index.js').requireArguments(arguments.length, 1, 'reportError');
  reportUncaught(error);
}

/**
 * Calls a page's callback, whose error is reported.
 *
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {unknown[]} args
 */
function callGuarded(callback, receiver, ...args) {
  try {
    Reflect.apply(callback, receiver, args);
  } catch (error) {
    reportUncaught(error);
  }
}

/** @param {string} type @param {object} init */
function fireRejection(type, init) {
  const events = require('./event-types.js');
  return require('./events.js').fireFromTask(globalThis, new events.PromiseRejectionEvent(type, init));
}

/** @param {unknown} reason @param {Promise<unknown>} promise */
function reportRejection(reason, promise) {
  if (fireRejection('unhandledrejection', { promise, reason, cancelable: true })) {
    binding('web.runtime.Marks').leftUncaught(reason);
    printError({ message: `Uncaught (in promise) ${describe(reason)}`, error: reason });
  }
  if (!loop.isHandled(promise)) outstanding.set(promise, reason);
  return false;
}

/** @param {Promise<unknown>} promise */
function reportRejectionHandled(promise) {
  const reason = outstanding.get(promise);
  if (outstanding.delete(promise)) fireRejection('rejectionhandled', { promise, reason });
}

function whenEmpty() {
  if (!host.isAlive()) hooks.whenEmpty();
}

/** Ends the run for a fault in how it was asked for. @param {string} message @returns {never} */
function fail(message) {
  printLine(`gyre: ${message}`);
  return /** @type {never} */ (host.exit(1));
}

module.exports = {
  callGuarded,
  fail,
  fireError,
  hooks,
  printLine,
  reportError,
  reportRejection,
  reportRejectionHandled,
  reportUncaught,
  whenEmpty,
  write,
};
