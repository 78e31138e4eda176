'use strict';
// What a header's name and value may hold, and how strictly.

const errors = require('./errors.js');
const { isIP } = require('../core/ip.js');
const { invalidArgValue } = require('../../base/errors.js');
const { validateBoolean, validateObject, validateOneOf } = require('../../base/validate.js');

const { keyOf, isValue } = binding('node.http.Writer');

/** In the order of Java's `Strictness`. */
const STRICTNESS = ['strict', 'relaxed', 'insecure'];

/** @param {unknown} name */
const isValidHeaderName = (name) => typeof name === 'string' && keyOf(name) !== undefined;

/** @param {unknown} value @param {{httpValidation?: string}} [options] */
function isValidHeaderValue(value, options = {}) {
  validateObject(options, 'options');
  const { httpValidation = 'strict' } = options;
  validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed']);
  return value !== undefined && typeof value !== 'symbol' && isValue(`${value}`, httpValidation !== 'strict');
}

/** Checks a name, and returns it in lower case. @param {unknown} name @returns {string} */
function checkedKey(name, role = 'Header name') {
  const key = typeof name === 'string' ? keyOf(name) : undefined;
  if (key === undefined) throw errors.invalidToken(role || 'Header name', name);
  return key;
}

/** @param {string} name @param {unknown} value @param {boolean} relaxed */
function checkValue(name, value, relaxed) {
  if (value === undefined) throw errors.missingValue(name);
  if (typeof value !== 'number' && !isValue(`${value}`, relaxed)) throw errors.invalidChar('header content', name);
}

/** @param {unknown} name @param {string} [label] */
function validateHeaderName(name, label) {
  checkedKey(name, label);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  checkValue(name, value, false);
}

/** @param {string} name @returns {string} */
const lowerCase = (name) => keyOf(name) ?? name.toLowerCase();

/** @typedef {{httpValidation?: string, insecureHTTPParser?: boolean}} ValidationOptions */

/** @param {ValidationOptions} options */
function checkValidationOptions({ httpValidation, insecureHTTPParser }) {
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (httpValidation === undefined) return;
  validateOneOf(httpValidation, 'options.httpValidation', STRICTNESS);
  if (insecureHTTPParser !== undefined) {
    const reason = 'cannot be used together with options.insecureHTTPParser';
    throw invalidArgValue('options.httpValidation', httpValidation, reason);
  }
}

/** Zero is strict. @param {ValidationOptions} options */
const strictnessOf = (options) =>
  STRICTNESS.indexOf(options.httpValidation ?? (options.insecureHTTPParser ? 'insecure' : 'strict'));

/** @param {unknown} names @returns {Set<string> | null} */
const uniqueKeysOf = (names) => (Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null);

/** How long a server keeps an idle connection, in milliseconds. @param {string} [keepAlive] its header */
const advertisedIdleTime = (keepAlive = '') => Number(/^timeout=(\d+)/.exec(keepAlive)?.[1] ?? Infinity) * 1000;

/** The name that TLS asks for, never an address. @param {string | undefined} hostHeader @param {string} host */
function tlsNameOf(hostHeader, host) {
  const name = hostHeader ? hostHeader.replace(/^\[(.*)\].*|^([^[][^:]*):.*/, '$1$2') : host;
  return isIP(name) ? '' : name;
}

module.exports = {
  advertisedIdleTime,
  checkValidationOptions,
  checkValue,
  checkedKey,
  isValidHeaderName,
  isValidHeaderValue,
  lowerCase,
  strictnessOf,
  tlsNameOf,
  uniqueKeysOf,
  validateHeaderName,
  validateHeaderValue,
};
