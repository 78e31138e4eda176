'use strict';
// Walks and edits the tree. Its links join the nodes' private states, which are all of one class: that keeps these
// loops quick, however many kinds of node a page has. The walks at the end take and give the nodes themselves.

const { TargetState, findStateOfTarget, globalState } = require('../../web/event-target.js');
const { exception } = require('../../web/idl/index.js');
const { changes } = require('./collections.js');
const { aside, settle } = require('./reactions.js');

const loop = binding('browser.Loop');

const TYPES = {
  ELEMENT: 1,
  ATTRIBUTE: 2,
  TEXT: 3,
  CDATA_SECTION: 4,
  ENTITY_REFERENCE: 5,
  ENTITY: 6,
  PROCESSING_INSTRUCTION: 7,
  COMMENT: 8,
  DOCUMENT: 9,
  DOCUMENT_TYPE: 10,
  DOCUMENT_FRAGMENT: 11,
  NOTATION: 12,
};
const { ELEMENT, ATTRIBUTE, TEXT, CDATA_SECTION, DOCUMENT, DOCUMENT_TYPE, DOCUMENT_FRAGMENT } = TYPES;

/** The method of an element that acts on its `open` attribute. */
const ATTRIBUTE_CHANGED = Symbol('attributeChanged');

/** @typedef {NodeState | NodeState[] | null} Nodes Most edits are of one node, which needs no array. */

/** @type {NodeState[]} */
const NO_NODES = [];

/**
 * Told of each edit. `mutations.js` fills it in, so that a page with no observer neither loads nor calls that.
 *
 * @type {{children?: (target: NodeState, added: Nodes, removed: Nodes,
 *   previous: NodeState | null, next: NodeState | null) => void,
 *   value?: (target: NodeState, old: string | null, name: string | null, namespace: string | null) => void}}
 */
const recorder = { children: undefined, value: undefined };

/** The parts of the DOM that follow edits. Each signs in when it is loaded, so that other pages do not pay for it. */
const followers = {
  /** @type {typeof import('./custom-elements.js') | undefined} */
  customElements: undefined,
  /** @type {typeof import('./slots.js') | undefined} */
  slots: undefined,
  /** @type {typeof import('./points.js') | undefined} */
  points: undefined,
  /** @type {((node: NodeState) => void) | undefined} */
  iterators: undefined,
};

/** What only the window's own document has. */
const page = {
  /** @type {any} */
  document: null,
  needsLayout: false,
  /** The boxes of the last layout, until the page changes. @type {any} */
  layout: undefined,
  /** @type {(() => void) | undefined} */
  layOut: undefined,
  readyState: 'complete',
  /** @type {any} */
  focused: null,
  /** @type {unknown} */
  currentScript: null,
  /** Insertions look for scripts only once a script has made one. */
  hasScriptsToStart: false,
  /** The loader's. @type {(parent: any, added: any[]) => void} */
  startScripts() {},
};

class NodeState extends TargetState {
  /** @param {number} nodeType @param {any} document @param {any} data */
  constructor(nodeType, document, data) {
    super();
    this.nodeType = nodeType;
    this.document = document;
    /** An element's name and attributes, or the text of another node. */
    this.data = data;
    this.isConnected = false;
    /** The root of its tree, if that is a document or a shadow root. @type {NodeState | null} */
    this.scope = null;
    /** An element's shadow root. @type {NodeState | null} */
    this.shadow = null;
    /** The element of a shadow root, or of a template's content. @type {NodeState | null} */
    this.host = null;
    /** What its scope finds it by. @type {{id: string, name: string} | null} */
    this.keys = null;
    /** Counts changes to its list of children. */
    this.version = 0;
    /** @type {NodeState | null} */
    this.parent = null;
    /** @type {NodeState | null} */
    this.first = null;
    /** @type {NodeState | null} */
    this.last = null;
    /** @type {NodeState | null} */
    this.previous = null;
    /** @type {NodeState | null} */
    this.next = null;
    /** @type {import('./mutations.js').Registration | null} */
    this.observers = null;
    /** What most nodes never need, such as their lists. @type {Record<string, any> | null} */
    this.extras = null;
  }

  /** The targets that an event visits, from this one up. @param {string} type */
  pathFor(type) {
    /** @type {any[]} */
    const path = [];
    for (let at = /** @type {NodeState | null} */ (this); at !== null; at = at.parent) path.push(at);
    if (this.isConnected && this.document === page.document && type !== 'load') path.push(globalState);
    return path;
  }
}

/** @param {unknown} node */
function stateOf(node) {
  const state = /** @type {Partial<NodeState> | undefined} */ (findStateOfTarget(node));
  // Only a node's state has a type, and `instanceof` is slow until it is compiled.
  if (state?.nodeType !== undefined) return /** @type {NodeState} */ (state);
  throw new TypeError('The value is not a Node.');
}

/** @param {unknown} node @returns {Record<string, any>} */
const extrasOf = (node) => (stateOf(node).extras ??= {});

/** @param {NodeState | null} state */
const nodeOf = (state) => (state === null ? null : state.owner);

function invalidateLayout() {
  if (page.needsLayout) return;
  page.needsLayout = true;
  page.layout = undefined;
  loop.invalidateLayout();
}

// A change after this step needs a frame of its own, whether or not the page ever asks about geometry.
loop.onRender(() => {
  page.needsLayout = false;
  page.layOut?.();
}, 'LAYOUT');

/** @param {NodeState} node */
function noteChange(node) {
  changes.count++;
  if (node.isConnected && node.document === page.document) invalidateLayout();
}

/** The next in tree order, within a root. @param {NodeState} node @param {NodeState | null} root */
function following(node, root) {
  if (node.first !== null) return node.first;
  for (let at = /** @type {NodeState | null} */ (node); at !== root && at !== null; at = at.parent) {
    if (at.next !== null) return at.next;
  }
  return null;
}

/**
 * Visits a node and all within it, shadow trees too.
 *
 * @param {NodeState} root
 * @param {(node: NodeState) => void} visit
 */
function visitDeep(root, visit) {
  for (let node = /** @type {NodeState | null} */ (root); node !== null; node = following(node, root)) {
    visit(node);
    if (node.shadow !== null) visitDeep(node.shadow, visit);
  }
}

/** @param {NodeState} node */
function rootOf(node) {
  let root = node.scope ?? node;
  while (root.parent !== null) root = root.parent;
  return root;
}

/** A node and its ancestors, from the root down. @param {NodeState} node */
function lineOf(node) {
  const line = [];
  for (let at = /** @type {NodeState | null} */ (node); at !== null; at = at.parent) line.push(at);
  return line.reverse();
}

/** Whether one comes first in tree order. They share a root. @param {NodeState} one @param {NodeState} other */
function precedes(one, other) {
  const [mine, theirs] = [lineOf(one), lineOf(other)];
  const fork = mine.findIndex((node, depth) => node !== theirs[depth]);
  if (fork < 0 || fork === theirs.length) return mine.length < theirs.length;
  // Looking both ways at once costs only the distance between them.
  let { next: ahead, previous: behind } = mine[fork];
  while (ahead !== null && behind !== null && ahead !== theirs[fork] && behind !== theirs[fork]) {
    ahead = ahead.next;
    behind = behind.previous;
  }
  return ahead === theirs[fork] || (behind === null && ahead !== null);
}

/** @param {NodeState} node */
function indexOf(node) {
  let index = 0;
  for (let at = node.previous; at !== null; at = at.previous) index++;
  return index;
}

/** @param {NodeState} node */
const isText = (node) => node.nodeType === TEXT || node.nodeType === CDATA_SECTION;

/** @param {NodeState} parent */
function childStates(parent) {
  const children = [];
  for (let child = parent.first; child !== null; child = child.next) children.push(child);
  return children;
}

/** The first element from here on, along a link. @param {NodeState | null} from @param {'next' | 'previous'} link */
function elementFrom(from, link) {
  let node = from;
  while (node !== null && node.nodeType !== ELEMENT) node = node[link];
  return nodeOf(node);
}

/** @param {NodeState} ancestor @param {NodeState | null} node */
function contains(ancestor, node) {
  for (let at = node; at !== null; at = at.parent) if (at === ancestor) return true;
  return false;
}

/** As `contains`, and through hosts. @param {NodeState} ancestor @param {NodeState | null} node */
function encloses(ancestor, node) {
  for (let at = node; at !== null; at = at.parent ?? at.host) if (at === ancestor) return true;
  return false;
}

/** What stands for a node as seen from another: itself, or the host of a shadow tree that the other is not in.
 * @param {NodeState} node @param {NodeState | null} viewer */
function retarget(node, viewer) {
  let shown = node;
  while (shown.scope?.host && !encloses(shown.scope, viewer)) shown = shown.scope.host;
  return shown;
}

/**
 * @param {NodeState} parent
 * @param {NodeState} node
 * @param {NodeState | null} before
 * @param {NodeState | null} [replaced]
 */
function checkInsertion(parent, node, before, replaced = null) {
  const kind = parent.nodeType;
  const takesChildren = kind === ELEMENT || kind === DOCUMENT || kind === DOCUMENT_FRAGMENT;
  const isLeaf = node.first === null && node.shadow === null && node.extras === null;
  if (!takesChildren || node === parent || (!isLeaf && encloses(node, parent))) throw misplaced(node);
  if (before !== null && before.parent !== parent) throw notAChild();
  if (node.nodeType === DOCUMENT || node.nodeType === ATTRIBUTE) throw misplaced(node);
  if (kind === DOCUMENT) checkOutline(parent, node, before, replaced);
  else if (node.nodeType === DOCUMENT_TYPE) throw misplaced(node);
}

/**
 * A document has no text, and at most a doctype and then an element.
 *
 * @param {NodeState} parent
 * @param {NodeState} node
 * @param {NodeState | null} before
 * @param {NodeState | null} replaced
 */
function checkOutline(parent, node, before, replaced) {
  const all = childStates(parent);
  const incoming = node.nodeType === DOCUMENT_FRAGMENT ? childStates(node) : [node];
  all.splice(before ? all.indexOf(before) : all.length, replaced ? 1 : 0, ...incoming);
  const [first, second, third] = all
    .map((each) => each.nodeType)
    .filter((type) => type === ELEMENT || type === DOCUMENT_TYPE);
  if (all.some(isText) || third || (second && (first !== DOCUMENT_TYPE || second !== ELEMENT))) throw misplaced(node);
}

/** @param {NodeState} node */
const misplaced = (node) => exception(`A ${node.owner.nodeName} node cannot be put here.`, 'HierarchyRequestError');
const notAChild = () => exception('The node is not a child of this node.', 'NotFoundError');

/** @param {NodeState} parent @param {NodeState} node @param {NodeState | null} before */
function link(parent, node, before) {
  const previous = before === null ? parent.last : before.previous;
  node.parent = parent;
  node.previous = previous;
  node.next = before;
  if (previous === null) parent.first = node;
  else previous.next = node;
  if (before === null) parent.last = node;
  else before.previous = node;
  parent.version++;
  if (parent.scope !== null || node.document !== parent.document) {
    place(node, parent.document, parent.scope, parent.isConnected);
  }
}

/**
 * Tells each node of a subtree where it now is.
 *
 * @param {NodeState} root
 * @param {any} document
 * @param {NodeState | null} scope
 * @param {boolean} isConnected
 */
function place(root, document, scope, isConnected) {
  for (let node = /** @type {NodeState | null} */ (root); node !== null; node = following(node, root)) {
    const oldDocument = node.document;
    const oldScope = node.scope;
    const wasConnected = node.isConnected;
    node.document = document;
    node.scope = scope;
    node.isConnected = isConnected;
    if (node.nodeType !== ELEMENT) continue;
    if (node.keys !== null && oldScope !== scope) moveKeys(node, oldScope, scope);
    if (oldDocument !== document) adoptParts(node);
    if (!isConnected && node.owner === page.focused) page.focused = null;
    followers.slots?.placed(node, oldScope);
    followers.customElements?.placed(node, oldDocument, wasConnected);
    if (node.shadow !== null) place(node.shadow, document, node.shadow, isConnected);
  }
}

/** @param {NodeState} element */
function adoptParts({ data, document, extras }) {
  for (const { node } of data.attributes) if (node !== null) node.document = document;
  if (extras?.content) place(stateOf(extras.content), require('./document.js').inertDocumentOf(document), null, false);
}

/** @param {NodeState} element @param {NodeState | null} from @param {NodeState | null} to */
function moveKeys(element, from, to) {
  if (element.keys?.id) {
    from?.data.ids.delete(element.keys.id, element);
    to?.data.ids.add(element.keys.id, element);
  }
  if (element.keys?.name) {
    from?.data.names?.delete(element.keys.name, element);
    to?.data.names?.add(element.keys.name, element);
  }
}

/** @param {NodeState} element @param {'id' | 'name'} kind @param {string} value */
function setKey(element, kind, value) {
  moveKeys(element, element.scope, null);
  (element.keys ??= { id: '', name: '' })[kind] = value;
  moveKeys(element, null, element.scope);
}

/** @param {NodeState} root of a tree @param {string} id */
function elementById(root, id) {
  if (root.scope === root) return nodeOf(root.data.ids.first(id, precedes));
  return (id !== '' && findElements(root.owner, (each) => stateOf(each).keys?.id === id, 1)[0]) || null;
}

/** @param {NodeState} node */
function unlink(node) {
  followers.points?.removing(node);
  followers.iterators?.(node);
  const { previous, next } = node;
  const parent = /** @type {NodeState} */ (node.parent);
  if (previous === null) parent.first = next;
  else previous.next = next;
  if (next === null) parent.last = previous;
  else next.previous = previous;
  node.parent = node.previous = node.next = null;
  parent.version++;
  if (node.scope !== null) place(node, node.document, null, false);
  followers.slots?.childMoved(parent, node);
  followers.customElements?.refreshForms(node);
}

/** @param {NodeState} node */
function detach(node) {
  const { parent, previous, next } = node;
  if (parent === null) return;
  unlink(node);
  noteChange(parent);
  recorder.children?.(parent, null, node, previous, next);
}

/** @param {NodeState} node */
function remove(node) {
  detach(node);
  if (followers.customElements !== undefined) settle();
}

/** @param {NodeState} node @param {any} document */
function adopt(node, document) {
  detach(node);
  if (node.document !== document) place(node, document, null, false);
  settle();
}

/** Takes a node from its parent, or a fragment's children from it.
 * @param {NodeState} node @returns {NodeState[]} */
function take(node) {
  if (node.nodeType !== DOCUMENT_FRAGMENT) {
    if (node.parent !== null) detach(node);
    return [node];
  }
  const children = childStates(node);
  if (children.length === 0) return children;
  children.forEach(unlink);
  noteChange(node);
  recorder.children?.(node, null, children, null, null);
  return children;
}

/**
 * @param {NodeState} parent
 * @param {NodeState[]} added
 * @param {NodeState[]} removed
 * @param {NodeState | null} before
 */
function splice(parent, added, removed, before) {
  if (added.length === 0 && removed.length === 0) return;
  for (let index = 0; index < removed.length; index++) unlink(removed[index]);
  const previous = before === null ? parent.last : before.previous;
  if (before !== null) followers.points?.inserting(parent, before, added.length);
  for (let index = 0; index < added.length; index++) put(parent, added[index], before);
  finishInsertion(parent, added, removed, previous, before);
}

/** @param {NodeState} parent @param {NodeState} node @param {NodeState | null} before */
function put(parent, node, before) {
  link(parent, node, before);
  followers.slots?.childMoved(parent, node);
  followers.customElements?.refreshForms(node);
}

/**
 * @param {NodeState} parent
 * @param {NodeState | NodeState[]} added
 * @param {Nodes} removed
 * @param {NodeState | null} previous
 * @param {NodeState | null} next
 */
function finishInsertion(parent, added, removed, previous, next) {
  noteChange(parent);
  recorder.children?.(parent, added, removed, previous, next);
  if (page.hasScriptsToStart && parent.isConnected && parent.document === page.document) startScripts(parent, added);
  if (followers.customElements !== undefined) settle();
}

/** @param {NodeState} parent @param {NodeState | NodeState[]} added */
const startScripts = (parent, added) => aside(() => page.startScripts(parent.owner, [added].flat().map(nodeOf)));

/** @param {NodeState} parent @param {NodeState} node @param {NodeState | null} before */
function insert(parent, node, before) {
  checkInsertion(parent, node, before);
  const next = before === node ? node.next : before;
  if (node.nodeType === DOCUMENT_FRAGMENT) return splice(parent, take(node), NO_NODES, next);
  if (node.parent !== null) detach(node);
  const previous = next === null ? parent.last : next.previous;
  if (next !== null) followers.points?.inserting(parent, next, 1);
  put(parent, node, next);
  finishInsertion(parent, node, null, previous, next);
}

/** @param {NodeState} parent @param {NodeState} node @param {NodeState} child */
function replace(parent, node, child) {
  checkInsertion(parent, node, child, child);
  const next = child.next === node ? node.next : child.next;
  splice(parent, take(node), child === node ? NO_NODES : [child], next);
}

/** @param {NodeState} parent @param {NodeState | null} node */
function replaceAll(parent, node) {
  splice(parent, node ? take(node) : NO_NODES, childStates(parent), null);
}

/** @param {unknown} parent @returns {any[]} */
function childrenOf(parent) {
  const children = [];
  for (let child = stateOf(parent).first; child !== null; child = child.next) children.push(child.owner);
  return children;
}

/**
 * @template T
 * @param {NodeState} root
 * @param {(element: NodeState, detail: T) => unknown} test
 * @param {T} detail
 * @returns {any[]}
 */
function selectElements(root, test, detail, limit = Infinity) {
  const found = [];
  for (let node = root.first; node !== null && found.length < limit; node = following(node, root)) {
    if (node.nodeType === ELEMENT && test(node, detail)) found.push(node.owner);
  }
  return found;
}

/** @param {NodeState} element @param {(element: any) => unknown} test */
const ownerPasses = (element, test) => test(element.owner);

/** @param {unknown} within @param {(element: any) => unknown} test */
const findElements = (within, test, limit = Infinity) => selectElements(stateOf(within), ownerPasses, test, limit);

module.exports = {
  ATTRIBUTE_CHANGED,
  NodeState,
  TYPES,
  adopt,
  checkInsertion,
  childStates,
  childrenOf,
  contains,
  elementById,
  elementFrom,
  encloses,
  extrasOf,
  findElements,
  followers,
  following,
  indexOf,
  insert,
  invalidateLayout,
  isText,
  lineOf,
  link,
  nodeOf,
  notAChild,
  noteChange,
  page,
  precedes,
  recorder,
  remove,
  replace,
  replaceAll,
  retarget,
  rootOf,
  selectElements,
  setKey,
  stateOf,
  visitDeep,
};
