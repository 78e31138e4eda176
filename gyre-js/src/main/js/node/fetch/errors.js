'use strict';
// The errors of Node's fetch, which programs tell apart by code.

/** @param {string} name @param {string} code @param {string} message */
const networkError = (name, code, message) => Object.assign(new Error(message), { name, code: `UND_ERR_${code}` });

/** @param {string} message */
const socketError = (message) => networkError('SocketError', 'SOCKET', message);

/** @param {string} name */
const invalidHeader = (name) => networkError('InvalidArgumentError', 'INVALID_ARG', `invalid ${name} header`);

const lengthMismatch = () =>
  networkError(
    'RequestContentLengthMismatchError',
    'REQ_CONTENT_LENGTH_MISMATCH',
    'Request body length does not match content-length header',
  );

/** @param {{code: string, reason?: string}} fault the parser's */
function parseError({ code, reason }) {
  if (code === 'HPE_HEADER_OVERFLOW') {
    return networkError('HeadersOverflowError', 'HEADERS_OVERFLOW', 'Headers Overflow Error');
  }
  const message = `Response does not match the HTTP/1.1 protocol (${reason})`;
  return Object.assign(new Error(message), { name: 'HTTPParserError', code });
}

module.exports = { invalidHeader, lengthMismatch, networkError, parseError, socketError };
