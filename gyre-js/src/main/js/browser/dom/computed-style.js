'use strict';
// What `getComputedStyle` gives: the declared value, or else the parent's or the default. Only a size needs layout.

const { findStateOfTarget } = require('../../web/event-target.js');
const { exception } = require('../../web/idl/index.js');
const { styleOf } = require('./cascade.js');
const { styleOver } = require('./style.js');
const tree = require('./tree.js');

/** @typedef {import('./tree.js').NodeState} NodeState */

const { ELEMENT } = tree.TYPES;
const INITIAL = new Map(
  Object.entries({
    display: 'inline',
    float: 'none',
    opacity: '1',
    'pointer-events': 'auto',
    position: 'static',
    transform: 'none',
    visibility: 'visible',
  }),
);
const INHERITED =
  /^(?:--|font|list-style|(?:color|cursor|direction|letter-spacing|line-height|pointer-events|text-(?:align|indent|shadow|transform)|visibility|white-space|word-(?:break|spacing))$)/;
/** The tags that are not inline, by their `display`. */
const TAGS = {
  block:
    'address article aside blockquote body center dd details dialog dir div dl dt fieldset figcaption figure footer ' +
    'form h1 h2 h3 h4 h5 h6 header hgroup hr html legend listing main menu nav ol optgroup option p pre search ' +
    'section summary ul xmp',
  contents: 'slot',
  'inline-block': 'button input marquee meter progress select textarea',
  'list-item': 'li',
  ruby: 'ruby',
  table: 'table',
  'table-caption': 'caption',
  'table-cell': 'td th',
  'table-column': 'col',
  'table-column-group': 'colgroup',
  'table-footer-group': 'tfoot',
  'table-header-group': 'thead',
  'table-row': 'tr',
  'table-row-group': 'tbody',
};
/** @type {Map<string, string>} */
const DISPLAYS = new Map();
for (const [display, tags] of Object.entries(TAGS)) tags.split(' ').forEach((tag) => DISPLAYS.set(tag, display));

/** The element that it is drawn in. @param {NodeState} element */
function parentOf(element) {
  const parent = tree.followers.slots?.slotOf(element) ?? element.parent;
  return parent === null || parent.nodeType === ELEMENT ? parent : parent.host;
}

/** @param {NodeState} element @param {string} name */
function cascadedValue(element, name) {
  const isInherited = INHERITED.test(name);
  for (let at = /** @type {NodeState | null} */ (element); at !== null; at = parentOf(at)) {
    let value = styleOf(at, name).get(name);
    if (name === 'display' && (value === undefined || value === 'revert')) value = DISPLAYS.get(at.data.localName);
    if (value === undefined || value === 'unset' || value === 'revert') value = isInherited ? 'inherit' : 'initial';
    if (value === 'initial') break;
    if (value !== 'inherit') return value;
  }
  return INITIAL.get(name);
}

/** Whether it is out of the flow, or an item of a flex box or a grid. @param {NodeState} element */
function mustBeBlock(element) {
  const position = cascadedValue(element, 'position');
  if (position === 'absolute' || position === 'fixed' || cascadedValue(element, 'float') !== 'none') return true;
  let parent = parentOf(element);
  while (parent !== null && cascadedValue(parent, 'display') === 'contents') parent = parentOf(parent);
  return parent === null || /(?:flex|grid)$/.test(cascadedValue(parent, 'display') ?? '');
}

/** @param {NodeState} element */
function displayOf(element) {
  const display = cascadedValue(element, 'display') ?? '';
  if (!(display.startsWith('inline') || display.startsWith('table-')) || !mustBeBlock(element)) return display;
  return display.startsWith('inline-') ? display.slice('inline-'.length) : 'block';
}

/** @param {NodeState} element @param {'width' | 'height'} axis */
function sizeOf(element, axis) {
  const layout = require('./layout.js');
  const box = layout.boxOf(element.owner);
  if (!box) return cascadedValue(element, axis) ?? 'auto';
  return `${(cascadedValue(element, 'box-sizing') === 'border-box' ? box : layout.contentRect(box))[axis]}px`;
}

/** @param {NodeState} element @param {string} name */
function valueOf(element, name) {
  if (!element.isConnected) return undefined;
  if (name === 'width' || name === 'height') return sizeOf(element, name);
  return name === 'display' ? displayOf(element) : cascadedValue(element, name);
}

/** @param {NodeState} element */
function allValuesOf(element) {
  const names = [...INITIAL.keys(), 'width', 'height', ...styleOf(element).keys()];
  for (let at = parentOf(element); at !== null; at = parentOf(at)) {
    names.push(...[...styleOf(at).keys()].filter((name) => INHERITED.test(name)));
  }
  return new Map(element.isConnected ? names.map((name) => [name, valueOf(element, name) ?? '']) : []);
}

function refuseWrite() {
  throw exception('A computed style is read-only.', 'NoModificationAllowedError');
}

/** @param {unknown} element */
function getComputedStyle(element) {
  const state = /** @type {NodeState | undefined} */ (findStateOfTarget(element));
  if (state?.nodeType !== ELEMENT) throw new TypeError('getComputedStyle: expected an Element.');
  return styleOver(
    () => allValuesOf(state),
    refuseWrite,
    (name) => valueOf(state, name),
  );
}

module.exports = { getComputedStyle };
