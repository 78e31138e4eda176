'use strict';
// Which declarations apply to an element: defaults, then style sheets by specificity, then its own.

const { changes } = require('./collections.js');
const { findAttribute } = require('./node-members.js');
const { IMPORTANT, parseDeclarations } = require('./style.js');
const tree = require('./tree.js');

/** @typedef {import('./sheets.js').Rule} Rule @typedef {import('./tree.js').NodeState} NodeState */

const UNRENDERED = new Set(
  'head script style link meta title template noscript base area datalist noembed noframes param rp'.split(' '),
);
const SIDES = ['top', 'right', 'bottom', 'left'];
const WORDS = /(?:[^\s(]|\([^)]*\))+/g;
/** Those that a shorthand may set. */
const FOR_A_SIDE = /(?:^|-)(?:top|right|bottom|left)(?:-|$)/;

/** Each tree's rules by a property that they set, or all by '', until something changes. */
const known = { at: -1, /** @type {Map<NodeState, Map<string, Rule[]>>} */ rules: new Map() };

/** Weakest first. @param {NodeState} scope @param {string} property @returns {Rule[]} */
function rulesIn(scope, property) {
  if (known.at !== changes.count) known.rules.clear();
  known.at = changes.count;
  let byProperty = known.rules.get(scope);
  if (byProperty === undefined) known.rules.set(scope, (byProperty = new Map()));
  let rules = byProperty.get(property);
  if (rules !== undefined) return rules;
  if (property === '') rules = require('./sheets.js').rulesOf(scope.owner);
  else if (FOR_A_SIDE.test(property)) rules = rulesIn(scope, '');
  else rules = rulesIn(scope, '').filter(({ declarations }) => declarations.has(property));
  byProperty.set(property, rules);
  return rules;
}

/**
 * The declarations that reach an element, weakest first: a rule from an outer tree beats one from an inner tree.
 *
 * @param {NodeState} element
 * @param {string} property
 */
function declarationsFor(element, property) {
  const { scope, shadow } = element;
  /** @type {Map<string, string>[]} */
  const found = [];
  /** @param {NodeState | null} within @param {(rule: Rule) => unknown} applies */
  function gather(within, applies) {
    const rules = within === null ? [] : rulesIn(within, property);
    for (let at = 0; at < rules.length; at++) if (applies(rules[at])) found.push(rules[at].declarations);
  }
  /** @param {NodeState} through @param {string} name */
  const gatherThrough = (through, name) =>
    gather(
      through.scope,
      ({ test, pseudo }) => pseudo?.name === name && pseudo.test(element, null) && test(through, null),
    );
  if (shadow) gather(shadow, ({ isHost, pseudo, test }) => isHost && !pseudo && test(element, null));
  const slot = tree.followers.slots?.slotOf(element);
  if (slot) gatherThrough(slot, 'slotted');
  gather(scope, ({ isHost, pseudo, test }) => !isHost && !pseudo && test(element, null));
  if (scope?.host) gatherThrough(scope.host, 'part');
  const inline = findAttribute(element, 'style');
  if (inline) found.push(parseDeclarations(inline.value));
  return found;
}

/** @param {NodeState} element */
function isHiddenByDefault(element) {
  const { localName } = element.data;
  if (localName === 'dialog' && !findAttribute(element, 'open')) return true;
  if (localName === 'input' && findAttribute(element, 'type')?.value.toLowerCase() === 'hidden') return true;
  return UNRENDERED.has(localName) || findAttribute(element, 'hidden') !== undefined;
}

/**
 * Sets a property, and the sides that it stands for.
 *
 * @param {Map<string, string>} style
 * @param {string} name
 * @param {string} value
 */
function apply(style, name, value) {
  style.set(name, value);
  const [, side] = name.match(/^border(?:-(top|right|bottom|left))?$/) ?? [name, null];
  if (side !== null) {
    const width = value.match(WORDS)?.find((word) => /^[\d.]/.test(word)) ?? '0';
    for (const each of side ? [side] : SIDES) style.set(`border-${each}-width`, width);
  } else if (['margin', 'padding', 'border-width', 'inset'].includes(name)) {
    const [top, right = top, bottom = top, left = right] = value.match(WORDS) ?? ['0'];
    const pattern = name === 'inset' ? '*' : name === 'border-width' ? 'border-*-width' : `${name}-*`;
    [top, right, bottom, left].forEach((each, index) => style.set(pattern.replace('*', SIDES[index]), each));
  }
}

/** Given a property, only that one is sure to be right. @param {NodeState} element */
function styleOf(element, property = '') {
  /** @type {Map<string, string>} */
  const style = new Map();
  if (isHiddenByDefault(element)) style.set('display', 'none');
  if (element.data.localName === 'body' && (property === '' || property.startsWith('margin')))
    apply(style, 'margin', '8px');
  const matching = declarationsFor(element, property);
  if (matching.length === 0) return style;
  const all = matching.flatMap((declarations) => [...declarations]);
  for (const [name, value] of all) if (!IMPORTANT.test(value)) apply(style, name, value);
  for (const [name, value] of all) if (IMPORTANT.test(value)) apply(style, name, value.replace(IMPORTANT, ''));
  return style;
}

module.exports = { SIDES, styleOf };
