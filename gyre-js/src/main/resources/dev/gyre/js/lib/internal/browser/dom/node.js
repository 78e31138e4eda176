'use strict';
// Nodes other than elements and documents, and what parents and children have in common.

const { EventTarget } = require('../events.js');
const { exception, mixIn, tagAll } = require('../idl.js');
const { HTMLCollection, NodeList, listOf, liveList, tokensOf } = require('./collections.js');
const { recordValue } = require('./mutations.js');
const tree = require('./tree.js');

const { ELEMENT, TEXT, COMMENT, DOCUMENT_TYPE, DOCUMENT_FRAGMENT } = tree.TYPES;
const POSITIONS = { DISCONNECTED: 1, PRECEDING: 2, FOLLOWING: 4, CONTAINS: 8, CONTAINED_BY: 16 };

class Node extends EventTarget {
  /** @param {number} nodeType @param {any} document */
  constructor(nodeType, document) {
    super();
    this.nodeType = nodeType;
    this.$document = document;
    this.$isConnected = false;
    /** @type {any} */
    this.$parent = null;
    /** @type {any} */
    this.$first = null;
    /** @type {any} */
    this.$last = null;
    /** @type {any} */
    this.$previous = null;
    /** @type {any} */
    this.$next = null;
    /** @type {import('./mutations.js').Registration[] | null} */
    this.$observers = null;
    /** What most nodes never need, such as their lists. @type {Record<string, any> | null} */
    this.$rare = null;
  }

  /** @type {(event: any) => any} */
  $above() {
    return this.$parent;
  }
  /** @type {(document: any) => Node} */
  $copy() {
    throw exception('This kind of node cannot be cloned.', 'NotSupportedError');
  }

  /** @param {string} key @param {() => unknown} create */
  $kept(key, create) {
    return ((this.$rare ??= {})[key] ??= create());
  }

  get ownerDocument() {
    return this.$document === this ? null : this.$document;
  }
  get isConnected() {
    return this.$isConnected;
  }
  get parentNode() {
    return this.$parent;
  }
  get parentElement() {
    return this.$parent?.nodeType === ELEMENT ? this.$parent : null;
  }
  get firstChild() {
    return this.$first;
  }
  get lastChild() {
    return this.$last;
  }
  get previousSibling() {
    return this.$previous;
  }
  get nextSibling() {
    return this.$next;
  }
  get childNodes() {
    return this.$kept('childNodes', () => liveList(NodeList, () => tree.childrenOf(this)));
  }
  /** @returns {string | null} */
  get nodeValue() {
    return null;
  }
  set nodeValue(ignored) {}
  /** @returns {string | null} */
  get textContent() {
    return null;
  }
  set textContent(ignored) {}
  hasChildNodes() {
    return this.$first !== null;
  }
  /** @returns {Node} */
  getRootNode() {
    return this.$parent?.getRootNode() ?? this;
  }
  contains(/** @type {Node | null} */ node) {
    return tree.contains(this, node ?? null);
  }
  isSameNode(/** @type {Node} */ node) {
    return node === this;
  }
  cloneNode(deep = false) {
    return cloneInto(this.$document, this, deep);
  }

  /** @param {Node} node */
  appendChild(node) {
    tree.insert(this, node, null);
    return node;
  }

  /** @param {Node} node @param {Node | null} before */
  insertBefore(node, before) {
    tree.insert(this, node, before ?? null);
    return node;
  }

  /** @param {Node} node @param {Node} child */
  replaceChild(node, child) {
    if (!(child instanceof Node)) throw new TypeError('The child to replace is not a Node.');
    tree.replace(this, node, child);
    return child;
  }

  /** @param {Node} child */
  removeChild(child) {
    if (child.$parent !== this) throw tree.notAChild();
    tree.remove(child);
    return child;
  }

  normalize() {
    for (const child of tree.childrenOf(this)) {
      if (child.nodeType !== TEXT) child.normalize();
      else if (child.$data === '' || child.$previous?.nodeType === TEXT) mergeBack(child);
    }
  }

  /** @param {Node} other */
  compareDocumentPosition(other) {
    if (other === this) return 0;
    if (other.getRootNode() !== this.getRootNode()) return POSITIONS.DISCONNECTED;
    if (other.contains(this)) return POSITIONS.CONTAINS | POSITIONS.PRECEDING;
    if (this.contains(other)) return POSITIONS.CONTAINED_BY | POSITIONS.FOLLOWING;
    let node = /** @type {Node | null} */ (this);
    while (node !== null && node !== other) node = tree.following(node, null);
    return node ? POSITIONS.FOLLOWING : POSITIONS.PRECEDING;
  }

  /** @this {any} */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return this.outerHTML ?? this.nodeName;
  }
}
for (const owner of [Node, Node.prototype]) {
  for (const [name, value] of Object.entries(tree.TYPES)) Reflect.set(owner, `${name}_NODE`, value);
  for (const [name, value] of Object.entries(POSITIONS)) Reflect.set(owner, `DOCUMENT_POSITION_${name}`, value);
}

/** @param {Text} text */
function mergeBack(text) {
  if (text.$data !== '') text.$previous.appendData(text.$data);
  tree.remove(text);
}

/** @param {any} document @param {any} node @param {boolean} deep @returns {any} */
function cloneInto(document, node, deep) {
  const copy = node.$copy(document);
  const [from, to] = node.localName === 'template' && node.content ? [node.content, copy.content] : [node, copy];
  if (deep) for (const child of tree.childrenOf(from)) tree.link(to, cloneInto(to.$document, child, true), null);
  return copy;
}

class CharacterData extends Node {
  /** @param {number} nodeType @param {unknown} data @param {any} document */
  constructor(nodeType, data, document) {
    super(nodeType, document);
    this.$data = `${data}`;
  }

  get data() {
    return this.$data;
  }

  set data(text) {
    const old = this.$data;
    this.$data = text === null ? '' : `${text}`;
    tree.noteChange(this);
    recordValue(this, old, null, null);
  }

  get nodeValue() {
    return this.$data;
  }
  set nodeValue(text) {
    this.data = text ?? '';
  }
  get textContent() {
    return this.$data;
  }
  set textContent(text) {
    this.data = text ?? '';
  }
  get length() {
    return this.$data.length;
  }
  appendData(/** @type {string} */ text) {
    this.data += text;
  }
  insertData(/** @type {number} */ offset, /** @type {string} */ text) {
    this.replaceData(offset, 0, text);
  }
  deleteData(/** @type {number} */ offset, /** @type {number} */ count) {
    this.replaceData(offset, count, '');
  }

  /** @param {number} offset @param {number} count */
  substringData(offset, count) {
    if (offset >>> 0 > this.length) throw exception(`The offset ${offset} is past the end.`, 'IndexSizeError');
    return this.$data.substr(offset >>> 0, count >>> 0);
  }

  /** @param {number} offset @param {number} count @param {string} text */
  replaceData(offset, count, text) {
    const end = (offset >>> 0) + this.substringData(offset, count).length;
    this.data = `${this.$data.slice(0, offset >>> 0)}${text}${this.$data.slice(end)}`;
  }
}

class Text extends CharacterData {
  constructor(data = '', document = tree.page.document) {
    super(TEXT, data, document);
  }

  get nodeName() {
    return '#text';
  }
  $copy(/** @type {any} */ document) {
    return new Text(this.$data, document);
  }

  /** @param {number} offset */
  splitText(offset) {
    const rest = new Text(this.substringData(offset, -1), this.$document);
    this.$parent?.insertBefore(rest, this.$next);
    this.deleteData(offset, -1);
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(data = '', document = tree.page.document) {
    super(COMMENT, data, document);
  }

  get nodeName() {
    return '#comment';
  }
  $copy(/** @type {any} */ document) {
    return new Comment(this.$data, document);
  }
}

class DocumentType extends Node {
  /** @param {string} name @param {any} document */
  constructor(name, document) {
    super(DOCUMENT_TYPE, document);
    this.name = name;
  }

  get nodeName() {
    return this.name;
  }
  $copy(/** @type {any} */ document) {
    return new DocumentType(this.name, document);
  }
}

class DocumentFragment extends Node {
  constructor(document = tree.page.document) {
    super(DOCUMENT_FRAGMENT, document);
  }

  get nodeName() {
    return '#document-fragment';
  }
  $copy(/** @type {any} */ document) {
    return new DocumentFragment(document);
  }
  getElementById(/** @type {string} */ id) {
    return tree.findElements(this, (each) => each.id === id, 1)[0] ?? null;
  }
}

/** One node for the arguments of `append` and its like. @param {unknown[]} items @param {any} document */
function gather(items, document) {
  const nodes = items.map((item) => (item instanceof Node ? item : new Text(`${item}`, document)));
  if (nodes.length === 1) return nodes[0];
  const fragment = new DocumentFragment(document);
  for (const node of nodes) fragment.appendChild(node);
  return fragment;
}

/** @param {Node} root @param {string} selectors @param {number} [limit] */
function select(root, selectors, limit) {
  const matches = require('./selectors.js').compile(`${selectors}`);
  return tree.findElements(root, (element) => matches(element, root), limit);
}

/** @param {Node} root @param {(element: any) => unknown} test */
const liveElements = (root, test) => liveList(HTMLCollection, () => tree.findElements(root, test));

/** @type {ThisType<Node> & Record<string, any>} */
const parentMembers = {
  get children() {
    const collect = () => tree.childrenOf(this).filter((child) => child.nodeType === ELEMENT);
    return this.$kept('children', () => liveList(HTMLCollection, collect));
  },
  get childElementCount() {
    return tree.childrenOf(this).filter((child) => child.nodeType === ELEMENT).length;
  },
  get firstElementChild() {
    return tree.elementFrom(this.$first, '$next');
  },
  get lastElementChild() {
    return tree.elementFrom(this.$last, '$previous');
  },
  append(/** @type {unknown[]} */ ...items) {
    this.appendChild(gather(items, this.$document));
  },
  prepend(/** @type {unknown[]} */ ...items) {
    this.insertBefore(gather(items, this.$document), this.$first);
  },
  querySelector(/** @type {string} */ selectors) {
    return select(this, selectors, 1)[0] ?? null;
  },
  querySelectorAll(/** @type {string} */ selectors) {
    return listOf(select(this, selectors));
  },
  replaceChildren(/** @type {unknown[]} */ ...items) {
    const node = gather(items, this.$document);
    tree.checkInsertion(this, node, null, this.$last);
    tree.replaceAll(this, node);
  },
  getElementsByTagName(/** @type {string} */ name) {
    return liveElements(this, (each) => name === '*' || each.localName === each.$fold(name));
  },
  getElementsByClassName(/** @type {string} */ names) {
    const wanted = tokensOf(`${names}`);
    return liveElements(this, (each) => wanted.length > 0 && wanted.every((name) => each.$hasClass(name)));
  },
};

/** @type {ThisType<Node> & Record<string, any>} */
const textMembers = {
  get textContent() {
    let text = '';
    for (let node = this.$first; node !== null; node = tree.following(node, this)) {
      if (node.nodeType === TEXT) text += node.$data;
    }
    return text;
  },
  set textContent(text) {
    tree.replaceAll(this, (text ?? '') === '' ? null : new Text(text, this.$document));
  },
};

/** @param {any} from @param {'$next' | '$previous'} link @param {unknown[]} moving */
function stayingSibling(from, link, moving) {
  let node = from[link];
  while (moving.includes(node)) node = node[link];
  return node;
}

/** @type {ThisType<Node> & Record<string, any>} */
const childMembers = {
  get nextElementSibling() {
    return tree.elementFrom(this.$next, '$next');
  },
  get previousElementSibling() {
    return tree.elementFrom(this.$previous, '$previous');
  },
  remove() {
    tree.remove(this);
  },
  before(/** @type {unknown[]} */ ...items) {
    const [parent, previous] = [this.$parent, stayingSibling(this, '$previous', items)];
    parent?.insertBefore(gather(items, this.$document), previous ? previous.$next : parent.$first);
  },
  after(/** @type {unknown[]} */ ...items) {
    const next = stayingSibling(this, '$next', items);
    this.$parent?.insertBefore(gather(items, this.$document), next);
  },
  replaceWith(/** @type {unknown[]} */ ...items) {
    const [parent, next] = [this.$parent, stayingSibling(this, '$next', items)];
    if (!parent) return;
    const node = gather(items, this.$document);
    if (this.$parent === parent) parent.replaceChild(node, this);
    else parent.insertBefore(node, next);
  },
};

mixIn(parentMembers, DocumentFragment);
mixIn(textMembers, DocumentFragment);
mixIn(childMembers, CharacterData, DocumentType);
const classes = { CharacterData, Comment, DocumentFragment, DocumentType, Node, Text };
tagAll(classes);

module.exports = {
  CharacterData,
  Comment,
  DocumentFragment,
  DocumentType,
  Node,
  Text,
  childMembers,
  cloneInto,
  parentMembers,
  textMembers,
};
