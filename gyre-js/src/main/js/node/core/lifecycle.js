'use strict';
// How a program ends: uncaught errors, unhandled rejections, `beforeExit` and `exit`. The runtime calls these.

const host = binding('web.runtime.Process');

const UNCAUGHT_STATUS = 1;
const LISTENER_THREW_STATUS = 7;
const UNSETTLED_ENTRY_STATUS = 13;
/** What a shell reports of a program that SIGPIPE ended. */
const CLOSED_OUTPUT_STATUS = 141;

/** @typedef {{file: string, line: number, column: number, text: string}} Place */

const state = {
  /** Unset until a script first uses `process`; before that it has no listeners. @type {any} */
  process: undefined,
  /** @type {number | undefined} */
  exitCode: undefined,
  exiting: false,
  /** The loader sets this while the entry module awaits at its top level. */
  entryIsPending: false,
  /** @type {((error: unknown) => void) | undefined} */
  captureCallback: undefined,
  /** Set once `node:domain` loads. @type {((error: unknown) => boolean) | undefined} */
  takeForDomain: undefined,
  /** An embedding host's, for what no listener takes. @type {((error: unknown) => void) | undefined} */
  hostHandler: undefined,
  /** A worker's, for the error that ends it. @type {((error: unknown) => void) | undefined} */
  takeFatal: undefined,
  /** The last failure of standard output or error. @type {unknown} */
  outputError: undefined,
  /** The diagnostics channels that have listeners, once that module loads. @type {Map<unknown, any> | undefined} */
  channels: undefined,
  /** The exports of `node:fs` once it loads, and the originals of those that `require` follows. @type {any} */
  fs: undefined,
  /** The last native add-on that the program asked for. @type {string | undefined} */
  refusedAddOn: undefined,
};

let hasRunOut = false;

/** A spread would run the array iterator, which a program may replace. @param {unknown[]} args @returns {boolean} */
const emit = (...args) => (state.process && Reflect.apply(state.process.emit, state.process, args)) ?? false;

function emitExit() {
  if (state.exiting) return;
  state.exiting = true;
  host.refuseTicks();
  emit('exit', state.exitCode ?? 0);
}

/** Nobody reads on, as after `| head`, so there is nothing to do or to say. @param {any} error of a standard stream */
function exitIfPipeClosed(error) {
  if (error.code !== 'EPIPE' || state.exiting || state.hostHandler) return;
  state.exitCode = CLOSED_OUTPUT_STATUS;
  emitExit();
  host.exit(state.exitCode ?? 0);
}

function emitBeforeExit() {
  emit('beforeExit', state.exitCode ?? 0);
}

function emitExitIfIdle() {
  if (host.isAlive()) return;
  if (state.entryIsPending && state.exitCode === undefined) {
    state.exitCode = UNSETTLED_ENTRY_STATUS;
    require('./stdio.js').writeError('Warning: Detected unsettled top-level await\n');
  }
  hasRunOut = true;
  // The event comes again if `process.exit` returned, as it does when `reallyExit` is a stub.
  state.exiting = false;
  emitExit();
}

/** A checkpoint lies between the `exit` event and this, for the listeners' microtasks. */
function finishExit() {
  if (hasRunOut) leave(state.exitCode ?? 0);
}

/** Ends a program that has chosen its own status. @param {number} status */
function leave(status) {
  try {
    if (status && state.refusedAddOn)
      require('./stdio.js').writeError(require('./hints.js').addOnHint(state.refusedAddOn));
  } finally {
    host.exit(status);
  }
}

/** @param {unknown} error @param {number} status @param {Place} [place] */
function die(error, status, place) {
  if (state.takeFatal) {
    try {
      state.takeFatal(error);
    } finally {
      host.exit(status === LISTENER_THREW_STATUS ? UNCAUGHT_STATUS : status);
    }
  }
  try {
    const { writeError } = require('./stdio.js');
    place ??= host.locate(error);
    writeError(require('./fatal.js').describeFatal(error, place));
    const { addOnHint, hintFor } = require('./hints.js');
    const hints = hintFor(error, place?.file) + (state.refusedAddOn ? addOnHint(state.refusedAddOn) : '');
    if (hints) writeError(hints);
  } finally {
    host.exit(status, error);
  }
}

/** Returns only if a listener took the error. @param {unknown} error @param {string} origin @param {Place} [place] */
function reportUncaught(error, origin, place) {
  binding('web.runtime.Marks').leftUncaught(error, place);
  try {
    emit('uncaughtExceptionMonitor', error, origin);
    if (state.takeForDomain?.(error)) return;
    if (state.captureCallback) return void state.captureCallback(error);
    if (emit('uncaughtException', error, origin)) return;
    if (state.hostHandler) return void state.hostHandler(error);
  } catch (listenerError) {
    binding('web.runtime.Marks').leftUncaught(listenerError);
    die(listenerError, LISTENER_THREW_STATUS);
  }
  if (error && error === state.outputError) exitIfPipeClosed(error);
  state.exitCode = UNCAUGHT_STATUS;
  try {
    emitExit();
  } catch {
    // The first error is the one to report.
  }
  die(error, state.exitCode ?? UNCAUGHT_STATUS, place);
}

/** Returns whether it became an uncaught exception. @param {unknown} reason @param {Promise<unknown>} promise */
function reportRejection(reason, promise) {
  if (emit('unhandledRejection', reason, promise)) return false;
  const isError = typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');
  reportUncaught(isError ? reason : require('./fatal.js').rejectionError(reason), 'unhandledRejection');
  return true;
}

/** @param {Promise<unknown>} promise */
function reportRejectionHandled(promise) {
  if (emit('rejectionHandled', promise)) return;
  state.process?.emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
}

module.exports = {
  emitBeforeExit,
  emitExit,
  emitExitIfIdle,
  exitIfPipeClosed,
  finishExit,
  reportRejection,
  reportRejectionHandled,
  leave,
  reportUncaught,
  state,
};
