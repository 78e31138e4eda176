'use strict';
// The page's selection: at most one live range, and which of its ends is the anchor.

const { Event } = require('../../web/event-target.js');
const { INTERNAL, checkInternal, exception, tagAll } = require('../../web/idl/index.js');
const { fireFromTask } = require('../events.js');
const { compare } = require('./points.js');
const { beside, endOf, endsOf, pointAt, rangeBetween } = require('./range.js');
const { page, rootOf, stateOf } = require('./tree.js');

const loop = binding('browser.Loop');

/** @typedef {import('./points.js').Point} Point @typedef {import('./range.js').Range} Range */

let isAnnouncing = false;

/** One event stands for all the changes before it. */
function announce() {
  if (isAnnouncing) return;
  isAnnouncing = true;
  loop.queueTask(() => {
    isAnnouncing = false;
    fireFromTask(page.document, new Event('selectionchange'));
  });
}

/** @param {Point} point */
const isInPage = ({ node }) => node.isConnected && node.document === page.document;

/** @param {Point} [one] @param {Point} [other] */
const isSame = (one, other) => one?.node === other?.node && one?.offset === other?.offset;

class Selection {
  /** @type {Range | null} */
  #range = null;
  #isBackward = false;

  /** @param {symbol} key */
  constructor(key) {
    checkInternal(key);
  }

  /** @returns {Point | undefined} */
  get #anchor() {
    return this.#range ? endsOf(this.#range)[Number(this.#isBackward)] : undefined;
  }
  /** @returns {Point | undefined} */
  get #focus() {
    return this.#range ? endsOf(this.#range)[Number(!this.#isBackward)] : undefined;
  }
  get anchorNode() {
    return this.#anchor?.node.owner ?? null;
  }
  get anchorOffset() {
    return this.#anchor?.offset ?? 0;
  }
  get focusNode() {
    return this.#focus?.node.owner ?? null;
  }
  get focusOffset() {
    return this.#focus?.offset ?? 0;
  }
  get isCollapsed() {
    return this.#range?.collapsed ?? true;
  }
  get rangeCount() {
    return this.#range ? 1 : 0;
  }
  get type() {
    return this.#range ? (this.isCollapsed ? 'Caret' : 'Range') : 'None';
  }
  get direction() {
    return this.isCollapsed ? 'none' : this.#isBackward ? 'backward' : 'forward';
  }
  removeAllRanges() {
    this.#use(null);
  }
  empty() {
    this.#use(null);
  }
  collapseToStart() {
    this.#select(this.#ends()[0]);
  }
  collapseToEnd() {
    this.#select(this.#ends()[1]);
  }
  setPosition(/** @type {unknown} */ node, offset = 0) {
    this.collapse(node, offset);
  }
  deleteFromDocument() {
    this.#range?.deleteContents();
  }
  toString() {
    return this.#range?.toString() ?? '';
  }

  /** @returns {Point[]} */
  #ends() {
    if (!this.#range) throw exception('There is no selection.', 'InvalidStateError');
    return endsOf(this.#range);
  }

  /** @param {Range | null} range */
  #use(range, isBackward = false) {
    if (range === this.#range) return;
    const [anchor, focus] = [this.#anchor, this.#focus];
    if (this.#range) for (const end of endsOf(this.#range)) end.whenMoved = undefined;
    if (range) for (const end of endsOf(range)) end.whenMoved = announce;
    this.#range = range;
    this.#isBackward = isBackward;
    if (!isSame(anchor, this.#anchor) || !isSame(focus, this.#focus)) announce();
  }

  /** @param {Point} anchor @param {Point} focus */
  #select(anchor, focus = anchor) {
    if (!isInPage(anchor) || !isInPage(focus)) return;
    const from = rootOf(anchor.node) === rootOf(focus.node) ? anchor : focus;
    const isBackward = compare(focus, from) < 0;
    this.#use(isBackward ? rangeBetween(focus, from) : rangeBetween(from, focus), isBackward);
  }

  /** @param {number} index */
  getRangeAt(index) {
    if (index >>> 0 >= this.rangeCount) throw exception(`${index} is not a valid index.`, 'IndexSizeError');
    return this.#range;
  }

  /** @param {Range} range */
  addRange(range) {
    if (isInPage(endsOf(range)[0]) && !this.#range) this.#use(range);
  }

  /** @param {Range} range */
  removeRange(range) {
    if (range !== this.#range) throw exception('The range is not in the selection.', 'NotFoundError');
    this.#use(null);
  }

  /** @param {unknown} node */
  collapse(node, offset = 0) {
    if (node === null) this.#use(null);
    else this.#select(pointAt(node, offset));
  }

  /** @param {unknown} node */
  extend(node, offset = 0) {
    this.#select(this.#ends()[Number(this.#isBackward)], pointAt(node, offset));
  }

  /** @param {unknown} anchorNode @param {number} anchorOffset @param {unknown} focusNode @param {number} focusOffset */
  setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset) {
    this.#select(pointAt(anchorNode, anchorOffset), pointAt(focusNode, focusOffset));
  }

  /** @param {unknown} node */
  selectAllChildren(node) {
    const start = pointAt(node, 0);
    this.#select(start, start.node.last ? beside(start.node.last, true) : start);
  }

  /** @param {unknown} given */
  containsNode(given, allowsPart = false) {
    const node = stateOf(given);
    if (!this.#range || rootOf(node) !== rootOf(this.#ends()[0].node)) return false;
    const [start, end] = this.#ends();
    const [first, last] = node.parent ? [beside(node), beside(node, true)] : [{ node, offset: 0 }, endOf(node)];
    return compare(start, allowsPart ? last : first) <= 0 && compare(allowsPart ? first : last, end) <= 0;
  }
}
tagAll({ Selection });

const selection = new Selection(INTERNAL);
const getSelection = () => selection;

module.exports = { Selection, getSelection };
