'use strict';
// A stretch of a tree, which follows every edit.

const { INTERNAL, checkInternal, exception, tagAll } = require('../../web/idl/index.js');
const { DocumentFragment } = require('./node.js');
const { LivePoint, childHolding, compare } = require('./points.js');
const { batch } = require('./reactions.js');
const tree = require('./tree.js');

/** @typedef {import('./points.js').Point} Point @typedef {import('./tree.js').NodeState} NodeState */

const { TYPES, childStates, rootOf, stateOf } = tree;
const COMPARISONS = { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 };

/** @param {NodeState} node */
const hasData = (node) => typeof node.data === 'string';
/** @param {NodeState} node @returns {Point} */
const endOf = (node) => ({ node, offset: hasData(node) ? node.data.length : childStates(node).length });
/** @param {string} reason */
const wrongType = (reason) => exception(reason, 'InvalidNodeTypeError');

/** @param {NodeState} node @returns {Point} */
function beside(node, isAfter = false) {
  if (!node.parent) throw wrongType('The node has no parent.');
  return { node: node.parent, offset: tree.indexOf(node) + (isAfter ? 1 : 0) };
}

/** @param {unknown} container @param {number} index @returns {Point} */
function pointAt(container, index) {
  const [node, offset] = [stateOf(container), index >>> 0];
  if (node.nodeType === TYPES.DOCUMENT_TYPE) throw wrongType('A range cannot end in a doctype.');
  if (offset > 0 && offset > endOf(node).offset)
    throw exception(`The offset ${offset} is past the end.`, 'IndexSizeError');
  return { node, offset };
}

/** @param {NodeState} one @param {NodeState} other @returns {NodeState} */
const commonAncestor = (one, other) =>
  tree.contains(one, other) || !one.parent ? one : commonAncestor(one.parent, other);

/** @typedef {'copy' | 'move' | 'delete'} Action */

/** @param {NodeState[]} nodes @param {Action} action @param {any} into @param {'append' | 'prepend'} [put] */
function takeWhole(nodes, action, into, put = 'append') {
  for (const node of nodes) {
    if (action === 'delete') tree.remove(node);
    else into[put](action === 'move' ? node.owner : node.owner.cloneNode(true));
  }
}

/** A copy of a node with only a stretch of its text or children.
 * @param {NodeState} node @param {number} from @param {number} to @param {Action} action */
function takePart(node, from, to, action) {
  const piece = action === 'delete' ? null : node.owner.cloneNode();
  if (!hasData(node)) takeWhole(childStates(node).slice(from, to), action, piece);
  else if (piece) piece.data = node.data.slice(from, to);
  if (hasData(node) && action !== 'copy') node.owner.deleteData(from, to - from);
  return piece;
}

/** What lies between a point and one end of the child of `common` that holds it, from the inside out.
 * @param {Point} point @param {NodeState} common @param {boolean} isStart @param {Action} action */
function takeSide({ node, offset }, common, isStart, action) {
  let piece = isStart ? takePart(node, offset, endOf(node).offset, action) : takePart(node, 0, offset, action);
  const line = tree.lineOf(node).slice(tree.lineOf(common).length);
  // Chromium makes these copies for a deletion too, and a custom element's constructor can tell.
  const copies = line.slice(0, -1).map((each) => each.owner.cloneNode());
  for (let depth = copies.length - 1; depth >= 0; depth--) {
    const [around, siblings, index] = [copies[depth], childStates(line[depth]), tree.indexOf(line[depth + 1])];
    if (piece) around.append(piece);
    if (isStart) takeWhole(siblings.slice(index + 1), action, around);
    else takeWhole(siblings.slice(0, index).reverse(), action, around, 'prepend');
    piece &&= around;
  }
  return piece;
}

/** Takes what lies between two points in Chromium's order: both sides, and then the middle.
 * @param {Point} start @param {Point} end @param {Action} action @param {any} into */
function collect(start, end, action, into) {
  const common = commonAncestor(start.node, end.node);
  if (hasData(common)) {
    const piece = takePart(common, start.offset, end.offset, action);
    return void into?.append(piece);
  }
  const children = childStates(common);
  const [head, tail] = [childHolding(common, start.node), childHolding(common, end.node)];
  const whole = children.slice(
    head ? children.indexOf(head) + 1 : start.offset,
    tail ? children.indexOf(tail) : end.offset,
  );
  if (into && whole.some((node) => node.nodeType === TYPES.DOCUMENT_TYPE)) {
    throw exception('The range holds a doctype.', 'HierarchyRequestError');
  }
  const [first, last] = [head && takeSide(start, common, true, action), tail && takeSide(end, common, false, action)];
  if (first) into.append(first);
  takeWhole(whole, action, into);
  if (last) into.append(last);
}

/** @type {(range: unknown) => any[]} */
let endsOf;

class AbstractRange {
  #ends;

  static {
    endsOf = (range) => /** @type {AbstractRange} */ (range).#ends;
  }

  /** @param {symbol} key @param {Point[]} ends */
  constructor(key, ends) {
    checkInternal(key);
    this.#ends = ends;
  }

  get startContainer() {
    return this.#ends[0].node.owner;
  }
  get startOffset() {
    return this.#ends[0].offset;
  }
  get endContainer() {
    return this.#ends[1].node.owner;
  }
  get endOffset() {
    return this.#ends[1].offset;
  }
  get collapsed() {
    return this.startContainer === this.endContainer && this.startOffset === this.endOffset;
  }
}

class StaticRange extends AbstractRange {
  /** @param {any} init */
  constructor({ startContainer, startOffset, endContainer, endOffset }) {
    const ends = [
      { node: stateOf(startContainer), offset: startOffset >>> 0 },
      { node: stateOf(endContainer), offset: endOffset >>> 0 },
    ];
    if (ends.some(({ node }) => [TYPES.DOCUMENT_TYPE, TYPES.ATTRIBUTE].includes(node.nodeType))) {
      throw wrongType('A range cannot end in a doctype or an attribute.');
    }
    super(INTERNAL, ends);
  }
}

/** @type {FinalizationRegistry<LivePoint[]>} */
const discarded = new FinalizationRegistry((ends) => ends.forEach((end) => end.release()));

/** @param {Point} start @param {Point} end */
function rangeBetween(start, end) {
  const range = new Range();
  setEnds(range, start, end);
  return range;
}

/** @param {Range} range @param {Point} start @param {Point} end */
function setEnds(range, start, { node, offset }) {
  endsOf(range)[0].moveTo(start.node, start.offset);
  endsOf(range)[1].moveTo(node, offset);
}

class Range extends AbstractRange {
  #start;
  #end;

  constructor() {
    const ends = [new LivePoint(stateOf(tree.page.document)), new LivePoint(stateOf(tree.page.document))];
    super(INTERNAL, ends);
    [this.#start, this.#end] = ends;
    discarded.register(this, ends);
  }

  get commonAncestorContainer() {
    return commonAncestor(this.#start.node, this.#end.node).owner;
  }
  setStart(/** @type {unknown} */ node, /** @type {number} */ offset) {
    this.#setStart(pointAt(node, offset));
  }
  setEnd(/** @type {unknown} */ node, /** @type {number} */ offset) {
    this.#setEnd(pointAt(node, offset));
  }
  setStartBefore(/** @type {unknown} */ node) {
    this.#setStart(beside(stateOf(node)));
  }
  setStartAfter(/** @type {unknown} */ node) {
    this.#setStart(beside(stateOf(node), true));
  }
  setEndBefore(/** @type {unknown} */ node) {
    this.#setEnd(beside(stateOf(node)));
  }
  setEndAfter(/** @type {unknown} */ node) {
    this.#setEnd(beside(stateOf(node), true));
  }
  selectNode(/** @type {unknown} */ node) {
    setEnds(this, beside(stateOf(node)), beside(stateOf(node), true));
  }
  selectNodeContents(/** @type {unknown} */ node) {
    setEnds(this, pointAt(node, 0), endOf(stateOf(node)));
  }
  collapse(toStart = false) {
    const point = toStart ? this.#start : this.#end;
    setEnds(this, point, point);
  }
  cloneRange() {
    return rangeBetween(this.#start, this.#end);
  }
  cloneContents() {
    return this.#collect('copy');
  }
  extractContents() {
    return this.#collect('move');
  }
  deleteContents() {
    this.#collect('delete');
  }
  detach() {}

  #shares(/** @type {NodeState} */ node) {
    return rootOf(node) === rootOf(this.#start.node);
  }
  #setStart(/** @type {Point} */ point) {
    setEnds(this, point, this.#shares(point.node) && compare(point, this.#end) <= 0 ? this.#end : point);
  }
  #setEnd(/** @type {Point} */ point) {
    setEnds(this, this.#shares(point.node) && compare(this.#start, point) <= 0 ? this.#start : point, point);
  }

  /** @param {Action} action */
  #collect(action) {
    const into = action === 'delete' ? null : new DocumentFragment(this.#start.node.document);
    if (this.collapsed) return into;
    const [start, end] = [{ ...this.#start }, { ...this.#end }];
    const head = childHolding(commonAncestor(start.node, end.node), start.node);
    const gap = head ? beside(head, true) : start;
    batch(() => {
      collect(start, end, action, into);
      if (action !== 'copy') setEnds(this, gap, gap);
    });
    return into;
  }

  /** @param {number} how @param {Range} other */
  compareBoundaryPoints(how, other) {
    const [kind, theirs] = [how & 0xffff, endsOf(other)];
    if (kind > COMPARISONS.END_TO_START) throw exception(`${how} is not a way to compare.`, 'NotSupportedError');
    if (!this.#shares(theirs[0].node)) throw exception('The ranges are in different trees.', 'WrongDocumentError');
    const isMyEnd = kind === COMPARISONS.START_TO_END || kind === COMPARISONS.END_TO_END;
    return compare(isMyEnd ? this.#end : this.#start, theirs[kind >= COMPARISONS.END_TO_END ? 1 : 0]) + 0;
  }

  /** @param {unknown} node @param {number} offset */
  comparePoint(node, offset) {
    if (!this.#shares(stateOf(node))) throw exception('The node is in another tree.', 'WrongDocumentError');
    const point = pointAt(node, offset);
    return compare(point, this.#start) < 0 ? -1 : Number(compare(point, this.#end) > 0);
  }

  /** @param {unknown} node @param {number} offset */
  isPointInRange(node, offset) {
    return this.#shares(stateOf(node)) && this.comparePoint(node, offset) === 0;
  }

  /** @param {unknown} given */
  intersectsNode(given) {
    const node = stateOf(given);
    return (
      this.#shares(node) &&
      (!node.parent || (compare(beside(node), this.#end) < 0 && compare(beside(node, true), this.#start) > 0))
    );
  }

  /** @param {unknown} given */
  insertNode(given) {
    const [node, { node: container, offset }] = [stateOf(given), this.#start];
    const splits = tree.isText(container);
    const parent = splits ? container.parent : container;
    if (!parent || container === node) throw exception('The node cannot be put here.', 'HierarchyRequestError');
    /** @type {NodeState | null} */
    let next = splits ? container : (childStates(parent)[offset] ?? null);
    tree.checkInsertion(parent, node, next);
    batch(() => {
      if (splits) next = stateOf(container.owner.splitText(offset));
      if (next === node) next = node.next;
      tree.insert(parent, node, next);
      if (this.collapsed) setEnds(this, this.#start, next?.parent ? beside(next) : endOf(parent));
    });
  }

  /** @param {unknown} given */
  surroundContents(given) {
    const parent = stateOf(given);
    const [first, last] = [this.#start.node, this.#end.node].map((node) => (tree.isText(node) ? node.parent : node));
    if (first !== last) throw exception('The range holds only part of an element.', 'InvalidStateError');
    if ([TYPES.DOCUMENT, TYPES.DOCUMENT_TYPE, TYPES.DOCUMENT_FRAGMENT].includes(parent.nodeType)) {
      throw wrongType('This kind of node cannot surround a range.');
    }
    batch(() => {
      const fragment = this.extractContents();
      tree.replaceAll(parent, null);
      this.insertNode(given);
      tree.insert(parent, stateOf(fragment), null);
      this.selectNode(given);
    });
  }

  /** Unlike those of `innerHTML`, its scripts run once inserted. @param {string} text */
  createContextualFragment(text) {
    const { bodyUnless, parseFragment } = require('./markup.js');
    const { node } = this.#start;
    const element = node.nodeType === TYPES.ELEMENT ? node.owner : node.owner.parentElement;
    return batch(() => {
      const fragment = parseFragment(`${text}`, element ? bodyUnless(element) : node.document.createElement('body'));
      for (const script of fragment.querySelectorAll('script')) {
        tree.extrasOf(script).hasStarted = false;
        tree.page.hasScriptsToStart = true;
      }
      return fragment;
    });
  }

  toString() {
    const [start, end] = [this.#start, this.#end];
    const root = commonAncestor(start.node, end.node);
    let text = '';
    for (let node = /** @type {NodeState | null} */ (root); node !== null; node = tree.following(node, root)) {
      if (!tree.isText(node) || !this.intersectsNode(node.owner)) continue;
      text += node.data.slice(node === start.node ? start.offset : 0, node === end.node ? end.offset : undefined);
    }
    return text;
  }
}
for (const owner of [Range, Range.prototype]) {
  for (const [name, value] of Object.entries(COMPARISONS))
    Object.defineProperty(owner, name, { value, enumerable: true });
}
tagAll({ AbstractRange, Range, StaticRange });

module.exports = { AbstractRange, Range, StaticRange, beside, endOf, endsOf, pointAt, rangeBetween };
