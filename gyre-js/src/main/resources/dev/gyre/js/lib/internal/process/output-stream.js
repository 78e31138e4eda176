'use strict';

const { Writable } = require('../../node/stream.js');
const { exitIfPipeClosed, state } = require('./lifecycle.js');

const host = binding('node.Stdio');

/** `process.stdout` or `process.stderr`. @param {1 | 2} fd */
function createOutputStream(fd) {
  const stream = new Writable({
    decodeStrings: false,
    /** @param {string | Uint8Array} chunk @param {string} encoding @param {(error?: unknown) => void} done */
    write(chunk, encoding, done) {
      const isEncoded = typeof chunk !== 'string' || encoding === 'utf8';
      try {
        host.write(fd, isEncoded ? chunk : require('../../node/buffer.js').Buffer.from(chunk, encoding));
      } catch (error) {
        state.outputError = error;
        if (stream.listenerCount('error') === 0) exitIfPipeClosed(error);
        return done(error);
      }
      return done();
    },
    /** Standard streams stay open whatever happens to them.
     * @this {any} @param {unknown} error @param {(error?: unknown) => void} done */
    destroy(error, done) {
      done(error);
      this._undestroy();
    },
  });
  Object.assign(stream, { fd, _isStdio: true, destroySoon: stream.destroy });
  return host.isTerminal(fd) ? require('../tty/terminal.js').asTerminalOutput(stream) : stream;
}

module.exports = { createOutputStream };
