'use strict';
// What parents have in common, and what children have.

const { findStateOfTarget } = require('../../web/event-target.js');
const { HTMLCollection, hasToken, listOf, liveList, tokensOf } = require('./collections.js');
const { batch } = require('./reactions.js');
const tree = require('./tree.js');

/** @typedef {import('./node.js').Node} Node */

const { NodeState, extrasOf, stateOf } = tree;
const { ELEMENT } = tree.TYPES;
const HTML = 'http://www.w3.org/1999/xhtml';
const ONE_ID = /^#[a-z_][\w-]*$/i;

/** It needs this file, so it is loaded later. @type {typeof import('./node.js')} */
let loadedNodes;
const nodes = () => (loadedNodes ??= require('./node.js'));
/** @type {typeof import('./selectors.js')} */
let loadedSelectors;
const compileSelectors = (/** @type {string} */ text) => (loadedSelectors ??= require('./selectors.js')).compile(text);

/** Makes one node of the arguments of `append` and its like, and has it put in place.
 * @param {Node} beside @param {unknown[]} items @param {(node: any) => unknown} put */
function gather(beside, items, put) {
  if (items.length === 1 && findStateOfTarget(items[0]) instanceof NodeState) return void put(items[0]);
  const { document } = stateOf(beside);
  const all = items.map((item) =>
    findStateOfTarget(item) instanceof NodeState ? item : new (nodes().Text)(`${item}`, document),
  );
  if (all.length === 1) return void put(all[0]);
  batch(() => {
    const fragment = new (nodes().DocumentFragment)(document);
    for (const node of all) tree.insert(stateOf(fragment), stateOf(node), null);
    try {
      put(fragment);
    } catch (error) {
      // Chromium has no such fragment, so it leaves the nodes with no parent.
      tree.replaceAll(stateOf(fragment), null);
      throw error;
    }
  });
}

/** @param {Node} root @param {string} selectors @param {number} [limit] */
function select(root, selectors, limit) {
  const state = stateOf(root);
  const isId = state.scope !== null && selectors[0] === '#' && ONE_ID.test(selectors);
  const withId = isId ? state.scope?.data.ids.all(selectors.slice(1)) : undefined;
  if (withId?.length <= 1)
    return withId.filter((/** @type {any} */ each) => tree.contains(state, each.parent)).map(tree.nodeOf);
  return tree.selectElements(state, compileSelectors(selectors), state, limit);
}

/** @param {import('./tree.js').NodeState} element @param {string} name */
function findAttribute(element, name) {
  /** @type {import('./element.js').Attribute[]} */
  const all = element.data.attributes;
  for (let index = 0; index < all.length; index++) if (all[index].name === name) return all[index];
  return undefined;
}

/** By a name that a script gave. @param {import('./tree.js').NodeState} element @param {unknown} name */
function findFolded(element, name) {
  const found = element.data.attributes.length === 0 ? undefined : findAttribute(element, foldName(element, name));
  if (found?.staysLast) found.staysLast = false;
  return found;
}

/** @param {import('./tree.js').NodeState} element @param {string} name */
function hasClass(element, name) {
  const classes = findAttribute(element, 'class');
  return classes !== undefined && hasToken(classes.value, name);
}

/**
 * HTML's names ignore case, but not in an XML document.
 *
 * @param {import('./tree.js').NodeState} element
 * @param {unknown} name
 */
const foldName = (element, name) =>
  element.data.namespaceURI === HTML && isInHtml(element) ? `${name}`.toLowerCase() : `${name}`;

/** @param {import('./tree.js').NodeState} node */
const isInHtml = (node) => node.document === tree.page.document || stateOf(node.document).data.isHtml;

/** @param {import('./tree.js').NodeState} element @returns {string} */
const qualifiedNameOf = ({ data }) => (data.prefix === null ? data.localName : `${data.prefix}:${data.localName}`);

/** @param {import('./tree.js').NodeState} element */
function tagNameOf(element) {
  const name = qualifiedNameOf(element);
  return element.data.namespaceURI === HTML && isInHtml(element) ? name.toUpperCase() : name;
}

/** @param {Node} root @param {(element: import('./tree.js').NodeState) => unknown} test */
const liveElements = (root, test) => liveList(HTMLCollection, () => tree.selectElements(stateOf(root), test, null));

/** @type {ThisType<Node> & Record<string, any>} */
const parentMembers = {
  get children() {
    const collect = () => tree.childrenOf(this).filter((child) => child.nodeType === ELEMENT);
    return (extrasOf(this).children ??= liveList(HTMLCollection, collect, () => stateOf(this).version));
  },
  get childElementCount() {
    return tree.childrenOf(this).filter((child) => child.nodeType === ELEMENT).length;
  },
  get firstElementChild() {
    return tree.elementFrom(stateOf(this).first, 'next');
  },
  get lastElementChild() {
    return tree.elementFrom(stateOf(this).last, 'previous');
  },
  append(/** @type {unknown[]} */ ...items) {
    gather(this, items, (node) => tree.insert(stateOf(this), stateOf(node), null));
  },
  prepend(/** @type {unknown[]} */ ...items) {
    gather(this, items, (node) => tree.insert(stateOf(this), stateOf(node), stateOf(this).first));
  },
  querySelector(/** @type {string} */ selectors) {
    return select(this, `${selectors}`, 1)[0] ?? null;
  },
  querySelectorAll(/** @type {string} */ selectors) {
    return listOf(select(this, `${selectors}`));
  },
  replaceChildren(/** @type {unknown[]} */ ...items) {
    const parent = stateOf(this);
    gather(this, items, (node) => {
      tree.checkInsertion(parent, stateOf(node), null);
      tree.replaceAll(parent, stateOf(node));
    });
  },
};

/** Of elements and documents, but not fragments. @type {ThisType<Node> & Record<string, any>} */
const searchMembers = {
  getElementsByTagName(/** @type {string} */ name) {
    return liveElements(this, (each) => name === '*' || qualifiedNameOf(each) === foldName(each, name));
  },
  /** @param {string | null} namespace @param {string} name */
  getElementsByTagNameNS(namespace, name) {
    const isWithin = (/** @type {any} */ each) => namespace === '*' || each.namespaceURI === (namespace || null);
    return liveElements(this, ({ data }) => isWithin(data) && (name === '*' || data.localName === name));
  },
  getElementsByClassName(/** @type {string} */ names) {
    const wanted = tokensOf(`${names}`);
    return liveElements(this, (each) => wanted.length > 0 && wanted.every((name) => hasClass(each, name)));
  },
};

/** @param {any} from @param {'nextSibling' | 'previousSibling'} link @param {unknown[]} moving */
function stayingSibling(from, link, moving) {
  let node = from[link];
  while (moving.includes(node)) node = node[link];
  return node;
}

/** @type {ThisType<Node> & Record<string, any>} */
const childMembers = {
  get nextElementSibling() {
    return tree.elementFrom(stateOf(this).next, 'next');
  },
  get previousElementSibling() {
    return tree.elementFrom(stateOf(this).previous, 'previous');
  },
  remove() {
    tree.remove(stateOf(this));
  },
  before(/** @type {unknown[]} */ ...items) {
    const [parent, previous] = [this.parentNode, stayingSibling(this, 'previousSibling', items)];
    if (parent)
      gather(this, items, (node) => parent.insertBefore(node, previous ? previous.nextSibling : parent.firstChild));
  },
  after(/** @type {unknown[]} */ ...items) {
    const [parent, next] = [this.parentNode, stayingSibling(this, 'nextSibling', items)];
    if (parent) gather(this, items, (node) => parent.insertBefore(node, next));
  },
  replaceWith(/** @type {unknown[]} */ ...items) {
    const [parent, next] = [this.parentNode, stayingSibling(this, 'nextSibling', items)];
    if (!parent) return;
    gather(this, items, (node) =>
      this.parentNode === parent ? parent.replaceChild(node, this) : parent.insertBefore(node, next),
    );
  },
};

module.exports = {
  HTML,
  childMembers,
  compileSelectors,
  findAttribute,
  findFolded,
  foldName,
  hasClass,
  isInHtml,
  parentMembers,
  qualifiedNameOf,
  searchMembers,
  tagNameOf,
};
