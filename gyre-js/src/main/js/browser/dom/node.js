'use strict';
// Nodes other than elements, attributes and documents.

const { EventTarget } = require('../../web/event-target.js');
const { INTERNAL, checkInternal, exception, mixIn, tagAll } = require('../../web/idl/index.js');
const { NodeList, liveList } = require('./collections.js');
const { childMembers, parentMembers, tagNameOf } = require('./node-members.js');
const tree = require('./tree.js');

const { NodeState, extrasOf, nodeOf, recorder, stateOf } = tree;
const {
  ELEMENT,
  ATTRIBUTE,
  DOCUMENT,
  TEXT,
  CDATA_SECTION,
  PROCESSING_INSTRUCTION,
  COMMENT,
  DOCUMENT_TYPE,
  DOCUMENT_FRAGMENT,
} = tree.TYPES;
const POSITIONS = {
  DISCONNECTED: 1,
  PRECEDING: 2,
  FOLLOWING: 4,
  CONTAINS: 8,
  CONTAINED_BY: 16,
  IMPLEMENTATION_SPECIFIC: 32,
};
/** @type {Record<number, string>} */
const FIXED_NAMES = {
  [TEXT]: '#text',
  [CDATA_SECTION]: '#cdata-section',
  [COMMENT]: '#comment',
  [DOCUMENT]: '#document',
  [DOCUMENT_FRAGMENT]: '#document-fragment',
};
/** @param {import('./tree.js').NodeState} node */
const holdsText = ({ nodeType }) => nodeType === ELEMENT || nodeType === DOCUMENT_FRAGMENT;
const compare = () => require('./compare.js');
const namespaces = () => require('./namespaces.js');

class Node extends EventTarget {
  /** As `stateOf(this)`, but quicker to reach. Fields of one name would collide in the engine's tables. */
  #node;

  /** @param {symbol} key @param {import('./tree.js').NodeState} state */
  constructor(key, state) {
    checkInternal(key);
    super(key, state);
    this.#node = state;
  }

  /** @param {any} node an argument */
  static #checked(node) {
    if (typeof node === 'object' && node !== null && #node in node) return node.#node;
    throw new TypeError('The argument is not a Node.');
  }

  get nodeType() {
    return this.#node.nodeType;
  }
  get ownerDocument() {
    return this.#node.document === this ? null : this.#node.document;
  }
  get isConnected() {
    return this.#node.isConnected;
  }
  get parentNode() {
    return nodeOf(this.#node.parent);
  }
  get parentElement() {
    return this.#node.parent?.nodeType === ELEMENT ? this.#node.parent.owner : null;
  }
  get firstChild() {
    return nodeOf(this.#node.first);
  }
  get lastChild() {
    return nodeOf(this.#node.last);
  }
  get previousSibling() {
    return nodeOf(this.#node.previous);
  }
  get nextSibling() {
    return nodeOf(this.#node.next);
  }
  get childNodes() {
    return (extrasOf(this).childNodes ??= liveList(
      NodeList,
      () => tree.childrenOf(this),
      () => this.#node.version,
    ));
  }
  /** @returns {string} */
  get baseURI() {
    return require('./document.js').baseUrlOf(this.#node.document);
  }
  /** @returns {string} */
  get nodeName() {
    const { nodeType, data, extras } = this.#node;
    if (nodeType === ELEMENT) return tagNameOf(this.#node);
    return FIXED_NAMES[nodeType] ?? extras?.target ?? (data.attribute ?? data).name;
  }
  /** @returns {string | null} */
  get nodeValue() {
    const { nodeType, data } = this.#node;
    return typeof data === 'string' ? data : nodeType === ATTRIBUTE ? data.attribute.value : null;
  }
  set nodeValue(text) {
    const state = this.#node;
    if (typeof state.data === 'string') replaceAllData(state, `${text ?? ''}`);
    else if (state.nodeType === ATTRIBUTE) state.owner.value = text ?? '';
  }

  /** @returns {string | null} */
  get textContent() {
    const root = this.#node;
    if (!holdsText(root)) return this.nodeValue;
    let text = '';
    for (let node = root.first; node !== null; node = tree.following(node, root))
      if (tree.isText(node)) text += node.data;
    return text;
  }

  set textContent(given) {
    const [parent, text] = [this.#node, `${given ?? ''}`];
    if (holdsText(parent)) tree.replaceAll(parent, text === '' ? null : new Text(text, parent.document).#node);
    else this.nodeValue = text;
  }

  hasChildNodes() {
    return this.#node.first !== null;
  }
  /** @param {{composed?: boolean}} [options] @returns {any} */
  getRootNode(options = undefined) {
    let root = tree.rootOf(this.#node);
    while (options?.composed && root.scope?.host) root = tree.rootOf(root.scope.host);
    return root.owner;
  }
  contains(/** @type {Node | null} */ node) {
    return node != null && tree.contains(this.#node, Node.#checked(node));
  }
  isSameNode(/** @type {Node} */ node) {
    return node === this;
  }
  isEqualNode(/** @type {Node | null} */ node) {
    return node != null && compare().areEqual(this.#node, Node.#checked(node));
  }
  lookupNamespaceURI(/** @type {string | null} */ prefix) {
    return namespaces().namespaceAt(this.#node, prefix || null);
  }
  lookupPrefix(/** @type {string | null} */ namespace) {
    return namespace ? namespaces().prefixAt(this.#node, namespace) : null;
  }
  isDefaultNamespace(/** @type {string | null} */ namespace) {
    return this.lookupNamespaceURI(null) === (namespace || null);
  }
  cloneNode(deep = false) {
    return require('./copy.js').cloneInto(this.#node.document, this, deep);
  }

  /** @param {Node} node */
  appendChild(node) {
    tree.insert(this.#node, Node.#checked(node), null);
    return node;
  }

  /** @param {Node} node @param {Node | null} before */
  insertBefore(node, before) {
    tree.insert(this.#node, Node.#checked(node), before == null ? null : Node.#checked(before));
    return node;
  }

  /** @param {Node} node @param {Node} child */
  replaceChild(node, child) {
    tree.replace(this.#node, Node.#checked(node), Node.#checked(child));
    return child;
  }

  /** @param {Node} child */
  removeChild(child) {
    const state = Node.#checked(child);
    if (state.parent !== this.#node) throw tree.notAChild();
    tree.remove(state);
    return child;
  }

  normalize() {
    for (const child of tree.childrenOf(this)) {
      if (child.nodeType !== TEXT) child.normalize();
      else if (child.data === '' || child.previousSibling?.nodeType === TEXT) mergeBack(child);
    }
  }

  /** @param {Node} other */
  compareDocumentPosition(other) {
    return compare().positionOf(Node.#checked(other), this.#node);
  }

  /** @this {any} */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return this.outerHTML ?? this.nodeName;
  }
}
for (const owner of [Node, Node.prototype]) {
  const define = (/** @type {string} */ name, /** @type {number} */ value) =>
    Object.defineProperty(owner, name, { value, enumerable: true });
  for (const [name, value] of Object.entries(tree.TYPES)) define(`${name}_NODE`, value);
  for (const [name, value] of Object.entries(POSITIONS)) define(`DOCUMENT_POSITION_${name}`, value);
}

/** @param {Text} text */
function mergeBack(text) {
  const kept = text.previousSibling;
  if (kept?.nodeType === TEXT) {
    const offset = kept.length;
    if (text.data !== '') kept.appendData(text.data);
    tree.followers.points?.merging(stateOf(text), stateOf(kept), offset);
  }
  tree.remove(stateOf(text));
}

/** @param {import('./tree.js').NodeState} node @param {string} data */
function storeData(node, data) {
  const old = node.data;
  node.data = data;
  tree.noteChange(node);
  recorder.value?.(node, old, null, null);
}

/** @param {import('./tree.js').NodeState} node @param {string} data */
function replaceAllData(node, data) {
  tree.followers.points?.replacingData(node, 0, node.data.length, data.length);
  storeData(node, data);
}

class CharacterData extends Node {
  #text;

  /** @param {symbol} key @param {import('./tree.js').NodeState} state */
  constructor(key, state) {
    super(key, state);
    this.#text = state;
  }

  /** @returns {string} */
  get data() {
    return this.#text.data;
  }

  set data(text) {
    replaceAllData(this.#text, text === null ? '' : `${text}`);
  }

  get length() {
    return this.#text.data.length;
  }
  appendData(/** @type {string} */ text) {
    this.replaceData(this.length, 0, text);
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
    return this.#text.data.substr(offset >>> 0, count >>> 0);
  }

  /** @param {number} offset @param {number} count @param {string} text */
  replaceData(offset, count, text) {
    const [start, added] = [offset >>> 0, `${text}`];
    const { length } = this.substringData(start, count);
    const { data } = this.#text;
    tree.followers.points?.replacingData(this.#text, start, length, added.length);
    storeData(this.#text, data.slice(0, start) + added + data.slice(start + length));
  }
}

class Text extends CharacterData {
  constructor(data = '', document = tree.page.document) {
    super(INTERNAL, new NodeState(TEXT, document, `${data}`));
  }

  get assignedSlot() {
    return tree.followers.slots?.openSlotOf(stateOf(this)) ?? null;
  }
  get wholeText() {
    let first = stateOf(this);
    while (first.previous !== null && tree.isText(first.previous)) first = first.previous;
    let text = first.data;
    for (let node = first.next; node !== null && tree.isText(node); node = node.next) text += node.data;
    return text;
  }

  /** @param {number} offset */
  splitText(offset) {
    const rest = new Text(this.substringData(offset, -1), stateOf(this).document);
    // The standard inserts first, but Chromium's observers hear of the text first.
    storeData(stateOf(this), this.substringData(0, offset));
    this.parentNode?.insertBefore(rest, this.nextSibling);
    if (this.parentNode) tree.followers.points?.splitting(stateOf(this), stateOf(rest), offset >>> 0);
    else tree.followers.points?.replacingData(stateOf(this), offset >>> 0, rest.length, 0);
    return rest;
  }
}

class CDATASection extends Text {
  /** @param {symbol} key @param {string} data @param {any} document */
  constructor(key, data, document) {
    checkInternal(key);
    super(data, document);
    stateOf(this).nodeType = CDATA_SECTION;
  }
}

class ProcessingInstruction extends CharacterData {
  /** @param {symbol} key @param {string} target @param {string} data @param {any} document */
  constructor(key, target, data, document) {
    super(key, new NodeState(PROCESSING_INSTRUCTION, document, data));
    extrasOf(this).target = target;
  }

  /** @returns {string} */
  get target() {
    return extrasOf(this).target;
  }
}

class Comment extends CharacterData {
  constructor(data = '', document = tree.page.document) {
    super(INTERNAL, new NodeState(COMMENT, document, `${data}`));
  }
}

class DocumentType extends Node {
  /** @param {symbol} key @param {{name: string, publicId: string, systemId: string}} names @param {any} document */
  constructor(key, names, document) {
    super(key, new NodeState(DOCUMENT_TYPE, document, names));
  }

  /** @returns {string} */
  get name() {
    return stateOf(this).data.name;
  }
  get publicId() {
    return stateOf(this).data.publicId;
  }
  get systemId() {
    return stateOf(this).data.systemId;
  }
}

class DocumentFragment extends Node {
  constructor(document = tree.page.document) {
    super(INTERNAL, new NodeState(DOCUMENT_FRAGMENT, document, null));
  }

  getElementById(/** @type {string} */ id) {
    return tree.elementById(stateOf(this), `${id}`);
  }
}

mixIn(parentMembers, DocumentFragment);
mixIn(childMembers, CharacterData, DocumentType);
tagAll({ CDATASection, CharacterData, Comment, DocumentFragment, DocumentType, Node, ProcessingInstruction, Text });

module.exports = {
  CDATASection,
  CharacterData,
  Comment,
  DocumentFragment,
  DocumentType,
  Node,
  POSITIONS,
  ProcessingInstruction,
  Text,
};
