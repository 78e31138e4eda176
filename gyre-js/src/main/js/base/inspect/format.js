'use strict';

const { inspect, isBuiltinName } = require('./index.js');
const { numberText } = require('./text.js');

const { kindOf, proxyParts } = binding('web.runtime.Inspect');

/**
 * Whether a script, and not the language, says how this object becomes a string.
 *
 * @param {any} value
 * @returns {boolean}
 */
function convertsItself(value) {
  if (kindOf(value) === 'Proxy') {
    const [target] = proxyParts(value);
    return target !== null && convertsItself(target);
  }
  const keys = ['toString', Symbol.toPrimitive].filter((key) => typeof value[key] === 'function');
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    if (!keys.some((key) => Object.hasOwn(owner, key))) continue;
    const constructor = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    return owner === value || typeof constructor !== 'function' || !isBuiltinName(constructor.name);
  }
  return false;
}

/** @param {unknown} value */
function json(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
    throw error;
  }
}

/** @param {string} letter @param {any} value @param {any} options */
function convert(letter, value, options) {
  /** @param {number | bigint} number */
  const digits = (number) => numberText(number, options?.numericSeparator ?? inspect.defaultOptions.numericSeparator);
  switch (letter) {
    case 's':
      if (typeof value === 'number' || typeof value === 'bigint') return digits(value);
      if (typeof value !== 'object' || value === null || convertsItself(value)) return String(value);
      return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
    case 'd':
    case 'i':
      if (typeof value === 'symbol') return 'NaN';
      return digits(typeof value === 'bigint' ? value : letter === 'd' ? Number(value) : Number.parseInt(value));
    case 'f':
      return typeof value === 'symbol' ? 'NaN' : digits(Number.parseFloat(value));
    case 'j':
      return json(value);
    case 'o':
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    case 'O':
      return inspect(value, options);
    default:
      return '';
  }
}

/** @param {object | undefined} options @param {unknown[]} args */
function formatAll(options, args) {
  const template = args[0];
  let text = '';
  let next = 0;
  if (typeof template === 'string') {
    if (args.length === 1) return template;
    next = 1;
    let from = 0;
    for (let at = template.indexOf('%'); at >= 0 && at + 1 < template.length; at = template.indexOf('%', at + 2)) {
      const letter = template[at + 1];
      if (letter !== '%' && (next === args.length || !'sdifjoOc'.includes(letter))) continue;
      text += template.slice(from, at) + (letter === '%' ? '%' : convert(letter, args[next++], options));
      from = at + 2;
    }
    text += template.slice(from);
  }
  for (; next < args.length; next++) {
    const value = args[next];
    text += `${next === 0 ? '' : ' '}${typeof value === 'string' ? value : inspect(value, options)}`;
  }
  return text;
}

/** @param {unknown[]} args @returns {string} */
function format(...args) {
  return formatAll(undefined, args);
}

/** @param {object} options @param {unknown[]} args @returns {string} */
function formatWithOptions(options, ...args) {
  return formatAll(options, args);
}

module.exports = { format, formatWithOptions };
