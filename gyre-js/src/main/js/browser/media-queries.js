'use strict';
// `matchMedia`, for a desktop's screen whose viewport never changes.

const { EventTarget, defineHandlers } = require('../web/event-target.js');
const { INTERNAL, checkInternal, exposeInterface, requireArguments } = require('../web/idl/index.js');
const { VIEWPORT } = require('./viewport.js');

const { width, height } = VIEWPORT;

/** @type {Record<string, number | string>} */
const FEATURES = {
  width,
  height,
  'aspect-ratio': width / height,
  'device-width': width,
  'device-height': height,
  resolution: 1,
  '-webkit-device-pixel-ratio': 1,
  color: 8,
  monochrome: 0,
  grid: 0,
  orientation: 'landscape',
  hover: 'hover',
  'any-hover': 'hover',
  pointer: 'fine',
  'any-pointer': 'fine',
  'color-gamut': 'srgb',
  'display-mode': 'browser',
  'forced-colors': 'none',
  scripting: 'enabled',
  update: 'fast',
  'prefers-color-scheme': 'light',
  'prefers-contrast': 'no-preference',
  'prefers-reduced-motion': 'no-preference',
  'prefers-reduced-transparency': 'no-preference',
};
/** @type {Record<string, number>} */
const UNITS = {
  '': 1,
  px: 1,
  em: 16,
  rem: 16,
  in: 96,
  cm: 96 / 2.54,
  pt: 4 / 3,
  vw: width / 100,
  vh: height / 100,
  dppx: 1,
  x: 1,
  dpi: 1 / 96,
};

/** A feature that is not known is neither true nor false, and stays so under `not`. */
const UNKNOWN = 0.5;

/** @param {string} text */
function toNumber(text) {
  if (Object.hasOwn(FEATURES, text)) return Number(FEATURES[text]);
  const [, number, unit, divisor = 1] = text.match(/^(-?[\d.]+)([a-z]*)(?: \/ ([\d.]+))?$/) ?? [];
  return (Number(number) * UNITS[unit]) / Number(divisor);
}

/** Such as `400px <= width < 50em`. @param {string} text */
function compare(text) {
  const words = text.split(/ ([<>]=?|=) /);
  const results = [];
  for (let at = 1; at < words.length; at += 2) {
    const difference = toNumber(words[at - 1]) - toNumber(words[at + 1]);
    if (Number.isNaN(difference)) return UNKNOWN;
    results.push(words[at].includes('<=>'[Math.sign(difference) + 1]));
  }
  return Number(results.every(Boolean));
}

/** @param {string} text what is between a pair of brackets */
function testFeature(text) {
  if (/[<=>]/.test(text)) return compare(text);
  const [written, wanted] = text.split(': ');
  const name = written.replace(/\b(min|max)-/, '');
  if (!Object.hasOwn(FEATURES, name)) return UNKNOWN;
  const value = FEATURES[name];
  if (wanted === undefined) return Number(![0, 'none', 'no-preference'].includes(value));
  if (typeof value === 'string') return Number(value === wanted);
  return compare(`${name} ${name === written ? '=' : written.includes('min-') ? '>=' : '<='} ${wanted}`);
}

/** @param {string} text with no brackets: `#` and a number stand for each pair that has been tested
 * @returns {number} */
function combine(text) {
  if (text.startsWith('not ')) return 1 - combine(text.slice('not '.length));
  if (text.includes(' or ')) return Math.max(...text.split(' or ').map(combine));
  if (text.includes(' and ')) return Math.min(...text.split(' and ').map(combine));
  if (text.startsWith('#')) return Number(text.slice(1));
  return /^(only )?[a-z-]+$/.test(text) ? Number(/^(only )?(all|screen)$/.test(text)) : NaN;
}

/** 1 if it matches, and NaN if it is no query. @param {string} query @returns {number} */
function evaluate(query) {
  const simpler = query.replace(
    /\(([^()]*)\)/g,
    (_, inner) => `#${inner.includes('#') ? combine(inner) : testFeature(inner)}`,
  );
  return simpler === query ? combine(query) : evaluate(simpler);
}

/** @param {string} query */
const normalize = (query) =>
  query
    .toLowerCase()
    .replace(/[<>]=?|[=/]/g, ' $& ')
    .replace(/\s*:/g, ': ')
    .replace(/\s+/g, ' ')
    .replace(/(?<=^|\() | (?=\)|$)/g, '');

class MediaQueryList extends EventTarget {
  #queries;

  /** @param {symbol} key @param {string} text */
  constructor(key, text) {
    checkInternal(key);
    super();
    const queries = text.trim() ? text.split(',').map(normalize) : [];
    this.#queries = queries.map((query) => (Number.isNaN(evaluate(query)) ? 'not all' : query));
  }

  get media() {
    return this.#queries.join(', ');
  }
  get matches() {
    return this.#queries.length === 0 || this.#queries.some((query) => evaluate(query) === 1);
  }
  addListener(/** @type {any} */ listener) {
    this.addEventListener('change', listener);
  }
  removeListener(/** @type {any} */ listener) {
    this.removeEventListener('change', listener);
  }
}
exposeInterface(MediaQueryList);
defineHandlers(MediaQueryList.prototype, 'change');

/** @param {unknown} query */
function matchMedia(query) {
  requireArguments(arguments.length, 1, 'matchMedia');
  return new MediaQueryList(INTERNAL, `${query}`);
}

const screen = { width, height, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24 };

module.exports = { MediaQueryList, matchMedia, screen };
