'use strict';

const EventEmitter = require('./events.js');
const { defineLazy } = require('../internal/lazy.js');
const lifecycle = require('../internal/process/lifecycle.js');
const { nextTick } = require('../internal/process/microtask.js');
const { validateArray, validateFunction, validateInteger, validateString } = require('../internal/validate.js');

const host = binding('node.Process');
const { state } = lifecycle;

/** The release of Node whose behaviour Gyre follows. Packages choose their code paths by it. */
const NODE_VERSION = '24.12.0';
const NANOS_PER_SECOND = 1_000_000_000n;

/** @type {any} */
const process = Object.create(
  Object.create(EventEmitter.prototype, {
    constructor: { value: function process() {}, writable: true, configurable: true },
  }),
);
Reflect.apply(EventEmitter, process, []);
module.exports = state.process = process;

/** @param {[number, number]} [since] */
function hrtime(since) {
  let nanos = host.clockNanos();
  if (since !== undefined) {
    validateArray(since, 'time');
    if (since.length !== 2) throw require('../internal/errors.js').outOfRange('time', '2', since.length);
    nanos -= BigInt(since[0]) * NANOS_PER_SECOND + BigInt(since[1]);
  }
  return [Number(nanos / NANOS_PER_SECOND), Number(nanos % NANOS_PER_SECOND)];
}
hrtime.bigint = () => host.clockNanos();

Object.assign(process, {
  title: 'gyre',
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION, java: host.javaVersion },
  release: { name: 'node' },
  arch: host.arch,
  platform: host.platform,
  argv: [host.executable, ...host.arguments],
  argv0: 'gyre',
  execArgv: [],
  execPath: host.executable,
  allowedNodeEnvironmentFlags: new Set(),
  features: { inspector: false, ipv6: true, tls: true, require_module: true, typescript: false },
  hrtime,
  nextTick,
  cwd: () => host.directory(),
  uptime: () => host.uptimeMillis() / 1000,
  getActiveResourcesInfo: () => host.activeResources(),
  hasUncaughtExceptionCaptureCallback: () => state.captureCallback !== undefined,

  /** @param {string} directory */
  chdir(directory) {
    validateString(directory, 'directory');
    host.changeDirectory(directory);
  },

  /** @param {number | string} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    lifecycle.exit();
  },

  /** @param {[unknown, unknown?, unknown?, unknown?]} args */
  emitWarning(...args) {
    require('../internal/process/warning.js').emitWarning(process, ...args);
  },

  /** @param {((error: unknown) => void) | null} callback */
  setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null) validateFunction(callback, 'fn');
    if (callback !== null && state.captureCallback) {
      const message =
        '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
      throw require('../internal/errors.js').coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
    }
    state.captureCallback = callback ?? undefined;
  },

  /** @param {string} id */
  getBuiltinModule(id) {
    validateString(id, 'id');
    return require('../internal/modules/builtins.js').loadBuiltin(id);
  },

  dlopen() {
    throw require('../internal/errors.js').unsupported('native add-ons');
  },
});

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true, configurable: true },
  _exiting: { get: () => state.exiting, enumerable: true, configurable: true },
  exitCode: {
    enumerable: true,
    get: () => state.exitCode,
    set(code) {
      const value = typeof code === 'string' && code !== '' && !Number.isNaN(+code) ? +code : code;
      if (value !== undefined && value !== null) validateInteger(value, 'code');
      state.exitCode = value ?? undefined;
    },
  },
});

defineLazy(process, 'env', () => require('../internal/process/env.js').env);
defineLazy(process, 'pid', host.pid);
defineLazy(process, 'ppid', host.parentPid);
defineLazy(process, 'stdout', () => require('../internal/process/stdio.js').outputStream(1));
defineLazy(process, 'stderr', () => require('../internal/process/stdio.js').outputStream(2));
defineLazy(process, 'stdin', () => require('../internal/process/stdin.js').createStdin());
for (const name of 'memoryUsage cpuUsage resourceUsage kill umask getuid geteuid getgid getegid'.split(' ')) {
  defineLazy(process, name, () => require('../internal/process/system.js')[/** @type {'kill'} */ (name)]);
}
for (const name of /** @type {const} */ (['config', 'loadEnvFile', 'openStdin', 'reallyExit', 'ref', 'unref'])) {
  defineLazy(process, name, () => require('../internal/process/rare.js')[name]);
}
defineLazy(process, 'report', () => require('../internal/process/report.js').report);
defineLazy(process, 'mainModule', () => require('../internal/modules/commonjs.js').getMainModule());

process.on('warning', (/** @type {unknown} */ warning) => {
  require('../internal/process/warning.js').printWarning(process, warning);
});

/** @param {unknown} event @returns {event is string} */
const mayBeSignal = (event) => typeof event === 'string' && event.startsWith('SIG');

process.on('removeListener', (/** @type {unknown} */ event) => {
  if (mayBeSignal(event) && process.listenerCount(event) === 0) require('../internal/process/signals.js').stop(event);
});
process.on('newListener', (/** @type {unknown} */ event) => {
  if (event === 'multipleResolves') require('../internal/process/rare.js').reportMultipleResolves();
  if (mayBeSignal(event) && process.listenerCount(event) === 0) require('../internal/process/signals.js').start(event);
});
