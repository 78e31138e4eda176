'use strict';
// How the web platform's classes behave in a page or its workers.

const { reportUncaught } = require('./lifecycle.js');

const loop = binding('browser.Loop');

const NORMAL_PRIORITY = 1;

/** It needs the classes that need this file, so it is loaded later. @type {typeof import('./events.js')} */
let events;
/** @param {unknown} signal */
const stateOfSignal = (signal) => require('../web/abort.js').findStateOfSignal(signal);

/** @type {ReturnType<WebProfile['errors']>} */
const errors = {
  coded: (Base, _code, message) => new Base(message),
  illegalConstructor: () => new TypeError('Illegal constructor'),
  invalidArgType: (name, expected) => new TypeError(`'${name}' is not of type '${expected}'.`),
  invalidThis: () => new TypeError('Illegal invocation'),
  missingArgs: (...names) =>
    new TypeError(`${names.length} argument${names.length > 1 ? 's' : ''} required: ${names.join(', ')}.`),
};

/** @type {WebProfile} */
module.exports = {
  errors: () => errors,
  globalTarget: globalThis,
  userAgent: () => 'Mozilla/5.0 (compatible) Gyre',
  fillFormData: (formData, form, submitter) => require('./dom/forms.js').collect(formData, form, submitter),
  ports: () => require('./ports.js'),
  pageSockets: {
    location: () => Reflect.get(globalThis, 'location'),
    queueTask: (step) => loop.queueNetworkTask(step),
  },

  events: {
    now: loop.now,
    checkOptions(options, name = 'options') {
      if (typeof options !== 'object' && typeof options !== 'function')
        throw errors.invalidArgType(name, 'Object', options);
    },
    toCapture: (options) => !!options,
    toHandler: (handler) => (Object(handler) === handler ? handler : null),
    callsLateListeners: false,
    guardsTrust: true,
    resetByInit: { isPrevented: false, isStopped: false, isHalted: false, isTrusted: false },
    alreadyDispatching: () =>
      require('../web/idl/index.js').exception('The event is already being dispatched.', 'InvalidStateError'),
    send: (target, event, isFromTask) => (events ??= require('./events.js')).fire(target, event, isFromTask),

    dispatch(target, event, state) {
      state.isTrusted = false;
      return (events ??= require('./events.js')).dispatch(target, event, state, false, target.owner);
    },

    callListener(callback, target, event) {
      try {
        if (typeof callback === 'function') callback.call(target, event);
        else callback.handleEvent(event);
      } catch (error) {
        reportUncaught(error);
      }
    },

    callHandler(handler, target, event) {
      if (target === globalThis && event.type === 'error' && 'lineno' in event) {
        const { message, filename, lineno, colno, error } = event;
        if (handler.call(target, message, filename, lineno, colno, error) === true) event.preventDefault();
      } else if (handler.call(target, event) === false) {
        event.preventDefault();
      }
    },
  },

  signals: {
    abortedMessage: 'signal is aborted without reason',
    timedOutMessage: 'signal timed out',
    check(signal, name) {
      if (!stateOfSignal(signal)) throw errors.invalidArgType(name, 'AbortSignal', signal);
    },
    watch: (signal, step) => stateOfSignal(signal)?.whenAborted(step) ?? (() => {}),
    expireAfter: (delay, expire) =>
      loop.postTask(expire, NORMAL_PRIORITY, false, require('./timers.js').toDelay(delay)),
  },

  cloning: {
    streams() {
      throw require('../base/errors.js').unsupported('Transferring a stream from a page');
    },
    // Of the classes that describe themselves, a page has only `CryptoKey`.
    revive: (_kind, [key]) => require('../web/crypto/keys.js').reviveKey(key),
    portLeft: (port) => require('../web/event-target.js').stateOfTarget(port).part(),
  },
};
