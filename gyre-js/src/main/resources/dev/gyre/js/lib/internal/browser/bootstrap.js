'use strict';
// The globals that pages and workers share. Each loads its module on first use.

const { defineGlobals } = require('./idl.js');
const { defineLazy } = require('../lazy.js');

defineGlobals(require, {
  './timers.js': 'setTimeout clearTimeout setInterval clearInterval queueMicrotask',
  './lifecycle.js': 'reportError',
  './events.js': 'EventTarget Event',
  './event-types.js': 'CustomEvent ErrorEvent PromiseRejectionEvent MessageEvent TaskPriorityChangeEvent',
  './abort.js': 'AbortController AbortSignal',
  './scheduler.js': 'scheduler Scheduler TaskController TaskSignal',
  './messaging.js': 'structuredClone MessageChannel MessagePort',
  './worker.js': 'Worker',
  './fetch.js': 'fetch Request',
  './site.js': 'location origin navigator',
  './performance.js':
    'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList PerformanceLongTaskTiming PerformanceEventTiming',
  '../../node/buffer.js': 'atob btoa',
  '../web/dom-exception.js': 'DOMException',
  '../web/encoding.js': 'TextEncoder TextDecoder',
  '../web/url.js': 'URL URLSearchParams',
  '../web/blob.js': 'Blob File',
  '../web/fetch.js': 'Response Headers FormData',
  '../web/crypto.js': 'crypto Crypto SubtleCrypto',
  '../../node/stream/web.js':
    'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController TransformStream TransformStreamDefaultController ' +
    'WritableStream WritableStreamDefaultWriter WritableStreamDefaultController ByteLengthQueuingStrategy ' +
    'CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',
});
defineLazy(globalThis, 'console', () => require('../../node/console.js'), false);
Object.assign(globalThis, { self: globalThis });

// Loaded now so that a stack overflow cannot keep an error from being reported.
require('./lifecycle.js');
require('./event-types.js');
