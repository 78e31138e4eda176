'use strict';
// The texts in which a report shows an error.

const { inspect } = require('../../base/inspect/index.js');
const { isError } = require('../assert/assertion-error.js');
const { hintFor } = require('../core/hints.js');

/** @typedef {{type: string, cause: any}} Failure its type is Node's `failureType` */

const MAX_YAML_DEPTH = 12;

/** @param {any} cause @returns {string} */
const messageOf = (cause) => (isError(cause) ? `${cause.message}` : typeof cause === 'string' ? cause : inspect(cause));

/** The runner's own frames tell a reader nothing. @param {string} text */
const withoutRunner = (text) =>
  text.replace(/\n +at [^\n]*node:(?:internal\/test\/|test:)[^\n]*?( \{)?(?=\n|$)/g, '$1');

/** @param {string} key @param {any} value @param {object[]} [within] @returns {string[]} */
function yamlOf(key, value, within = []) {
  /** @param {string} line */
  const indent = (line) => `  ${line}`;
  if (value === undefined) return [];
  if (value === null) return [`${key}: ~`];
  if (typeof value === 'string' && value.includes('\n')) return [`${key}: |-`, ...value.split('\n').map(indent)];
  if (typeof value !== 'object') return [`${key}: ${inspect(value, { maxStringLength: null })}`];
  if (within.includes(value)) return [`${key}: <Circular>`];
  if (within.length === MAX_YAML_DEPTH || isError(value)) return yamlOf(key, inspect(value, { depth: 0 }));
  const fields = Object.entries(value).flatMap(([name, item]) =>
    yamlOf(/^[\w$]+$/.test(name) ? name : JSON.stringify(name), item, [...within, value]),
  );
  return [`${key}:`, ...fields.map(indent)];
}

/** @param {any} cause */
function fieldsOf(cause) {
  const error = isError(cause) ? cause : {};
  const lines = [...yamlOf('error', messageOf(cause)), ...yamlOf('code', error.code ?? 'ERR_TEST_FAILURE')];
  if (error.name !== 'Error') lines.push(...yamlOf('name', error.name));
  if ('expected' in error && 'actual' in error) {
    for (const key of ['expected', 'actual', 'operator']) lines.push(...yamlOf(key, error[key]));
  }
  const frames = withoutRunner(`${error.stack}`).match(/(?<=^ +at ).*/gm);
  if (frames) lines.push('stack: |-', ...frames.map((frame) => `  ${frame}`));
  return lines.join('\n');
}

/** Its type, its message, its text for the console, and its YAML. @param {Failure} failure @returns {string[]} */
function describeFailure({ type, cause }) {
  try {
    return [type, messageOf(cause), withoutRunner(inspect(cause)) + hintFor(cause).trimEnd(), fieldsOf(cause)];
  } catch {
    return describeFailure({ type, cause: 'An error was thrown, and reading it threw another.' });
  }
}

/** @param {any} error @returns {string} */
const summarize = (error) => (isError(error) ? `${error.name}: ${error.message}` : inspect(error));

module.exports = { describeFailure, summarize };
