'use strict';
// Secure contexts: keys, authorities, versions and ciphers.

const { Buffer } = require('../../node/buffer.js');
const errors = require('../errors.js');
const { validateArray, validateOneOf, validateString } = require('../validate.js');

const host = binding('node.net.Tls');

/** @typedef {import('../net/options.js').Options} Options */

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
/** Ignoring one of these would leave a connection less safe than its author meant. */
const UNSUPPORTED_OPTIONS = ['crl', 'pskCallback', 'ALPNCallback', 'privateKeyEngine', 'clientCertEngine', 'sigalgs'];

/** @type {Options} */
const defaults = { DEFAULT_MIN_VERSION: 'TLSv1.2', DEFAULT_MAX_VERSION: 'TLSv1.3', DEFAULT_ECDH_CURVE: 'auto' };

/** @type {readonly string[] | undefined} */
let bundled;
/** @type {readonly string[] | undefined} */
let extra;
/** @type {readonly string[] | undefined} */
let replacement;
/** @type {unknown} */
let defaultTrust;

/** @param {unknown} value @param {string} name */
function toText(value, name) {
  if (typeof value === 'string') return value;
  if (ArrayBuffer.isView(value)) {
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('latin1');
  }
  throw errors.invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** @param {any} value @returns {any[]} */
const listOf = (value) => (value ? [value].flat() : []);

/** @param {string} text */
const splitPem = (text) =>
  Object.freeze(text.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? []);

function readExtraAuthorities() {
  const process = require('../../node/process.js');
  const file = process.env.NODE_EXTRA_CA_CERTS;
  if (!file) return splitPem('');
  try {
    const fs = /** @type {any} */ (require('../../node/fs.js'));
    return splitPem(fs.readFileSync(file, 'latin1'));
  } catch (error) {
    process.emitWarning(`Ignoring extra certs from \`${file}\`, load failed: ${/** @type {Error} */ (error).message}`);
    return splitPem('');
  }
}

/** @returns {readonly string[]} */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  validateOneOf(type, 'type', ['default', 'bundled', 'system', 'extra']);
  if (type === 'extra') return (extra ??= readExtraAuthorities());
  if (type !== 'default') return (bundled ??= Object.freeze(/** @type {string[]} */ (host.systemAuthorities())));
  return replacement ?? Object.freeze([...getCACertificates('bundled'), ...getCACertificates('extra')]);
}

/** @param {unknown[]} certificates */
function setDefaultCACertificates(certificates) {
  validateArray(certificates, 'certs');
  defaultTrust = undefined;
  replacement = splitPem(certificates.map((entry, index) => toText(entry, `certs[${index}]`)).join('\n'));
}

/** The default authorities are many, so all contexts share one reading of them. @param {unknown} ca */
function trustOf(ca) {
  if (ca)
    return host.createTrust(
      listOf(ca)
        .map((entry) => toText(entry, 'options.ca'))
        .join('\n'),
    );
  const differsFromJdk = replacement || getCACertificates('extra').length > 0;
  return (defaultTrust ??= host.createTrust(differsFromJdk ? getCACertificates().join('\n') : undefined));
}

/** @param {Options} options */
function versionsOf({ minVersion, maxVersion, secureProtocol }) {
  if (secureProtocol) {
    const other = minVersion ?? maxVersion;
    if (other != null) {
      const message = `TLS protocol version "${other}" conflicts with secureProtocol "${secureProtocol}"`;
      throw errors.coded(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
    }
    const [, family] = /^(TLS|SSLv23|TLSv1(?:_[12])?)(?:_client|_server)?_method$/.exec(secureProtocol) ?? [];
    if (!family) throw errors.coded(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', `Unknown method: ${secureProtocol}`);
    if (family.startsWith('TLSv1')) return [family.replace('_', '.')];
  }
  /** @param {string} version @param {string} role */
  const indexOf = (version, role) => {
    if (VERSIONS.includes(version)) return VERSIONS.indexOf(version);
    const message = `${JSON.stringify(version)} is not a valid ${role} TLS protocol version`;
    throw errors.coded(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
  };
  const lowest = indexOf(minVersion ?? defaults.DEFAULT_MIN_VERSION, 'minimum');
  return VERSIONS.slice(lowest, indexOf(maxVersion ?? defaults.DEFAULT_MAX_VERSION, 'maximum') + 1);
}

/** @param {Options} options */
function refuseUnsupported(options) {
  const name = UNSUPPORTED_OPTIONS.find((option) => options[option]);
  if (name) throw errors.unsupported(`the TLS option ${name}`);
}

class SecureContext {
  /** @param {Options | null} [options] */
  constructor(options) {
    options ??= {};
    refuseUnsupported(options);
    const { passphrase, ciphers } = options;
    if (passphrase != null) validateString(passphrase, 'options.passphrase');
    if (ciphers != null) validateString(ciphers, 'options.ciphers');
    const chains = listOf(options.cert).map((entry) => toText(entry, 'options.cert'));
    const keys = listOf(options.key).map((entry) => [
      toText(entry?.pem ?? entry, 'options.key'),
      entry?.passphrase ?? passphrase ?? '',
    ]);
    const bundles = listOf(options.pfx).map((entry) => [
      Buffer.from(toText(entry?.buf ?? entry, 'options.pfx'), 'latin1'),
      entry?.passphrase ?? passphrase ?? '',
    ]);
    // Asking for the default list would load the JDK's default context for nothing.
    const assigned = Object.getOwnPropertyDescriptor(defaults, 'DEFAULT_CIPHERS')?.value;
    const [trust, versions] = [trustOf(options.ca), versionsOf(options)];
    this.context = host.createContext(chains, keys, bundles, trust, versions, ciphers || assigned);
  }
}

/** @param {Options} [options] */
const createSecureContext = (options) => new SecureContext(options);

/** The names in a list, or in ALPN's own format of counted strings. @param {any} protocols @returns {string[]} */
function protocolNames(protocols) {
  if (!ArrayBuffer.isView(protocols)) return Array.isArray(protocols) ? protocols.map(String) : [];
  const text = toText(protocols, 'options.ALPNProtocols');
  const names = [];
  for (let at = 0; at < text.length; at += 1 + text.charCodeAt(at)) {
    names.push(text.slice(at + 1, at + 1 + text.charCodeAt(at)));
  }
  return names;
}

module.exports = {
  SecureContext,
  createSecureContext,
  defaults,
  getCACertificates,
  protocolNames,
  refuseUnsupported,
  setDefaultCACertificates,
};
