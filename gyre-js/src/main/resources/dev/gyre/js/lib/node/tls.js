'use strict';

const { defineLazy } = require('../internal/lazy.js');
const context = require('../internal/tls/context.js');
const { checkServerIdentity } = require('../internal/tls/identity.js');
const { Server } = require('../internal/tls/server.js');
const { TLSSocket, connect } = require('../internal/tls/socket.js');

/** @param {unknown} options @param {unknown} onSecureConnection */
const createServer = (options, onSecureConnection) => /** @type {any} */ (Server)(options, onSecureConnection);

const ciphers = () => /** @type {string[]} */ (binding('node.net.Tls').ciphers());

// Scripts change the defaults by assigning to this object.
module.exports = Object.assign(context.defaults, {
  SecureContext: context.SecureContext,
  Server,
  TLSSocket,
  checkServerIdentity,
  connect,
  createSecureContext: context.createSecureContext,
  createServer,
  getCACertificates: context.getCACertificates,
  getCiphers: () =>
    ciphers()
      .map((name) => name.toLowerCase())
      .sort(),
  setDefaultCACertificates: context.setDefaultCACertificates,
});
defineLazy(module.exports, 'DEFAULT_CIPHERS', () => ciphers().join(':'));
defineLazy(module.exports, 'rootCertificates', () => context.getCACertificates('bundled'));
