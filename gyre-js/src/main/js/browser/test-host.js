'use strict';
// How `node:test` meets a page.

const { hooks, write } = require('./lifecycle.js');
const site = require('./site.js');

const host = binding('web.runtime.Process');
const loop = binding('browser.Loop');

let hasCrashed = false;
/** The `unhandledrejection` events that came before the first test. @type {{defaultPrevented: boolean}[]} */
const earlyRejections = [];
const noteRejection = (/** @type {any} */ event) => earlyRejections.push(event);
const isSound = () => !hasCrashed && earlyRejections.every((event) => event.defaultPrevented);

/** A page carries on after an error. Under `gyre test` it has failed, even if it never gets to declare a test. */
function failOnErrors() {
  const { unhandledError } = hooks;
  hooks.unhandledError = (details) => {
    hasCrashed = true;
    unhandledError(details);
  };
  /** @type {any} */ (globalThis).addEventListener('unhandledrejection', noteRejection);
  hooks.whenEmpty = () => host.exit(isSound() ? 0 : 1);
}

/** @type {TestHost & {failOnErrors(): void}} */
module.exports = {
  failOnErrors,
  file: () => site.state.name,
  print: (text) => write(1, text),
  after(millis, callback) {
    const timer = loop.setTimeout(callback, millis);
    return () => loop.clearTimer(timer);
  },
  soon: (callback) => void loop.queueTask(callback),
  whenLoaded: (callback) => void loop.queueTask(callback),
  listen({ uncaught, idle, exit }) {
    const { unhandledError } = hooks;
    /** @type {any} */ (globalThis).removeEventListener('unhandledrejection', noteRejection);
    hooks.unhandledError = (details) => {
      if (uncaught(details.error, 'uncaughtException')) return;
      hasCrashed = true;
      unhandledError(details);
    };
    /** @type {any} */ (globalThis).addEventListener('unhandledrejection', (/** @type {any} */ event) => {
      if (uncaught(event.reason, 'unhandledRejection')) event.preventDefault();
      else hasCrashed = true;
    });
    hooks.whenEmpty = () => {
      idle();
      if (!host.isAlive()) host.exit(exit() && isSound() ? 0 : 1);
    };
  },
};
