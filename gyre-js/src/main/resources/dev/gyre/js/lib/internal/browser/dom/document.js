'use strict';

const { defineHandlers, fire } = require('../events.js');
const { exception, mixIn, tagAll } = require('../idl.js');
const { changes } = require('./collections.js');
const { Element, HTML } = require('./element.js');
const { HANDLERS, HTMLElement, SVGElement } = require('./html-element.js');
const { classByTag } = require('./html-kinds.js');
const { Comment, DocumentFragment, Node, Text, cloneInto, parentMembers } = require('./node.js');
const events = require('../event-types.js');
const tree = require('./tree.js');

const loop = binding('browser.Loop');

const SVG = 'http://www.w3.org/2000/svg';

/** @param {string} name */
function checkName(name) {
  if (/^[a-zA-Z_:\u0080-\uffff][^\s/>]*$/.test(name)) return name;
  throw exception(`'${name}' is not a valid tag name.`, 'InvalidCharacterError');
}

class Document extends Node {
  /** Elements found by id since the last change. @type {Map<string, unknown>} */
  #found = new Map();
  #foundAt = -1;

  constructor() {
    super(tree.TYPES.DOCUMENT, null);
    this.$document = this;
    this.$isConnected = true;
    this.$readyState = 'complete';
    /** @type {any} */
    this.$focused = null;
    /** @type {unknown} */
    this.$currentScript = null;
    /** Insertions look for scripts only once a script has made one. */
    this.$hasScriptsToStart = false;
  }

  /** @param {any} event */
  $above(event) {
    return this === tree.page.document && event.$type !== 'load' ? globalThis : null;
  }

  /** @param {string} name @param {string | null} namespace @returns {any} */
  $createElement(name, namespace) {
    const Class = namespace === HTML ? (classByTag.get(name) ?? HTMLElement) : namespace === SVG ? SVGElement : Element;
    return new Class(this, name, namespace);
  }

  /** @param {any} parent @param {readonly Node[]} added */
  $startScripts(parent, added) {
    const isScript = (/** @type {any} */ node) => node.$hasStarted === false;
    const scripts = added.flatMap((node) => (isScript(node) ? [node] : tree.findElements(node, isScript)));
    for (const script of isScript(parent) ? [parent] : scripts) require('../loader.js').startInserted(script);
  }

  /** @param {any} element @param {boolean} checkpoints @param {(target: any, event: any) => unknown} [send] */
  $moveFocus(element, checkpoints, send = (target, event) => fire(target, event, checkpoints)) {
    const old = this.$focused?.isConnected ? this.$focused : null;
    if (old === element) return;
    /** @param {unknown} target @param {string[]} types @param {unknown} relatedTarget */
    const announce = (target, types, relatedTarget) =>
      types.forEach(
        (type, index) =>
          target && send(target, new events.FocusEvent(type, { bubbles: index > 0, view: globalThis, relatedTarget })),
      );
    old?.$commitEdit?.(checkpoints);
    this.$focused = null;
    announce(old, ['blur', 'focusout'], element);
    this.$focused = element;
    tree.noteChange(this);
    announce(element, ['focus', 'focusin'], old);
  }

  get nodeName() {
    return '#document';
  }
  get readyState() {
    return this.$readyState;
  }
  get currentScript() {
    return this.$currentScript;
  }
  get defaultView() {
    return this === tree.page.document ? globalThis : null;
  }
  get location() {
    return Reflect.get(globalThis, 'location');
  }
  get URL() {
    return require('../site.js').state.url;
  }
  get baseURI() {
    return this.URL;
  }
  /** @returns {boolean} */
  get hidden() {
    return loop.isHidden();
  }
  get visibilityState() {
    return this.hidden ? 'hidden' : 'visible';
  }
  get doctype() {
    return tree.childrenOf(this).find((child) => child.nodeType === tree.TYPES.DOCUMENT_TYPE) ?? null;
  }
  get documentElement() {
    return tree.elementFrom(this.$first, '$next');
  }
  get scrollingElement() {
    return this.documentElement;
  }
  get head() {
    return this.#section('head');
  }
  get body() {
    return this.#section('body');
  }
  get activeElement() {
    return this.$focused?.isConnected ? this.$focused : this.body;
  }
  get title() {
    return this.#first('title')?.textContent.trim().replace(/\s+/g, ' ') ?? '';
  }

  set title(text) {
    const element = this.#first('title') ?? this.head?.appendChild(this.createElement('title'));
    if (element) element.textContent = text;
  }

  #first(/** @type {string} */ name) {
    return tree.findElements(this, (each) => each.localName === name, 1)[0];
  }

  /** @param {string} name */
  #section(name) {
    let child = this.documentElement?.$first ?? null;
    while (child !== null && child.localName !== name) child = child.$next;
    return child;
  }

  hasFocus() {
    return !this.hidden;
  }
  createTextNode(/** @type {string} */ text) {
    return new Text(`${text}`, this);
  }
  createComment(/** @type {string} */ text) {
    return new Comment(`${text}`, this);
  }
  createDocumentFragment() {
    return new DocumentFragment(this);
  }
  createRange() {
    return new (require('./range.js').Range)();
  }
  createElement(/** @type {string} */ name) {
    return this.createElementNS(HTML, `${name}`.toLowerCase());
  }

  /** @param {string | null} namespace @param {string} name */
  createElementNS(namespace, name) {
    if (name === 'script') this.$hasScriptsToStart = this === tree.page.document;
    return this.$createElement(checkName(`${name}`), namespace || null);
  }

  /** @param {string} kind */
  createEvent(kind) {
    const name = /^(html)?events?$/i.test(kind) ? 'Event' : `${kind}`.replace(/s$/, '');
    if (!Object.hasOwn(events, name)) throw exception(`'${kind}' is not a kind of event.`, 'NotSupportedError');
    return new events[name]('');
  }

  importNode(/** @type {Node} */ node, deep = false) {
    return cloneInto(this, node, deep);
  }

  /** @param {Node} node */
  adoptNode(node) {
    tree.remove(node);
    tree.adopt(node, this, false);
    return node;
  }

  /** @param {unknown} id */
  getElementById(id) {
    const wanted = `${id}`;
    if (this.#foundAt !== changes.count) this.#found.clear();
    this.#foundAt = changes.count;
    if (!this.#found.has(wanted)) this.#found.set(wanted, tree.findElements(this, (each) => each.id === wanted, 1)[0]);
    return (wanted && this.#found.get(wanted)) || null;
  }
}

mixIn(parentMembers, Document);
defineHandlers(Document.prototype, `${HANDLERS} readystatechange visibilitychange`);
tagAll({ Document });

module.exports = { Document };
