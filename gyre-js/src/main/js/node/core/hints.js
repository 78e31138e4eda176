'use strict';
// What to do next about an error that ended a program. It is only printed, so the error keeps Node's code and message.

const RUN_AS_PAGE = 'Put --browser before the file, as in "gyre run --browser FILE" or "gyre test --browser".';
const JSX = `Gyre reads JSX only in the .jsx and .tsx files of a page. ${RUN_AS_PAGE} For a server, compile it first.`;
const NO_ADD_ONS =
  'Gyre cannot load native add-ons. Use a JavaScript or WebAssembly build of the package, or run this program on Node.';

/** Each is tried on the error's code and message, then its file, on a line of its own. @type {[RegExp, string][]} */
const HINTS = [
  [
    /^ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX /,
    'Put --experimental-transform-types before the file, to compile such syntax.',
  ],
  [/^SyntaxError .*\n.*\.html?$/, `This file is a page. ${RUN_AS_PAGE}`],
  [/^SyntaxError .*\n.*\.[jt]sx$|^SyntaxError Unexpected token '<'\n|^ERR_UNKNOWN_FILE_EXTENSION .*"\.[jt]sx"/, JSX],
  [/^SyntaxError Missing initializer in const .*\n.*js$/, 'If this is TypeScript, end the name of the file in .ts.'],
  [
    /^ReferenceError (document|window|location|requestAnimationFrame|customElements|HTMLElement) is not defined/,
    `Only a page has $1. ${RUN_AS_PAGE}`,
  ],
  [
    /^ReferenceError (test|it|describe|beforeEach|afterEach) is not defined/,
    "Import $1 from 'node:test'. For mocha or Jest, run the runner itself: see docs/running-tests.md.",
  ],
  [/^\S+ Could not locate the bindings file|^\S+ No native build was found/, NO_ADD_ONS],
  [/^(?:ERR_)?MODULE_NOT_FOUND Cannot find module '.*\.node'|^ERR_UNKNOWN_FILE_EXTENSION .*"\.node"/, NO_ADD_ONS],
  [
    /^(?:ERR_)?MODULE_NOT_FOUND Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)['/]/,
    'If the package is not installed, run "npm install $1" in the folder of your project.',
  ],
  [
    /^ERR_MODULE_NOT_FOUND Cannot find module '[^']*\/[^'/.]+'|^ERR_UNSUPPORTED_DIR_IMPORT /,
    "An import needs the file's whole name, such as ./util.js or ./lib/index.js.",
  ],
  [
    /^MODULE_NOT_FOUND Cannot find module '\/.*'\n(?!Require stack)/,
    'Check the path of the file. A folder runs only if it has an index.js, or a package.json with "main".',
  ],
  [/^\S+ Gyre does not support http2\./, 'Use node:http or node:https, behind a proxy if clients need HTTP/2.'],
  [/^\S+ Gyre does not support cluster\./, 'To serve a port on every core, use "gyre run --loops 0 FILE".'],
  [/^\S+ Gyre does not support dgram\./, 'Gyre has no UDP. Use TCP, with node:net, or run this program on Node.'],
  [
    /^(?:ERR_UNKNOWN_BUILTIN_MODULE|ERR_FEATURE_UNAVAILABLE_ON_PLATFORM) /,
    'docs/compatibility.md lists what Gyre has of each of the modules of Node.',
  ],
];

/** @param {string} hint */
const asLines = (hint) => `\nHint: ${hint}\n`;

/** A package may catch the refusal, and then fail in words of its own. @param {string} file */
function addOnHint(file) {
  const forJest = /\bunrs\b/.test(file)
    ? ' Jest 30 needs this one, and Jest 29 does not: "npm install -D jest@29".'
    : '';
  return asLines(`The program tried to load ${file}, which may be why it failed.\n${NO_ADD_ONS}${forJest}`);
}

/** Empty if there is none. @param {any} error @param {string} [file] where it was thrown */
function hintFor(error, file = '') {
  let subject;
  try {
    subject = `${error.code ?? error.name} ${error.message}\n${file}`;
  } catch {
    return '';
  }
  for (const [pattern, hint] of HINTS) {
    const found = pattern.exec(subject);
    if (found) return asLines(hint.replace('$1', found[1]));
  }
  return '';
}

module.exports = { addOnHint, hintFor };
