'use strict';
// Elements: attributes, markup and geometry.

const { findStateOfTarget } = require('../../web/event-target.js');
const { INTERNAL, exception, mixIn, tagAll } = require('../../web/idl/index.js');
const { DOMTokenList, changes } = require('./collections.js');
const {
  HTML,
  childMembers,
  compileSelectors,
  findAttribute: find,
  findFolded,
  foldName,
  parentMembers,
  searchMembers,
  tagNameOf,
} = require('./node-members.js');
const { DocumentFragment, Node } = require('./node.js');
const { batch, settle } = require('./reactions.js');
const tree = require('./tree.js');

const { NodeState, extrasOf, followers, recorder, stateOf } = tree;
const { DOCUMENT, ELEMENT } = tree.TYPES;
/** The tags whose `name` makes them a property of the window. */
const NAMED_TAGS = ['embed', 'form', 'img', 'object'];
/** Attributes' names that have been found to need no folding and no check. @type {Set<string>} */
const plainNames = new Set();
const MAX_PLAIN_NAMES = 500;
const attrs = () => require('./attr.js');
const layout = () => require('./layout.js');
const markup = () => require('./markup.js');
const serializer = () => require('./serialize.js');

/**
 * @typedef {{name: string, value: string, namespace: string | null, node: State | null, staysLast?: boolean}} Attribute
 * with its `Attr`, once asked for. Chromium adds the attribute for `element.style` only when a script looks for it, so
 * until then it stays last.
 */
/** @typedef {import('./tree.js').NodeState} State an element's, whose `data` holds its names and attributes */

/** @param {string} name */
const localPart = (name) => name.slice(name.indexOf(':') + 1);

/** @param {Attribute[]} all */
const keepsLast = (all) => all.length > 0 && all[all.length - 1].staysLast;

/** @param {State} element @returns {Attribute[]} */
function attributesOf(element) {
  const all = element.data.attributes;
  if (keepsLast(all)) all[all.length - 1].staysLast = false;
  return all;
}

/** @param {State} element @param {string | null} namespace @param {string} name */
const findIn = (element, namespace, name) =>
  /** @type {Attribute[]} */ (element.data.attributes).find(
    (each) => each.namespace === (namespace || null) && (namespace ? localPart(each.name) : each.name) === name,
  );

/** As `getAttribute`, for a name that is known to be folded. @param {unknown} element @param {string} name */
const attributeOf = (element, name) => find(stateOf(element), name)?.value ?? null;

/** As `setAttribute`, with no checks. @param {unknown} element @param {string} name @param {string} value */
function writeAttribute(element, name, value) {
  const state = stateOf(element);
  storeAttribute(state, find(state, name), name, value, null);
}

/** For `element.style`. @param {unknown} element @param {string} text */
function writeStyle(element, text) {
  const state = stateOf(element);
  const known = find(state, 'style');
  if (known !== undefined) return storeAttribute(state, known, 'style', text, null);
  state.data.attributes.push({ name: 'style', value: text, namespace: null, node: null, staysLast: true });
  return noteAttribute(state, 'style', null, text, null);
}

/** @param {Attribute[]} all @param {Attribute} added */
function addAttribute(all, added) {
  if (keepsLast(all)) all.splice(all.length - 1, 0, added);
  else all.push(added);
}

/**
 * @param {State} element
 * @param {Attribute | undefined} known
 * @param {string} name
 * @param {string} value
 * @param {string | null} namespace
 */
function storeAttribute(element, known, name, value, namespace) {
  const old = known === undefined ? null : known.value;
  if (known === undefined) addAttribute(element.data.attributes, { name, value, namespace, node: null });
  else known.value = value;
  noteAttribute(element, name, old, value, known === undefined ? namespace : known.namespace);
}

/** @param {State} element @param {Attribute | undefined} known */
function drop(element, known) {
  if (!known) return;
  element.data.attributes.splice(element.data.attributes.indexOf(known), 1);
  if (known.node !== null) known.node.data.element = null;
  noteAttribute(element, known.name, known.value, null, known.namespace);
}

/**
 * @param {State} element
 * @param {string} name
 * @param {string | null} old
 * @param {string | null} value
 * @param {string | null} namespace
 */
function noteAttribute(element, name, old, value, namespace) {
  if (name !== 'style' || tree.page.needsLayout || require('./style.js').affectsLayout(old, value))
    tree.noteChange(element);
  else changes.count++;
  const localName = namespace === null ? name : localPart(name);
  recorder.value?.(element, old, localName, namespace);
  if (namespace === null && name !== 'class') applyAttribute(element, name, old, value);
  if (followers.customElements === undefined) return;
  followers.customElements.attributeChanged(element, localName, old, value, namespace);
  settle();
}

/** @param {State} element @param {string} name @param {string | null} old @param {string | null} value */
function applyAttribute(element, name, old, value) {
  if (name === 'id' || (name === 'name' && NAMED_TAGS.includes(element.data.localName))) {
    tree.setKey(element, name, value ?? '');
  } else if (name === 'slot' || name === 'name') {
    followers.slots?.renamed(element, name, old, value);
  } else if (name === 'open') {
    element.owner[tree.ATTRIBUTE_CHANGED]?.(name, old, value);
  } else if (name === 'autofocus' && value !== null) {
    require('./focus.js').expectAutofocus();
  } else if (name.startsWith('on')) {
    compileHandler(element, name, value);
  }
}

/** Makes a handler of an attribute such as `onclick`.
 * @param {State} element @param {string} name @param {string | null} code @param {number} [line] in the page's text */
function compileHandler(element, name, code, line) {
  if (element.document !== tree.page.document || !(name in element.owner)) return;
  const isWindows = element.data.localName === 'body' && (name === 'onload' || name === 'onerror');
  /** @this {unknown} @param {unknown} event */
  function handler(event) {
    const body = `with (document) with (this) {${code}\n}`;
    if (line === undefined) return new Function('event', body).call(this, event);
    // Blank lines make its line numbers those of the page.
    const text = `${'\n'.repeat(line - 1)}({ ${name}(event) { ${body} } }).${name}`;
    return binding('browser.Site').runScript(require('../site.js').state.name, text).call(this, event);
  }
  Reflect.set(isWindows ? globalThis : element.owner, name, code === null ? null : handler);
}

/** Where the children in a node's markup go. A template keeps its own in a document where nothing runs.
 * @param {any} node */
function insideOf(node) {
  const state = stateOf(node);
  if (state.nodeType !== ELEMENT || state.data.localName !== 'template' || state.data.namespaceURI !== HTML)
    return node;
  const extras = extrasOf(node);
  if (extras.content === undefined) {
    extras.content = new DocumentFragment(require('./document.js').inertDocumentOf(state.document));
    stateOf(extras.content).host = state;
  }
  return extras.content;
}

class Element extends Node {
  /** As `stateOf(this)`, but quicker to reach. @type {any} */
  #element;

  /** @param {any} document @param {string} localName @param {string | null} namespaceURI */
  constructor(document, localName, namespaceURI) {
    if (
      typeof localName !== 'string' ||
      !(document === tree.page.document || findStateOfTarget(document) instanceof NodeState)
    ) {
      // A custom element's `super()` ends here, and gets the element that is being upgraded, or a new one.
      const custom = followers.customElements?.construct(new.target);
      if (custom === undefined) throw new TypeError('Illegal constructor');
      return custom;
    }
    const data = { localName, namespaceURI, prefix: null, attributes: [], is: null, custom: null };
    const state = new NodeState(ELEMENT, document, data);
    super(INTERNAL, state);
    this.#element = state;
  }

  /** @returns {string} */
  get localName() {
    return this.#element.data.localName;
  }
  /** @returns {string | null} */
  get namespaceURI() {
    return this.#element.data.namespaceURI;
  }
  /** @returns {string | null} */
  get prefix() {
    return this.#element.data.prefix;
  }
  get tagName() {
    return tagNameOf(this.#element);
  }
  get id() {
    return this.#element.keys?.id ?? '';
  }
  set id(text) {
    writeAttribute(this, 'id', `${text}`);
  }
  get className() {
    return find(this.#element, 'class')?.value ?? '';
  }
  set className(text) {
    writeAttribute(this, 'class', `${text}`);
  }
  get classList() {
    return (extrasOf(this).classList ??= new DOMTokenList(this));
  }
  set classList(text) {
    this.className = text;
  }

  get part() {
    return (extrasOf(this).part ??= new DOMTokenList(this, 'part'));
  }
  set part(text) {
    writeAttribute(this, 'part', `${text}`);
  }
  get slot() {
    return find(this.#element, 'slot')?.value ?? '';
  }
  set slot(text) {
    writeAttribute(this, 'slot', `${text}`);
  }
  get assignedSlot() {
    return followers.slots?.openSlotOf(this.#element) ?? null;
  }
  get shadowRoot() {
    const { shadow } = this.#element;
    return shadow?.data.mode === 'open' ? shadow.owner : null;
  }
  attachShadow(/** @type {any} */ init) {
    return require('./shadow-root.js').attachShadow(this.#element, init);
  }

  get attributes() {
    return (extrasOf(this).attributes ??= attrs().mapOf(this.#element));
  }
  hasAttributes() {
    return attributesOf(this.#element).length > 0;
  }
  getAttributeNames() {
    return attributesOf(this.#element).map((attribute) => attribute.name);
  }
  getAttribute(/** @type {string} */ name) {
    return findFolded(this.#element, name)?.value ?? null;
  }
  hasAttribute(/** @type {string} */ name) {
    return findFolded(this.#element, name) !== undefined;
  }
  removeAttribute(/** @type {string} */ name) {
    drop(this.#element, findFolded(this.#element, name));
  }

  getAttributeNode(/** @type {string} */ name) {
    return attrs().attrOf(this.#element, findFolded(this.#element, name));
  }
  /** @param {string | null} namespace @param {string} name */
  getAttributeNodeNS(namespace, name) {
    return attrs().attrOf(this.#element, findIn(this.#element, namespace, name));
  }
  setAttributeNode(/** @type {unknown} */ attr) {
    return attrs().attach(this.#element, attr);
  }
  setAttributeNodeNS(/** @type {unknown} */ attr) {
    return attrs().attach(this.#element, attr);
  }
  removeAttributeNode(/** @type {unknown} */ attr) {
    return attrs().detach(this.#element, attr);
  }

  /** @param {string} name @param {unknown} value */
  setAttribute(name, value) {
    const element = this.#element;
    const checked = plainNames.has(name) ? name : nameToSet(element, name);
    const text = `${value}`;
    storeAttribute(element, find(element, checked), checked, text, null);
  }

  /** @param {string} name @param {boolean} [force] */
  toggleAttribute(name, force = undefined) {
    const wanted = force === undefined ? !this.hasAttribute(name) : !!force;
    if (!wanted) this.removeAttribute(name);
    else if (!this.hasAttribute(name)) this.setAttribute(name, '');
    return wanted;
  }

  /** @param {string | null} namespace @param {string} name */
  getAttributeNS(namespace, name) {
    return findIn(this.#element, namespace, name)?.value ?? null;
  }
  /** @param {string | null} namespace @param {string} name */
  hasAttributeNS(namespace, name) {
    return findIn(this.#element, namespace, name) !== undefined;
  }
  /** @param {string | null} namespace @param {string} name */
  removeAttributeNS(namespace, name) {
    drop(this.#element, findIn(this.#element, namespace, name));
  }

  /** @param {string | null} namespace @param {string} name @param {unknown} value */
  setAttributeNS(namespace, name, value) {
    const { localName } = require('./namespaces.js').splitName(namespace || null, checkName(`${name}`));
    const known = findIn(this.#element, namespace, localName);
    storeAttribute(this.#element, known, `${name}`, `${value}`, namespace || null);
  }

  matches(/** @type {string} */ selectors) {
    return compileSelectors(`${selectors}`)(this.#element, this.#element);
  }

  webkitMatchesSelector(/** @type {string} */ selectors) {
    return this.matches(selectors);
  }

  /** @param {string} selectors @returns {Element | null} */
  closest(selectors) {
    const matches = compileSelectors(`${selectors}`);
    for (let at = /** @type {State | null} */ (this.#element); at?.nodeType === ELEMENT; at = at.parent) {
      if (matches(at, this.#element)) return at.owner;
    }
    return null;
  }

  /** @returns {string} */
  get outerHTML() {
    return serializer().outerMarkup(this.#element);
  }
  set outerHTML(text) {
    const { parent } = this.#element;
    if (parent?.nodeType === DOCUMENT) throw exception('The element is the root.', 'NoModificationAllowedError');
    const source = text === null ? '' : `${text}`;
    if (parent) batch(() => tree.replace(parent, stateOf(markup().parseFragment(source, parent.owner)), this.#element));
  }

  /** @param {string} where @param {Node} node */
  insertAdjacentElement(where, node) {
    const [parent, before] = placeBeside(this, where);
    return parent?.insertBefore(node, before) ?? null;
  }

  /** @param {string} where @param {string} text */
  insertAdjacentText(where, text) {
    this.insertAdjacentElement(where, this.ownerDocument.createTextNode(text));
  }

  /** @param {string} where @param {string} text */
  insertAdjacentHTML(where, text) {
    const [parent, before] = placeBeside(this, where);
    if (!parent || parent.nodeType === DOCUMENT)
      throw exception('The element has no parent.', 'NoModificationAllowedError');
    const source = `${text}`;
    batch(() => parent.insertBefore(markup().parseFragment(source, markup().bodyUnless(parent)), before));
  }

  getBoundingClientRect() {
    return layout().boundingRect(this);
  }
  getClientRects() {
    return layout().boxOf(this) ? [this.getBoundingClientRect()] : [];
  }
  get clientWidth() {
    return Math.round(layout().clientArea(this).width);
  }
  get clientHeight() {
    return Math.round(layout().clientArea(this).height);
  }
  get scrollHeight() {
    return Math.round(layout().scrollHeight(this));
  }
  /** @returns {number} */
  get scrollTop() {
    return layout().scrollTop(this);
  }
  set scrollTop(top) {
    layout().scrollTo(this, top);
  }
  get clientTop() {
    return layout().boxOf(this)?.border[0] ?? 0;
  }
  get clientLeft() {
    return layout().boxOf(this)?.border[3] ?? 0;
  }
  /** Nothing scrolls sideways. */
  get scrollLeft() {
    return 0;
  }
  set scrollLeft(ignored) {}
  get scrollWidth() {
    return this.clientWidth;
  }
  /** @param {any} [options] */
  scrollIntoView(options = true) {
    layout().scrollIntoView(this, options === false ? 'end' : (options?.block ?? 'start'));
  }
  scrollTo(/** @type {any} */ options, top = options?.top) {
    this.scrollTop = top ?? this.scrollTop;
  }
}

/** @param {string} name */
function checkName(name) {
  if (/^[^\s/>=]+$/.test(name)) return name;
  throw exception(`'${name}' is not a valid attribute name.`, 'InvalidCharacterError');
}

/** The parser allows names that a script may only set again. @param {State} element @param {unknown} given */
function nameToSet(element, given) {
  const name = foldName(element, given);
  if (/^[a-z][a-z\d-]*$/.test(name) && plainNames.size < MAX_PLAIN_NAMES) plainNames.add(name);
  return find(element, name) === undefined ? checkName(name) : name;
}

/** @param {Element} element @param {string} where @returns {[Node | null, Node | null]} */
function placeBeside(element, where) {
  switch (`${where}`.toLowerCase()) {
    case 'beforebegin':
      return [element.parentNode, element];
    case 'afterbegin':
      return [element, element.firstChild];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [element.parentNode, element.nextSibling];
    default:
      throw exception(`'${where}' is not a position beside an element.`, 'SyntaxError');
  }
}

/** @param {any} node @param {string} text @param {boolean} attachesShadows */
function setMarkup(node, text, attachesShadows) {
  batch(() => tree.replaceAll(stateOf(insideOf(node)), stateOf(markup().parseFragment(text, node, attachesShadows))));
}

/** Of elements and shadow roots. @type {ThisType<Node> & Record<string, any>} */
const markupMembers = {
  get innerHTML() {
    return serializer().innerMarkup(stateOf(this));
  },
  set innerHTML(text) {
    setMarkup(this, text === null ? '' : `${text}`, false);
  },
  getHTML(options = undefined) {
    return serializer().innerMarkup(stateOf(this), options);
  },
  setHTMLUnsafe(/** @type {string} */ text) {
    setMarkup(this, `${text}`, true);
  },
};

for (const members of [parentMembers, searchMembers, childMembers, markupMembers]) mixIn(members, Element);
tagAll({ Element });

module.exports = {
  Element,
  HTML,
  attributeOf,
  attributesOf,
  checkName,
  compileHandler,
  drop,
  findIn,
  insideOf,
  localPart,
  markupMembers,
  noteAttribute,
  storeAttribute,
  writeAttribute,
  writeStyle,
};
