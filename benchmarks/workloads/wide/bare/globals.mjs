// What the libraries look for as they load, which a bare engine lacks. Only the streams are used in a round.
import { ReadableStream, TransformStream, WritableStream } from 'web-streams-polyfill/ponyfill/es2018';

const builtin = {
  AsyncLocalStorage: class {},
  TextEncoder: class {
    encode = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  },
};

Object.assign(globalThis, { ReadableStream, TransformStream, WritableStream, process: { env: {} } });
globalThis.require = () => builtin;
globalThis.queueMicrotask = (callback) => void Promise.resolve().then(callback);
globalThis.atob = () => '';
