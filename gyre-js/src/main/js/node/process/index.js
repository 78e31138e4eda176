'use strict';

const EventEmitter = require('../events/index.js');
const { defineLazy, defineLazyConstant, defineLazyGetter } = require('../../base/lazy.js');
const lifecycle = require('../core/lifecycle.js');
const { nextTick } = require('../../base/microtask.js');
const { validateArray, validateInteger, validateString } = require('../../base/validate.js');

const host = binding('web.runtime.Process');
const { state } = lifecycle;
const loaderOptions = () => require('../modules/options.js');

/** The release of Node whose behaviour Gyre follows. Packages choose their code paths by it. */
const NODE_VERSION = '24.12.0';
const NANOS_PER_SECOND = 1_000_000_000n;

/** @type {any} */
const process = Object.create(Object.setPrototypeOf(function process() {}.prototype, EventEmitter.prototype));
Reflect.apply(EventEmitter, process, []);
module.exports = state.process = process;

/** @param {[number, number]} [since] */
function hrtime(since) {
  let nanos = host.clockNanos();
  if (since !== undefined) {
    validateArray(since, 'time');
    if (since.length !== 2) throw require('../../base/errors.js').outOfRange('time', '2', since.length);
    nanos -= BigInt(since[0]) * NANOS_PER_SECOND + BigInt(since[1]);
  }
  return [Number(nanos / NANOS_PER_SECOND), Number(nanos % NANOS_PER_SECOND)];
}
hrtime.bigint = () => host.clockNanos();

Object.assign(process, {
  title: 'gyre',
  argv: [host.executable, ...host.arguments],
  execArgv: [...host.execArgv],
  execPath: host.executable,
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
    lifecycle.emitExit();
    process.reallyExit(state.exitCode ?? 0);
  },

  /** Leaves with no `exit` event. signal-exit wraps it. @param {number} [code] */
  reallyExit: (code) => lifecycle.leave(code ?? 0),

  /** @param {[unknown, unknown?, unknown?, unknown?]} args */
  emitWarning(...args) {
    require('./warning.js').emitWarning(process, ...args);
  },

  /** @param {((error: unknown) => void) | null} callback */
  setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null && typeof callback !== 'function') {
      throw require('../../base/errors.js').invalidArgType('fn', ['Function', 'null'], callback);
    }
    if (callback !== null && state.captureCallback) {
      const message =
        '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
      throw require('../../base/errors.js').coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
    }
    state.captureCallback = callback ?? undefined;
  },

  /** @param {string} id */
  getBuiltinModule(id) {
    validateString(id, 'id');
    return require('../modules/builtins.js').loadBuiltin(id);
  },

  /** @param {boolean} isEnabled */
  setSourceMapsEnabled: (isEnabled) => loaderOptions().setSourceMapsEnabled(isEnabled),

  /** @param {[module?: unknown, filename?: string]} args */
  dlopen(...args) {
    state.refusedAddOn = args[1];
    throw require('../../base/errors.js').unsupported('native add-ons');
  },
});

/** @param {unknown} value */
const readOnly = (value, configurable = true) => ({ value, enumerable: true, configurable });

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true },
  version: readOnly(`v${NODE_VERSION}`),
  versions: readOnly({ node: NODE_VERSION, java: host.javaVersion }),
  release: readOnly({ name: 'node' }),
  arch: readOnly(host.arch),
  platform: readOnly(host.platform),
  argv0: readOnly((host.hasOptions && require('./options.js').last('argv0')) || host.executable, false),
  features: readOnly(
    {
      inspector: false,
      ipv6: true,
      tls: true,
      require_module: true,
      get typescript() {
        return loaderOptions().typescript();
      },
    },
    false,
  ),
  sourceMapsEnabled: { enumerable: true, configurable: true, get: () => loaderOptions().sourceMaps.enabled },
  _exiting: {
    enumerable: true,
    configurable: true,
    get: () => state.exiting,
    set(isExiting) {
      state.exiting = Boolean(isExiting);
    },
  },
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

defineLazy(process, 'env', () => require('./env.js').env);
defineLazyConstant(process, 'pid', host.pid, true);
defineLazy(process, 'ppid', host.parentPid);
defineLazyGetter(process, 'stdout', () => require('./output-stream.js').outputStream(1));
defineLazyGetter(process, 'stderr', () => require('./output-stream.js').outputStream(2));
defineLazyGetter(process, 'stdin', () => require('./stdin.js').createStdin());
const SYSTEM =
  'abort availableMemory constrainedMemory memoryUsage cpuUsage threadCpuUsage resourceUsage kill umask ' +
  'getuid geteuid getgid getegid';
for (const name of SYSTEM.split(' ')) {
  defineLazy(process, name, () => require('./system.js')[/** @type {'kill'} */ (name)]);
}
for (const name of /** @type {const} */ (['loadEnvFile', 'openStdin', 'ref', 'unref'])) {
  defineLazy(process, name, () => require('./rare.js')[name]);
}
defineLazyConstant(process, 'config', () => require('./rare.js').config, true);
defineLazyGetter(process, 'allowedNodeEnvironmentFlags', () => require('./rare.js').allowedFlags(), { settable: true });
defineLazyGetter(process, 'report', () => require('./report.js').report);
defineLazy(process, 'mainModule', () => require('../modules/commonjs.js').getMainModule());

process.on('warning', (/** @type {unknown} */ warning) => {
  require('./warning.js').printWarning(process, warning);
});

/** @param {unknown} event @returns {event is string} */
const mayBeSignal = (event) => typeof event === 'string' && event.startsWith('SIG');

process.on('removeListener', (/** @type {unknown} */ event) => {
  if (mayBeSignal(event) && process.listenerCount(event) === 0) require('./signals.js').stop(event);
});
process.on('newListener', (/** @type {unknown} */ event) => {
  if (event === 'multipleResolves') require('./rare.js').reportMultipleResolves();
  if (mayBeSignal(event) && process.listenerCount(event) === 0) require('./signals.js').start(event);
});
