'use strict';
// Style sheets: those of `style` and `link` elements, and those that a script makes and a tree adopts.

const { INTERNAL, checkInternal, exception, tagAll } = require('../../web/idl/index.js');
const { changes } = require('./collections.js');
const { parseDeclarations, styleOver, textOf } = require('./style.js');
const tree = require('./tree.js');

/** @typedef {import('./selectors.js').Selector & {declarations: Map<string, string>}} Rule */

function noteSheetChange() {
  changes.count++;
  tree.invalidateLayout();
}

/** The top-level rules, each as its prelude and its block. @param {string} text */
function splitRules(text) {
  /** @type {CSSRule[]} */
  const rules = [];
  const source = text.replace(/\/\*[^]*?\*\//g, '');
  let [depth, start, open] = [0, 0, 0];
  for (const { 0: mark, index } of source.matchAll(/"[^"]*"|'[^']*'|[{};]/g)) {
    if (mark === '{' && depth++ === 0) open = index;
    if (mark === '}' && depth > 0 && --depth === 0) {
      const [prelude, block] = [source.slice(start, open).trim(), source.slice(open + 1, index).trim()];
      rules.push(new (prelude.startsWith('@') ? CSSRule : CSSStyleRule)(INTERNAL, prelude, block));
    }
    if (depth === 0 && (mark === '}' || mark === ';')) start = index + 1;
  }
  return rules;
}

/** The rules that an at-rule puts in force. @type {(rule: CSSRule) => CSSRule[]} */
let activeIn;

/** An at-rule is kept as text, and only `@media` has an effect. */
class CSSRule {
  #prelude;
  #body;
  /** The viewport never changes. @type {CSSRule[] | undefined} */
  #active;

  static {
    activeIn = (rule) => (rule.#active ??= isMatchingMedia(rule.#prelude) ? splitRules(rule.#body) : []);
  }

  /** @param {symbol} key @param {string} prelude @param {string} block */
  constructor(key, prelude, block) {
    checkInternal(key);
    this.#prelude = prelude;
    this.#body = block;
  }

  get cssText() {
    return `${this.#prelude} { ${this.#body} }`;
  }
}

/** @param {string} prelude */
const isMatchingMedia = (prelude) =>
  /^@media(?![\w-])/i.test(prelude) &&
  require('../media-queries.js').matchMedia(prelude.slice('@media'.length)).matches;

/** What the cascade makes of a rule. @type {(rule: CSSRule) => Rule[]} */
let compiledOf;

class CSSStyleRule extends CSSRule {
  #selectorText;
  #block;
  /** @type {Rule[] | undefined} */
  #compiled;

  static {
    compiledOf = (rule) =>
      #block in rule
        ? (rule.#compiled ??= compile(rule.#selectorText, rule.#block))
        : activeIn(rule).flatMap(compiledOf);
  }

  /** @param {symbol} key @param {string} prelude @param {string} block */
  constructor(key, prelude, block) {
    super(key, prelude, block);
    this.#selectorText = prelude;
    this.#block = block;
  }

  get selectorText() {
    return this.#selectorText;
  }
  get cssText() {
    return `${this.#selectorText} { ${textOf(parseDeclarations(this.#block))} }`.replace(/ {2}}$/, ' }');
  }
  get style() {
    return styleOver(
      () => parseDeclarations(this.#block),
      (declarations) => {
        [this.#block, this.#compiled] = [textOf(declarations), undefined];
        noteSheetChange();
      },
    );
  }
}

/** Nothing, if a selector is not supported. @param {string} selectors @param {string} block @returns {Rule[]} */
function compile(selectors, block) {
  const declarations = parseDeclarations(block);
  try {
    return require('./selectors.js')
      .parse(selectors)
      .map((selector) => ({ ...selector, declarations }));
  } catch {
    return [];
  }
}

/** An array that also has a list's `item`. @template T @param {T[]} items */
const asList = (items) =>
  Object.defineProperty(items, 'item', { value: (/** @type {number} */ index) => items[index] ?? null });

class StyleSheet {
  #owner;
  #isDisabled = false;

  /** @param {symbol} key @param {any} owner */
  constructor(key, owner) {
    checkInternal(key);
    this.#owner = owner;
  }

  get type() {
    return 'text/css';
  }
  get ownerNode() {
    return this.#owner;
  }
  get href() {
    return this.#owner?.href ?? null;
  }
  get disabled() {
    return this.#isDisabled;
  }
  set disabled(flag) {
    this.#isDisabled = !!flag;
    noteSheetChange();
  }
}

class CSSStyleSheet extends StyleSheet {
  /** @type {CSSRule[]} */
  #rules = asList([]);

  /** @param {any} [options] @param {unknown} [owner] */
  constructor(options = undefined, owner = null, text = '') {
    super(INTERNAL, options === INTERNAL ? owner : null);
    if (options === INTERNAL) this.#rules.push(...splitRules(text));
    else if (options?.disabled) this.disabled = true;
  }

  get cssRules() {
    return this.#rules;
  }

  /** @param {number} index @param {number} count @param {CSSRule[]} rules */
  #splice(index, count, rules) {
    if (index + count > this.#rules.length) throw exception(`The index ${index} is past the end.`, 'IndexSizeError');
    this.#rules.splice(index, count, ...rules);
    noteSheetChange();
  }

  /** @param {string} text */
  insertRule(text, index = 0) {
    const rules = splitRules(`${text}`);
    if (rules.length !== 1) throw exception(`Failed to parse the rule '${text}'.`, 'SyntaxError');
    this.#splice(index >>> 0, 0, rules);
    return index >>> 0;
  }
  deleteRule(/** @type {number} */ index) {
    this.#splice(index >>> 0, 1, []);
  }

  /** @param {string} text */
  replaceSync(text) {
    if (this.ownerNode !== null) throw exception("An element's sheet cannot be replaced.", 'NotAllowedError');
    this.#splice(0, this.#rules.length, splitRules(`${text}`));
  }
  async replace(/** @type {string} */ text) {
    this.replaceSync(text);
    return this;
  }
}
tagAll({ CSSRule, CSSStyleRule, CSSStyleSheet, StyleSheet });

/**
 * A change to the text or the address makes a new one.
 *
 * @param {any} owner
 * @returns {CSSStyleSheet | null}
 */
function sheetOf(owner) {
  const isLink = owner.localName === 'link';
  if (!owner.isConnected || (isLink && !(owner.rel === 'stylesheet' && owner.href))) return null;
  const [source, extras] = [isLink ? owner.href : owner.textContent, tree.extrasOf(owner)];
  if (extras.sheetSource !== source) {
    const text = isLink ? (require('../site.js').readSource(source)?.text ?? '') : source;
    Object.assign(extras, { sheetSource: source, sheet: new CSSStyleSheet(INTERNAL, owner, text) });
  }
  return extras.sheet;
}

/** @param {unknown} root a document or a shadow root */
const sheetListOf = (root) =>
  asList(
    tree
      .selectElements(tree.stateOf(root), ({ data }) => data.localName === 'style' || data.localName === 'link', null)
      .flatMap((each) => sheetOf(each) ?? []),
  );

/** @param {unknown} sheet */
function checkAdoptable(sheet) {
  if (!(sheet instanceof CSSStyleSheet)) throw new TypeError('Only a CSSStyleSheet can be adopted.');
  if (sheet.ownerNode !== null) throw exception("An element's sheet cannot be adopted.", 'NotAllowedError');
}

/** @type {ProxyHandler<CSSStyleSheet[]>} */
const WATCH_ADOPTED = {
  set(sheets, key, value) {
    if (key !== 'length') checkAdoptable(value);
    noteSheetChange();
    return Reflect.set(sheets, key, value);
  },
};

/** @param {unknown} root @returns {CSSStyleSheet[]} */
const adoptedBy = (root) => (tree.extrasOf(root).adoptedSheets ??= new Proxy([], WATCH_ADOPTED));

/** @param {unknown} root @param {Iterable<CSSStyleSheet>} given */
function adopt(root, given) {
  const sheets = [...given];
  sheets.forEach(checkAdoptable);
  adoptedBy(root).splice(0, Infinity, ...sheets);
}

/** A tree's rules, weakest first. @param {unknown} root */
const rulesOf = (root) =>
  [...sheetListOf(root), ...adoptedBy(root)]
    .flatMap((sheet) => (sheet.disabled ? [] : sheet.cssRules.flatMap(compiledOf)))
    .sort((one, other) => one.specificity - other.specificity);

const CSS = {
  /** @param {string} name */
  escape: (name) =>
    `${name}`.replace(/(?<=^-?)\d|^-$|[^\w\u0080-\uffff-]/g, (character) => {
      if (character === '\0') return '\ufffd';
      return /[\d\p{Cc}]/u.test(character) ? `\\${character.charCodeAt(0).toString(16)} ` : `\\${character}`;
    }),
};

const ownerMembers = {
  get sheet() {
    return sheetOf(this);
  },
};
const members = { Link: [ownerMembers], Style: [ownerMembers] };

module.exports = {
  CSS,
  CSSRule,
  CSSStyleRule,
  CSSStyleSheet,
  StyleSheet,
  adopt,
  adoptedBy,
  members,
  rulesOf,
  sheetListOf,
};
