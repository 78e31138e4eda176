'use strict';
// Compiles CSS selectors into tests of elements' private states, which are all of one class and so quick to read.

const { exception } = require('../../web/idl/index.js');
const { hasToken, tokensOf } = require('./collections.js');
const { findFolded, hasClass } = require('./node-members.js');
const tree = require('./tree.js');

/** @typedef {import('./tree.js').NodeState} NodeState */
/** @typedef {(element: NodeState, scope: NodeState | null) => boolean} Test */
/** @typedef {{test: Test, specificity: number, isHost?: boolean, pseudo?: {name: string, test: Test}}} Selector
 *   With `::slotted()` or `::part()`, `test` is for the slot or the host, and `pseudo` for the styled element. */

const { ELEMENT } = tree.TYPES;
const NAME = String.raw`(?:[\w\u0080-\uffff-]|\\[\da-fA-F]{1,6} ?|\\.)+`;
const sticky = (/** @type {string} */ source) => new RegExp(source, 'y');
const TYPE = sticky(String.raw`\*|(?!\d)${NAME}`);
const ID_OR_CLASS = sticky(String.raw`([#.])(?!\d)(${NAME})`);
const ATTRIBUTE = sticky(
  String.raw`\[\s*(${NAME})\s*(?:([~|^$*]?)=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(${NAME}))\s*([is])?\s*)?\]`,
);
const PSEUDO = /(::?)([\w-]+)(\(\s*)?/y;
const COMBINATOR = /\s*([>+~])\s*|\s+(?=[^\s,)])/y;
const STEP = /(?:(odd)|(even)|([+-]?\d*)n\s*(?:([+-])\s*(\d+))?|([+-]?\d+))/iy;
const WEIGHT = { id: 1e6, class: 1e3, type: 1 };
const MAX_CACHED = 500;

/** @param {string} text */
const unescapeCss = (text) =>
  text.includes('\\')
    ? text.replace(
        /\\(?:([\da-f]{1,6}) ?|(.))/gi,
        (match, hex, character) => character ?? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)),
      )
    : text;

/** @type {Record<string, (actual: string, wanted: string) => boolean>} */
const OPERATORS = {
  '': (actual, wanted) => actual === wanted,
  '~': (actual, wanted) => hasToken(actual, wanted),
  '|': (actual, wanted) => actual === wanted || actual.startsWith(`${wanted}-`),
  '^': (actual, wanted) => wanted !== '' && actual.startsWith(wanted),
  $: (actual, wanted) => wanted !== '' && actual.endsWith(wanted),
  '*': (actual, wanted) => wanted !== '' && actual.includes(wanted),
};

/** @param {NodeState} element */
const parentElement = ({ parent }) => (parent !== null && parent.nodeType === ELEMENT ? parent : null);

/** @param {NodeState} element */
function previousElement(element) {
  let at = element.previous;
  while (at !== null && at.nodeType !== ELEMENT) at = at.previous;
  return at;
}

/** @param {NodeState} element */
function nextElement(element) {
  let at = element.next;
  while (at !== null && at.nodeType !== ELEMENT) at = at.next;
  return at;
}

/**
 * An element's place among its siblings, from 1.
 *
 * @param {NodeState} element
 * @param {boolean} fromEnd
 * @param {boolean} ofType
 */
function position(element, fromEnd, ofType) {
  const step = fromEnd ? nextElement : previousElement;
  const { localName } = element.data;
  let count = 1;
  for (let at = step(element); at !== null; at = step(at)) if (!ofType || at.data.localName === localName) count++;
  return count;
}

/** @type {Test} */
const never = () => false;
/** @type {Test} */
const always = () => true;

/** @param {NodeState} element @param {(focused: NodeState, element: NodeState) => boolean} test */
const focusIs = (element, test) => tree.page.focused !== null && test(tree.stateOf(tree.page.focused), element);

/** A host has the focus that is in its shadow tree. @type {Test} */
const hasFocus = (element) => focusIs(element, (focused, state) => tree.retarget(focused, state) === state);

/** @type {Test} */
const isLink = ({ owner }) => ['a', 'area'].includes(owner.localName) && owner.hasAttribute('href');

/** @param {any} element @returns {boolean | undefined} undefined if it is not validated */
function isValid(element) {
  if (element.localName === 'form' || element.localName === 'fieldset') {
    return tree.findElements(element, (each) => isValid(each) === false, 1).length === 0;
  }
  const custom = tree.stateOf(element).extras?.formPart;
  if (custom) return disabling().isActuallyDisabled(element) ? undefined : (custom.validity?.valid ?? true);
  return element.willValidate ? element.validity.valid : undefined;
}

/** @type {Test} */
const isEditable = ({ owner }) =>
  ['input', 'textarea'].includes(owner.localName) ? !owner.readOnly && !owner.disabled : !!owner.isContentEditable;

const disabling = () => require('./disabled.js');

/** @type {Record<string, Test>} */
const STATES = {
  root: ({ parent }) => parent?.nodeType === tree.TYPES.DOCUMENT,
  scope: (element, scope) => (scope?.nodeType === tree.TYPES.DOCUMENT ? element.parent : element) === scope,
  empty: ({ owner }) => !owner.firstElementChild && owner.textContent === '',
  checked: ({ owner }) => !!(owner.checked ?? owner.selected),
  disabled: ({ owner }) => disabling().isActuallyDisabled(owner),
  enabled: ({ owner }) => disabling().canBeDisabled(owner) && !disabling().isActuallyDisabled(owner),
  required: ({ owner }) => owner.required === true,
  optional: ({ owner }) => owner.required === false,
  valid: ({ owner }) => isValid(owner) === true,
  invalid: ({ owner }) => isValid(owner) === false,
  indeterminate: ({ owner }) => owner.indeterminate === true,
  'read-write': isEditable,
  'read-only': (element) => !isEditable(element, null),
  'placeholder-shown': ({ owner }) => owner.hasAttribute('placeholder') && owner.value === '',
  open: ({ owner }) => ['details', 'dialog'].includes(owner.localName) && owner.hasAttribute('open'),
  target: ({ owner }) => owner.id !== '' && owner.getRootNode().location?.hash === `#${owner.id}`,
  modal: ({ extras }) => !!extras?.isModal,
  defined: (element) => require('./custom-elements.js').isDefined(element),
  link: isLink,
  'any-link': isLink,
  focus: hasFocus,
  'focus-visible': ({ owner }) => tree.page.focused === owner,
  'focus-within': (element) => focusIs(element, (focused, state) => tree.encloses(state, focused)),
  'first-child': (element) => !previousElement(element),
  'last-child': (element) => !nextElement(element),
  'only-child': (element) => !previousElement(element) && !nextElement(element),
  'first-of-type': (element) => position(element, false, true) === 1,
  'last-of-type': (element) => position(element, true, true) === 1,
  'only-of-type': (element) => position(element, false, true) + position(element, true, true) === 2,
  // No pointer rests on the page, and it has no history.
  hover: never,
  active: never,
  visited: never,
};

/**
 * @param {Selector} left
 * @param {string | undefined} combinator
 * @returns {Test} whether `left` stands so to an element
 */
function related(left, combinator) {
  const step = combinator === '+' || combinator === '~' ? previousElement : parentElement;
  const isAdjacent = combinator === '>' || combinator === '+';
  const { test } = left;
  if (left.isHost) {
    return ({ parent, scope: root }, scope) =>
      step === parentElement && !!root?.host && (!isAdjacent || parent === root) && test(root.host, scope);
  }
  return (element, scope) => {
    for (let at = step(element); at !== null; at = isAdjacent ? null : step(at)) if (test(at, scope)) return true;
    return false;
  };
}

/** `:host` and pseudo-elements match nothing in the tree that is searched. @param {Selector} selector */
const plainTest = (selector) => (selector.isHost || selector.pseudo ? never : selector.test);

/** @param {Selector[]} list @returns {Test} */
function anyOf(list) {
  const tests = list.map(plainTest);
  if (tests.length === 1) return tests[0];
  return (element, scope) => {
    for (let index = 0; index < tests.length; index++) if (tests[index](element, scope)) return true;
    return false;
  };
}

/** @param {Test} one @param {Test} other @returns {Test} */
const both = (one, other) => (element, scope) => one(element, scope) && other(element, scope);

class Parser {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {RegExp} pattern */
  take(pattern) {
    if (this.at === this.text.length) return null;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** @returns {never} */
  fail() {
    throw exception(`'${this.text}' is not a valid selector, or not one that Gyre supports.`, 'SyntaxError');
  }

  /** @param {boolean} [isRelative] as in `:has(> a)` @returns {Selector[]} */
  list(isRelative) {
    const list = [];
    do list.push(this.complex(isRelative));
    while (this.take(/\s*,\s*/y));
    return list;
  }

  /** @param {boolean} [isRelative] @returns {Selector} */
  complex(isRelative) {
    let selector = isRelative ? { test: STATES.scope, specificity: 0 } : this.compound();
    /** @type {string[] | null} */
    let joint = this.take(COMBINATOR) ?? (isRelative ? [] : null);
    for (; joint; joint = this.take(COMBINATOR)) {
      const left = related(selector, joint[1]);
      const { test, specificity, isHost, pseudo } = this.compound();
      selector = { test: isHost ? never : both(test, left), specificity: specificity + selector.specificity, pseudo };
    }
    return selector;
  }

  /** @returns {Selector} */
  compound() {
    const type = this.take(TYPE)?.[0];
    const parts = type === undefined ? [] : [typeSelector(type)];
    for (let part = this.simple(); part; part = this.simple()) parts.push(part);
    if (parts.length <= 1) return parts[0] ?? this.fail();
    return {
      test: parts.map(({ test }) => test).reduce(both),
      specificity: parts.reduce((sum, part) => sum + part.specificity, 0),
      isHost: parts[0].isHost,
      pseudo: parts.at(-1)?.pseudo,
    };
  }

  /** @returns {Selector | null} */
  simple() {
    const mark = this.text[this.at];
    const named = (mark === '#' || mark === '.') && this.take(ID_OR_CLASS);
    if (named) {
      const name = unescapeCss(named[2]);
      return named[1] === '#'
        ? { test: (element) => element.keys?.id === name, specificity: WEIGHT.id }
        : { test: (element) => hasClass(element, name), specificity: WEIGHT.class };
    }
    const attribute = mark === '[' && this.take(ATTRIBUTE);
    if (attribute) return { test: attributeTest(attribute), specificity: WEIGHT.class };
    const pseudo = mark === ':' && this.take(PSEUDO);
    if (!pseudo) return null;
    const { 1: colons, 2: name, 3: opens } = pseudo;
    if (!opens) {
      if (colons === '::' || name === 'before' || name === 'after') return { test: never, specificity: WEIGHT.type };
      if (name === 'host') return { test: always, specificity: WEIGHT.class, isHost: true };
      return Object.hasOwn(STATES, name) ? { test: STATES[name], specificity: WEIGHT.class } : this.fail();
    }
    const selector = colons === '::' ? this.pseudoElement(name) : this.functional(name);
    return this.take(/\s*\)/y) ? selector : this.fail();
  }

  /** @param {string} name @returns {Selector} */
  pseudoElement(name) {
    if (name === 'slotted') {
      const { test, specificity } = this.compound();
      return { test: always, specificity: specificity + WEIGHT.type, pseudo: { name, test } };
    }
    const parts = name === 'part' ? tokensOf(this.take(/[^)]+/y)?.[0] ?? this.fail()) : this.fail();
    /** @type {Test} */
    const test = (element) => parts.every((part) => hasToken(findFolded(element, 'part')?.value ?? '', part));
    return { test: always, specificity: WEIGHT.type, pseudo: { name, test } };
  }

  /** @param {string} name @returns {Selector} */
  functional(name) {
    if (name === 'host') {
      const { test, specificity } = this.compound();
      return { test, specificity: specificity + WEIGHT.class, isHost: true };
    }
    if (name !== 'state') return name.startsWith('nth-') ? this.nth(name) : this.logical(name);
    const state = unescapeCss(this.take(TYPE)?.[0] ?? this.fail());
    return { test: ({ data }) => !!data.custom?.internals?.states.has(state), specificity: WEIGHT.class };
  }

  /** @param {string} name @returns {Selector} */
  nth(name) {
    const [, fromEnd, kind] = name.match(/^nth-(last-)?(child|of-type)$/) ?? this.fail();
    const [, odd, even, factor, sign, added, only] = this.take(STEP) ?? this.fail();
    const step = odd || even ? 2 : only ? 0 : Number(/\d/.test(factor) ? factor : `${factor}1`);
    const first = odd ? 1 : Number(only ?? (added ? sign + added : 0));
    /** @type {Test} */
    const test = (element) => {
      const distance = position(element, !!fromEnd, kind === 'of-type') - first;
      return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
    };
    return { test, specificity: WEIGHT.class };
  }

  /** @param {string} name @returns {Selector} */
  logical(name) {
    if (!['not', 'is', 'where', 'has'].includes(name)) this.fail();
    const list = this.list(name === 'has');
    const inner = anyOf(list);
    const specificity = name === 'where' ? 0 : Math.max(...list.map((each) => each.specificity));
    if (name === 'not') return { test: (element, scope) => !inner(element, scope), specificity };
    if (name !== 'has') return { test: inner, specificity };
    /** @type {Test} */
    const test = (element) => tree.selectElements(element.parent ?? element, inner, element, 1).length > 0;
    return { test, specificity };
  }
}

/** @param {string} type @returns {Selector} */
function typeSelector(type) {
  if (type === '*') return { test: always, specificity: 0 };
  const name = unescapeCss(type);
  const lower = name.toLowerCase();
  return { test: ({ data }) => data.localName === lower || data.localName === name, specificity: WEIGHT.type };
}

/** @param {string[]} match @returns {Test} */
function attributeTest({ 1: name, 2: operator, 3: double, 4: single, 5: bare, 6: flag }) {
  const key = unescapeCss(name);
  if (operator === undefined) return (element) => findFolded(element, key) !== undefined;
  const fold = (/** @type {string} */ text) => (flag === 'i' ? text.toLowerCase() : text);
  const wanted = fold(unescapeCss(double ?? single ?? bare));
  const agrees = OPERATORS[operator];
  return (element) => {
    const attribute = findFolded(element, key);
    return attribute !== undefined && agrees(fold(attribute.value), wanted);
  };
}

/** @param {string} text */
function parse(text) {
  const parser = new Parser(text.trim());
  const list = parser.list();
  return parser.at === parser.text.length ? list : parser.fail();
}

/** @type {Map<string, Test>} */
const compiled = new Map();

/** @param {string} text */
function compile(text) {
  const known = compiled.get(text);
  if (known !== undefined) return known;
  const test = anyOf(parse(text));
  if (compiled.size >= MAX_CACHED) compiled.clear();
  compiled.set(text, test);
  return test;
}

module.exports = { compile, parse };
