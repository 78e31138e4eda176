'use strict';
// Walks and edits the tree. What a node has beyond its links depends on its `nodeType`.

const { exception } = require('../idl.js');
const { changes } = require('./collections.js');
const { NO_NODES, recordChildren } = require('./mutations.js');

const loop = binding('browser.Loop');

const TYPES = { ELEMENT: 1, ATTRIBUTE: 2, TEXT: 3, COMMENT: 8, DOCUMENT: 9, DOCUMENT_TYPE: 10, DOCUMENT_FRAGMENT: 11 };
const { ELEMENT, ATTRIBUTE, TEXT, DOCUMENT, DOCUMENT_FRAGMENT } = TYPES;

/** @typedef {import('./node.js').Node} Node */

/** @type {{document: any, needsLayout: boolean}} */
const page = { document: null, needsLayout: false };

function invalidateLayout() {
  if (page.needsLayout) return;
  page.needsLayout = true;
  loop.invalidateLayout();
}

/** @param {Node} node */
function noteChange(node) {
  changes.count++;
  if (node.$isConnected && node.$document === page.document) invalidateLayout();
}

/** The next node in tree order, within a root. @param {Node} node @param {Node | null} root @returns {any} */
function following(node, root) {
  if (node.$first !== null) return node.$first;
  for (let at = /** @type {Node | null} */ (node); at !== root && at !== null; at = at.$parent) {
    if (at.$next !== null) return at.$next;
  }
  return null;
}

/** @param {Node} root @param {(element: any) => unknown} test @returns {any[]} */
function findElements(root, test, limit = Infinity) {
  const found = [];
  for (let node = root.$first; node !== null && found.length < limit; node = following(node, root)) {
    if (node.nodeType === ELEMENT && test(node)) found.push(node);
  }
  return found;
}

/** @param {Node} parent @returns {any[]} */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.$first; child !== null; child = child.$next) children.push(child);
  return children;
}

/** The first element from this node on, along a link. @param {any} from @param {'$next' | '$previous'} link */
function elementFrom(from, link) {
  let node = from;
  while (node !== null && node.nodeType !== ELEMENT) node = node[link];
  return node;
}

/** @param {Node} ancestor @param {Node | null} node */
function contains(ancestor, node) {
  for (let at = node; at !== null; at = at.$parent) if (at === ancestor) return true;
  return false;
}

/** @param {Node} parent @param {any} node @param {Node | null} before @param {Node | null} [replaced] */
function checkInsertion(parent, node, before, replaced = null) {
  if (node?.$parent === undefined) throw new TypeError('The node to insert is not a Node.');
  const kind = parent.nodeType;
  const takesChildren = kind === ELEMENT || kind === DOCUMENT || kind === DOCUMENT_FRAGMENT;
  if (!takesChildren || node === parent || (node.$first !== null && contains(node, parent))) throw misplaced(node);
  if (before !== null && before.$parent !== parent) throw notAChild();
  if (node.nodeType === DOCUMENT || node.nodeType === ATTRIBUTE) throw misplaced(node);
  if (kind === DOCUMENT) checkOneRoot(parent, node, replaced);
}

/** @param {Node} parent @param {Node} node @param {Node | null} replaced */
function checkOneRoot(parent, node, replaced) {
  const incoming = node.nodeType === DOCUMENT_FRAGMENT ? childrenOf(node) : [node];
  const all = [...new Set([...childrenOf(parent).filter((child) => child !== replaced), ...incoming])];
  const hasText = all.some((each) => each.nodeType === TEXT);
  if (hasText || all.filter((each) => each.nodeType === ELEMENT).length > 1) throw misplaced(node);
}

/** @param {any} node */
const misplaced = (node) => exception(`A ${node.nodeName} node cannot be put here.`, 'HierarchyRequestError');
const notAChild = () => exception('The node is not a child of this node.', 'NotFoundError');

/** @param {Node} parent @param {Node} node @param {Node | null} before */
function link(parent, node, before) {
  const previous = before === null ? parent.$last : before.$previous;
  node.$parent = parent;
  node.$previous = previous;
  node.$next = before;
  if (previous === null) parent.$first = node;
  else previous.$next = node;
  if (before === null) parent.$last = node;
  else before.$previous = node;
  if (parent.$isConnected || node.$document !== parent.$document) adopt(node, parent.$document, parent.$isConnected);
}

/** @param {Node} root @param {unknown} document @param {boolean} isConnected */
function adopt(root, document, isConnected) {
  for (let node = root; node !== null; node = following(node, root)) {
    node.$document = document;
    node.$isConnected = isConnected;
  }
}

/** @param {Node} node */
function unlink(node) {
  const { $parent: parent, $previous: previous, $next: next } = node;
  if (previous === null) parent.$first = next;
  else previous.$next = next;
  if (next === null) parent.$last = previous;
  else next.$previous = previous;
  node.$parent = node.$previous = node.$next = null;
  if (node.$isConnected) adopt(node, node.$document, false);
}

/** @param {Node} node */
function remove(node) {
  const { $parent: parent, $previous: previous, $next: next } = node;
  if (parent === null) return;
  unlink(node);
  noteChange(parent);
  recordChildren(parent, NO_NODES, [node], previous, next);
}

/** Takes a node from its parent, or a fragment's children from it. @param {Node} node @returns {readonly Node[]} */
function take(node) {
  if (node.nodeType !== DOCUMENT_FRAGMENT) {
    remove(node);
    return [node];
  }
  const children = childrenOf(node);
  children.forEach(unlink);
  if (children.length > 0) recordChildren(node, NO_NODES, children, null, null);
  return children;
}

/** @param {Node} parent @param {readonly Node[]} added @param {readonly Node[]} removed @param {Node | null} before */
function splice(parent, added, removed, before) {
  if (added.length === 0 && removed.length === 0) return;
  for (let index = 0; index < removed.length; index++) unlink(removed[index]);
  const previous = before === null ? parent.$last : before.$previous;
  for (let index = 0; index < added.length; index++) link(parent, added[index], before);
  noteChange(parent);
  recordChildren(parent, added, removed, previous, before);
  if (parent.$isConnected && parent.$document.$hasScriptsToStart) parent.$document.$startScripts(parent, added);
}

/** @param {Node} parent @param {Node} node @param {Node | null} before */
function insert(parent, node, before) {
  checkInsertion(parent, node, before);
  const next = before === node ? node.$next : before;
  splice(parent, take(node), NO_NODES, next);
}

/** @param {Node} parent @param {Node} node @param {Node} child */
function replace(parent, node, child) {
  checkInsertion(parent, node, child, child);
  const next = child.$next === node ? node.$next : child.$next;
  splice(parent, take(node), child === node ? NO_NODES : [child], next);
}

/** @param {Node} parent @param {Node | null} node */
function replaceAll(parent, node) {
  splice(parent, node ? take(node) : NO_NODES, childrenOf(parent), null);
}

module.exports = {
  TYPES,
  adopt,
  checkInsertion,
  childrenOf,
  contains,
  elementFrom,
  findElements,
  following,
  insert,
  invalidateLayout,
  link,
  notAChild,
  noteChange,
  page,
  remove,
  replace,
  replaceAll,
};
