'use strict';
// Elements: attributes, markup and geometry.

const { exception, mixIn, tagAll } = require('../idl.js');
const { DOMTokenList, changes, listOf, tokensOf } = require('./collections.js');
const { recordValue } = require('./mutations.js');
const { Node, childMembers, parentMembers, textMembers } = require('./node.js');
const tree = require('./tree.js');

const HTML = 'http://www.w3.org/1999/xhtml';
const { ELEMENT } = tree.TYPES;
const layout = () => require('./layout.js');
const markup = () => require('./markup.js');

/** @typedef {{name: string, value: string, namespace: string | null}} Attribute */

/** @param {string} name */
const localPart = (name) => name.slice(name.indexOf(':') + 1);

/** A view of one attribute. */
class Attr {
  #attribute;

  /** @param {Element} ownerElement @param {Attribute} attribute */
  constructor(ownerElement, attribute) {
    this.ownerElement = ownerElement;
    this.#attribute = attribute;
  }

  get name() {
    return this.#attribute.name;
  }
  get nodeName() {
    return this.name;
  }
  get localName() {
    return this.namespaceURI ? localPart(this.name) : this.name;
  }
  get namespaceURI() {
    return this.#attribute.namespace;
  }
  get value() {
    return this.#attribute.value;
  }
  set value(text) {
    this.ownerElement.$store(this.#attribute, this.name, `${text}`, this.namespaceURI);
  }
}

class Element extends Node {
  /** @param {any} document @param {string} localName @param {string | null} namespaceURI */
  constructor(document, localName, namespaceURI) {
    if (document === undefined) throw new TypeError('Illegal constructor');
    super(ELEMENT, document);
    this.localName = localName;
    this.namespaceURI = namespaceURI;
    /** @type {Attribute[]} */
    this.$attributes = [];
  }

  /** HTML's names ignore case. @param {unknown} name */
  $fold(name) {
    return this.namespaceURI === HTML ? `${name}`.toLowerCase() : `${name}`;
  }

  /** @param {string} name */
  $find(name) {
    const all = this.$attributes;
    for (let index = 0; index < all.length; index++) if (all[index].name === name) return all[index];
    return undefined;
  }

  /** @param {string | null} namespace @param {string} name */
  $findIn(namespace, name) {
    return this.$attributes.find(
      (each) => each.namespace === (namespace || null) && (namespace ? localPart(each.name) : each.name) === name,
    );
  }

  $attribute(/** @type {string} */ name) {
    return this.$find(name)?.value ?? null;
  }
  $hasClass(/** @type {string} */ name) {
    return tokensOf(this.$attribute('class')).includes(name);
  }

  /** @param {string} name @param {string} value */
  $setAttribute(name, value) {
    this.$store(this.$find(name), name, value, null);
  }

  /**
   * @param {Attribute | undefined} known
   * @param {string} name
   * @param {string} value
   * @param {string | null} namespace
   */
  $store(known, name, value, namespace) {
    const old = known === undefined ? null : known.value;
    if (known === undefined) this.$attributes.push({ name, value, namespace });
    else known.value = value;
    this.$changed(name, old, value, known === undefined ? namespace : known.namespace);
  }

  /** @param {Attribute | undefined} known */
  $drop(known) {
    if (!known) return;
    this.$attributes.splice(this.$attributes.indexOf(known), 1);
    this.$changed(known.name, known.value, null, known.namespace);
  }

  /** @param {string} name @param {string | null} old @param {string | null} value @param {string | null} namespace */
  $changed(name, old, value, namespace) {
    if (name !== 'style') tree.noteChange(this);
    else if (require('./style.js').affectsLayout(old, value)) tree.noteChange(this);
    else changes.count++;
    recordValue(this, old, namespace === null ? name : localPart(name), namespace);
    if (name.startsWith('on') && name in this) this.$compileHandler(name, value);
  }

  /** Makes a handler of an attribute such as `onclick`. @param {string} name @param {string | null} code */
  $compileHandler(name, code) {
    if (this.$document !== tree.page.document) return;
    const owner = this.localName === 'body' && (name === 'onload' || name === 'onerror') ? globalThis : this;
    /** @this {unknown} @param {unknown} event */
    function handler(event) {
      return new Function('event', `with (document) with (this) {${code}\n}`).call(this, event);
    }
    Reflect.set(owner, name, code === null ? null : handler);
  }

  /** @param {any} document */
  $copy(document) {
    const copy = document.$createElement(this.localName, this.namespaceURI);
    for (const { name, value, namespace } of this.$attributes) copy.$store(undefined, name, value, namespace);
    if (this.localName === 'script') copy.$hasStarted = Reflect.get(this, '$hasStarted');
    return copy;
  }

  get tagName() {
    return this.namespaceURI === HTML ? this.localName.toUpperCase() : this.localName;
  }
  get nodeName() {
    return this.tagName;
  }
  get id() {
    return this.$attribute('id') ?? '';
  }
  set id(text) {
    this.$setAttribute('id', `${text}`);
  }
  get className() {
    return this.$attribute('class') ?? '';
  }
  set className(text) {
    this.$setAttribute('class', `${text}`);
  }
  get classList() {
    return this.$kept('classList', () => new DOMTokenList(this));
  }
  set classList(text) {
    this.className = text;
  }

  /** A snapshot, by index and by name. */
  get attributes() {
    const all = this.$attributes.map((attribute) => new Attr(this, attribute));
    const list = listOf(all);
    for (const attribute of all) if (!(attribute.name in list)) list[attribute.name] = attribute;
    return Object.assign(list, { getNamedItem: (/** @type {string} */ name) => this.getAttributeNode(name) });
  }

  hasAttributes() {
    return this.$attributes.length > 0;
  }
  getAttributeNames() {
    return this.$attributes.map((attribute) => attribute.name);
  }
  getAttribute(/** @type {string} */ name) {
    return this.$attribute(this.$fold(name));
  }
  hasAttribute(/** @type {string} */ name) {
    return this.getAttribute(name) !== null;
  }
  removeAttribute(/** @type {string} */ name) {
    this.$drop(this.$find(this.$fold(name)));
  }

  /** @param {string} name */
  getAttributeNode(name) {
    const known = this.$find(this.$fold(name));
    return known ? new Attr(this, known) : null;
  }

  /** @param {string} name @param {unknown} value */
  setAttribute(name, value) {
    const folded = this.$fold(name);
    const known = this.$find(folded);
    this.$store(known, known === undefined ? checkName(folded) : folded, `${value}`, null);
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
    return this.$findIn(namespace, name)?.value ?? null;
  }
  /** @param {string | null} namespace @param {string} name */
  hasAttributeNS(namespace, name) {
    return this.$findIn(namespace, name) !== undefined;
  }
  /** @param {string | null} namespace @param {string} name */
  removeAttributeNS(namespace, name) {
    this.$drop(this.$findIn(namespace, name));
  }

  /** @param {string | null} namespace @param {string} name @param {unknown} value */
  setAttributeNS(namespace, name, value) {
    this.$store(this.$findIn(namespace, localPart(name)), checkName(name), `${value}`, namespace || null);
  }

  matches(/** @type {string} */ selectors) {
    return require('./selectors.js').compile(`${selectors}`)(this, this);
  }

  /** @param {string} selectors @returns {Element | null} */
  closest(selectors) {
    return this.matches(selectors) ? this : (this.parentElement?.closest(selectors) ?? null);
  }

  /** Where its markup's children go. @returns {Node} */
  get $inside() {
    return this;
  }
  /** @returns {string} */
  get innerHTML() {
    return markup().serializeChildren(this);
  }
  set innerHTML(text) {
    tree.replaceAll(this.$inside, markup().parseFragment(text === null ? '' : `${text}`, this));
  }
  /** @returns {string} */
  get outerHTML() {
    return markup().serialize(this);
  }
  set outerHTML(text) {
    this.$parent?.replaceChild(markup().parseFragment(`${text}`, this.$parent), this);
  }

  /** @param {string} where @param {Node} node */
  insertAdjacentElement(where, node) {
    const [parent, before] = placeBeside(this, where);
    return parent?.insertBefore(node, before) ?? null;
  }

  /** @param {string} where @param {string} text */
  insertAdjacentText(where, text) {
    this.insertAdjacentElement(where, this.$document.createTextNode(text));
  }

  /** @param {string} where @param {string} text */
  insertAdjacentHTML(where, text) {
    const [parent, before] = placeBeside(this, where);
    if (!parent) throw exception('The element has no parent.', 'NoModificationAllowedError');
    parent.insertBefore(markup().parseFragment(`${text}`, parent), before);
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
  scrollTo(/** @type {any} */ options, top = options?.top) {
    this.scrollTop = top ?? this.scrollTop;
  }
}

/** @param {string} name */
function checkName(name) {
  if (/^[^\s/>=]+$/.test(name)) return name;
  throw exception(`'${name}' is not a valid attribute name.`, 'InvalidCharacterError');
}

/** @param {Element} element @param {string} where @returns {[Node | null, Node | null]} */
function placeBeside(element, where) {
  switch (`${where}`.toLowerCase()) {
    case 'beforebegin':
      return [element.$parent, element];
    case 'afterbegin':
      return [element, element.$first];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [element.$parent, element.$next];
    default:
      throw exception(`'${where}' is not a position beside an element.`, 'SyntaxError');
  }
}

for (const members of [parentMembers, childMembers, textMembers]) mixIn(members, Element);
tagAll({ Attr, Element });

module.exports = { Attr, Element, HTML };
