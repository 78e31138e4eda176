'use strict';
// Links, dialogs and disclosure widgets.

const { Event } = require('../../web/event-target.js');
const { exception } = require('../../web/idl/index.js');
const { fire, fireFromTask, isCancelled } = require('../events.js');
const { fireInNextFrame } = require('../frame-events.js');
const { attributeOf, writeAttribute } = require('./element.js');
const { ACTIVATE } = require('./html-element.js');
const events = require('../event-types.js');
const site = require('../site.js');
const tree = require('./tree.js');

const loop = binding('browser.Loop');

const { extrasOf, page } = tree;

/** @param {unknown} link */
function urlOf(link) {
  const address = attributeOf(link, 'href');
  return address === null ? null : site.tryResolve(address);
}

/** @param {Function} Class */
function addUrlParts(Class) {
  for (const part of 'origin protocol username password host hostname port pathname search hash'.split(' ')) {
    Object.defineProperty(Class.prototype, part, {
      configurable: true,
      enumerable: true,
      get() {
        return Reflect.get(urlOf(this) ?? { protocol: ':' }, part) ?? '';
      },
      set(value) {
        const url = urlOf(this);
        if (url && Reflect.set(url, part, value)) writeAttribute(this, 'href', url.href);
      },
    });
  }
}

/** @type {Members} */
const link = {
  toString() {
    return this.href;
  },
  /** Only a link to a script, or to a part of the page, leads anywhere.
   * @param {any} event @param {boolean} checkpoints */
  [ACTIVATE](event, checkpoints) {
    return () => {
      const opensWindow = event.ctrlKey || event.metaKey || event.shiftKey || !['', '_self'].includes(this.target);
      const url = isCancelled(event) || opensWindow || this.hasAttribute('download') ? null : urlOf(this);
      if (url && this.ownerDocument === page.document) site.links.follow?.(url.href, false, checkpoints);
    };
  },
};

/** @type {Members} */
const anchor = {
  get text() {
    return this.textContent;
  },
  set text(text) {
    this.textContent = text;
  },
};

/** @param {boolean} isOpen */
const stateName = (isOpen) => (isOpen ? 'open' : 'closed');

/** Changes that come before the event is sent are told as one. @param {unknown} element @param {boolean} isOpen */
function queueToggle(element, isOpen) {
  const extras = extrasOf(element);
  const toggle = { oldState: extras.toggle?.oldState ?? stateName(!isOpen), newState: stateName(isOpen) };
  extras.toggle = toggle;
  loop.queueTask(() => {
    if (extras.toggle !== toggle) return;
    extras.toggle = undefined;
    fireFromTask(element, new events.ToggleEvent('toggle', toggle));
  });
}

/** @type {Members} */
const details = {
  /** @param {string} name @param {string | null} old @param {string | null} value */
  [tree.ATTRIBUTE_CHANGED](name, old, value) {
    if (name !== 'open' || (old === null) === (value === null)) return;
    queueToggle(this, value !== null);
    if (value === null || !this.name) return;
    const isRival = (/** @type {any} */ each) =>
      each !== this && each.localName === 'details' && each.name === this.name;
    for (const other of tree.findElements(this.getRootNode(), isRival)) other.open = false;
  },
  /** @param {Event} event */
  [ACTIVATE](event) {
    const summary = tree.childrenOf(this).find((child) => child.localName === 'summary');
    const isOnSummary = event.composedPath().includes(summary);
    return () => isOnSummary && !isCancelled(event) && this.toggleAttribute('open');
  },
};

/** Says whether the change may go on. @param {any} dialog @param {boolean} isOpening */
function announce(dialog, isOpening) {
  const init = { oldState: stateName(!isOpening), newState: stateName(isOpening), cancelable: isOpening };
  if (!fire(dialog, new events.ToggleEvent('beforetoggle', init)) || dialog.open === isOpening) return false;
  queueToggle(dialog, isOpening);
  return true;
}

/** @param {any} dialog @param {boolean} isModal */
function show(dialog, isModal) {
  const extras = extrasOf(dialog);
  if (dialog.open) {
    if (!!extras.isModal === isModal) return;
    throw exception(`The dialog is already open, and is ${isModal ? 'not ' : ''}modal.`, 'InvalidStateError');
  }
  if (isModal && !dialog.isConnected) throw exception('The dialog is not in a document.', 'InvalidStateError');
  if (!announce(dialog, true)) return;
  dialog.open = true;
  Object.assign(extras, { isModal, focusedBefore: page.focused });
  const { isFocusable, moveFocus } = require('./focus.js');
  const stops = tree.findElements(dialog, isFocusable);
  const first = stops.find((each) => each.autofocus) ?? stops.find((each) => each.tabIndex >= 0);
  if (dialog.isConnected) moveFocus(first ?? dialog, false);
}

/** @type {Members} */
const dialog = {
  get returnValue() {
    return extrasOf(this).returnValue ?? '';
  },
  set returnValue(text) {
    extrasOf(this).returnValue = `${text}`;
  },
  show() {
    show(this, false);
  },
  showModal() {
    show(this, true);
  },
  close(result = undefined) {
    if (!this.open || !announce(this, false)) return;
    const extras = extrasOf(this);
    const { focusedBefore, isModal } = extras;
    this.open = extras.isModal = false;
    if (result !== undefined) this.returnValue = result;
    if (isModal || this.contains(page.focused)) focusedBefore?.focus();
    fireInNextFrame(this, new Event('close'));
  },
  requestClose(result = undefined) {
    if (this.open && fire(this, new Event('cancel', { cancelable: true }))) this.close(result);
  },
};

module.exports = {
  members: { Anchor: [addUrlParts, link, anchor], Area: [addUrlParts, link], Details: [details], Dialog: [dialog] },
};
