'use strict';
// From text to nodes. Java parses, and gives outlines.

const { INTERNAL, exception } = require('../../web/idl/index.js');
const { HTML, compileHandler, insideOf, storeAttribute } = require('./element.js');
const { createElement } = require('./html-kinds.js');
const { isInHtml } = require('./node-members.js');
const { CDATASection, Comment, DocumentFragment, DocumentType, ProcessingInstruction, Text } = require('./node.js');
const { batch } = require('./reactions.js');
const tree = require('./tree.js');

const { TYPES, followers, stateOf } = tree;
const native = () => binding('browser.Markup');

/** @param {string[]} attributes names and values in turn @param {string} name */
function valueIn(attributes, name) {
  for (let at = 0; at < attributes.length; at += 2) if (attributes[at] === name) return attributes[at + 1];
  return null;
}

/** HTML's parser gives a few attributes of SVG and MathML a namespace. @param {string} name */
function foreignNamespaceOf(name) {
  if (/^xlink:(actuate|arcrole|href|role|show|title|type)$/.test(name)) return 'http://www.w3.org/1999/xlink';
  if (/^xml:(lang|space)$/.test(name)) return require('./namespaces.js').XML;
  return /^xmlns(:xlink)?$/.test(name) ? require('./namespaces.js').XMLNS : null;
}

/** @param {any} element @param {Outline} outline */
function addAttributes(element, outline) {
  const state = stateOf(element);
  const attributes = outline[3];
  const namespaces = outline[6];
  for (let at = 0; at < attributes.length; at += 2) {
    const name = attributes[at];
    const namespace = namespaces ? namespaces[at / 2] || null : outline[2] === HTML ? null : foreignNamespaceOf(name);
    storeAttribute(state, undefined, name, attributes[at + 1], namespace);
  }
  for (const [name, code, line] of outline[7] ?? []) compileHandler(state, name, code, line);
}

/** A parsed script does not start by being inserted. @param {Outline} outline @param {any} document */
function createParsedElement(outline, document) {
  const { 1: name, 2: namespace, 3: attributes } = outline;
  const colon = document === tree.page.document || stateOf(document).data.isHtml ? -1 : name.indexOf(':');
  const element = createElement(document, colon < 0 ? name : name.slice(colon + 1), namespace || null);
  const state = stateOf(element);
  if (colon >= 0) state.data.prefix = name.slice(0, colon);
  state.data.is = valueIn(attributes, 'is');
  addAttributes(element, outline);
  if (name === 'script') Object.assign(tree.extrasOf(element), { hasStarted: true, keepsOrder: true });
  followers.customElements?.tryUpgrade(state);
  return element;
}

/** The node without its children. @param {Outline} outline @param {any} document */
function createNode(outline, document) {
  const { 0: nodeType, 1: text } = outline;
  if (nodeType === TYPES.ELEMENT) return createParsedElement(outline, document);
  if (nodeType === TYPES.TEXT) return new Text(text, document);
  if (nodeType === TYPES.COMMENT) return new Comment(text, document);
  if (nodeType === TYPES.CDATA_SECTION) return new CDATASection(INTERNAL, text, document);
  const [first = '', second = ''] = outline[3] ?? [];
  if (nodeType === TYPES.PROCESSING_INSTRUCTION) return new ProcessingInstruction(INTERNAL, text, first, document);
  return new DocumentType(INTERNAL, { name: text, publicId: first, systemId: second }, document);
}

/**
 * As the page's own parser makes it: a defined element is constructed before it has its attributes.
 *
 * @param {Outline} outline
 */
function createPageNode(outline) {
  const [nodeType, name, namespace, attributes] = outline;
  const is = nodeType === TYPES.ELEMENT ? valueIn(attributes, 'is') : null;
  if (namespace !== HTML || !followers.customElements?.lookUp(name, is)) return createNode(outline, tree.page.document);
  const { checkpoint } = binding('browser.Loop');
  checkpoint();
  const element = followers.customElements.createNow(name, is, checkpoint);
  batch(() => addAttributes(element, outline));
  checkpoint();
  return element;
}

/**
 * The shadow root that a `<template shadowrootmode>` gives its parent, if this is one.
 *
 * @param {any} parent
 * @param {Outline} outline
 */
function declareShadow(parent, [nodeType, name, , attributes]) {
  const mode =
    nodeType === TYPES.ELEMENT && name === 'template' && valueIn(attributes, 'shadowrootmode')?.toLowerCase();
  if (mode !== 'open' && mode !== 'closed') return undefined;
  const [host, { attachShadow, canHost }] = [stateOf(parent), require('./shadow-root.js')];
  if (host.nodeType !== TYPES.ELEMENT || host.shadow !== null || !canHost(host)) return undefined;
  const has = (/** @type {string} */ flag) => valueIn(attributes, `shadowroot${flag}`) !== null;
  return attachShadow(
    host,
    { mode, delegatesFocus: has('delegatesfocus'), clonable: has('clonable'), serializable: has('serializable') },
    true,
  );
}

/** @param {any} parent @param {Outline[]} outlines */
function build(parent, outlines, attachesShadows = false) {
  const state = stateOf(parent);
  for (const outline of outlines) {
    if (outline[0] === TYPES.TEXT && state.nodeType === TYPES.DOCUMENT) continue;
    const shadow = attachesShadows ? declareShadow(parent, outline) : undefined;
    const node = shadow ?? createNode(outline, state.document);
    if (outline[0] === TYPES.ELEMENT) build(insideOf(node), outline[4], attachesShadows);
    if (shadow) continue;
    tree.link(state, stateOf(node), null);
    followers.slots?.childMoved(state, stateOf(node));
  }
  return parent;
}

/** @param {string} text @param {any} context @returns {Outline[]} */
function parseXmlFragment(text, context) {
  const namespace = require('./serialize.js').escapeAttribute(context.lookupNamespaceURI(null) ?? '');
  const parsed = binding('browser.Xml').parse(`<root xmlns="${namespace}">${text}</root>`);
  if (typeof parsed === 'string') throw exception(`The markup is not valid XML: ${parsed}`, 'SyntaxError');
  return parsed[0][4];
}

/** The caller is in a batch, at whose end the custom elements are upgraded.
 * @param {string} text @param {any} parent the node whose children these would be */
function parseFragment(text, parent, attachesShadows = false) {
  const fragment = new DocumentFragment(stateOf(insideOf(parent)).document);
  if (text === '') return fragment;
  const state = stateOf(parent);
  const context = state.scope === state && state.host ? state.host.owner : parent;
  if (!isInHtml(state)) return build(fragment, parseXmlFragment(text, context));
  return build(
    fragment,
    native().parseFragment(text, context.localName ?? 'body', context.namespaceURI ?? HTML),
    attachesShadows,
  );
}

/** Markup for the root element is parsed as if for the body. @param {any} parent */
const bodyUnless = (parent) => (parent.localName === 'html' ? parent.ownerDocument.createElement('body') : parent);

/** @param {string} text @returns {Outline[]} */
function parseDocument(text) {
  const outlines = native().parseDocument(text);
  // HTML drops the white space before the head, and jsoup does not.
  const children = outlines.find(([nodeType]) => nodeType === TYPES.ELEMENT)?.[4] ?? [];
  const head = children.findIndex(([nodeType]) => nodeType === TYPES.ELEMENT);
  children.splice(0, head, ...children.slice(0, head).filter(([nodeType]) => nodeType !== TYPES.TEXT));
  return outlines;
}

module.exports = { bodyUnless, build, createNode, createPageNode, declareShadow, parseDocument, parseFragment };
