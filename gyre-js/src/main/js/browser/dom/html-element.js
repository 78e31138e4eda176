'use strict';
// What HTML and SVG elements share: style, data, focus, clicks, and properties that mirror attributes.

const { defineHandlers, stateOfEvent } = require('../../web/event-target.js');
const { exception, mixIn, tagAll } = require('../../web/idl/index.js');
const { BEGIN_ACTIVATION, dispatch } = require('../events.js');
const { Element, attributeOf, writeAttribute } = require('./element.js');
const { reflect, reflectText, toInteger } = require('./reflect.js');
const { extrasOf, stateOf } = require('./tree.js');
const events = require('../event-types.js');

const HANDLERS =
  'click auxclick dblclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave ' +
  'pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel keydown keypress ' +
  'keyup focus blur beforeinput input change invalid formdata submit reset select selectionchange selectstart copy ' +
  'cut paste drag dragstart dragend dragenter dragleave dragover drop beforetoggle toggle cancel close slotchange ' +
  'scroll scrollend wheel resize load error abort play pause ended timeupdate animationstart animationiteration ' +
  'animationend transitionstart transitionend transitioncancel';
const ARIA =
  'Atomic AutoComplete Busy Checked ColCount ColIndex ColSpan Current Description Disabled Expanded HasPopup Hidden ' +
  'Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ' +
  'ReadOnly Relevant Required RoleDescription RowCount RowIndex RowSpan Selected SetSize Sort ValueMax ValueMin ' +
  'ValueNow ValueText';
const CONTROLS = ['button', 'input', 'select', 'textarea'];
/** The method of an element that a click does something to. It returns what to do once the listeners have run. */
const ACTIVATE = Symbol('activate');
const layout = () => require('./layout.js');
const focusing = () => require('./focus.js');

/** @param {any} element @returns {boolean} */
const isDisabled = (element) => require('./disabled.js').isActuallyDisabled(element);

/** @param {any} element @param {boolean} isTrusted @param {boolean} checkpoints */
function simulateClick(element, isTrusted, checkpoints) {
  const extras = extrasOf(element);
  if (((CONTROLS.includes(element.localName) || extras.formPart) && isDisabled(element)) || extras.isClicking) return;
  extras.isClicking = true;
  const init = { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 };
  const event = new events.PointerEvent('click', init);
  stateOfEvent(event).isTrusted = isTrusted;
  dispatch(stateOf(element), event, stateOfEvent(event), checkpoints, element);
  extras.isClicking = false;
}

/** An attribute that says yes or no. @param {unknown} element @param {string} name @returns {boolean | undefined} */
function switchOf(element, name) {
  const text = attributeOf(element, name)?.toLowerCase() ?? 'inherit';
  if (['', 'true', 'yes', 'plaintext-only'].includes(text)) return true;
  return text === 'false' || text === 'no' ? false : undefined;
}

class HTMLElement extends Element {
  get offsetWidth() {
    return Math.round(layout().boxOf(this)?.width ?? 0);
  }
  get offsetHeight() {
    return Math.round(layout().boxOf(this)?.height ?? 0);
  }
  get offsetLeft() {
    return Math.round(layout().offsetOf(this).x);
  }
  get offsetTop() {
    return Math.round(layout().offsetOf(this).y);
  }
  get offsetParent() {
    return layout().offsetOf(this).parent;
  }

  /** Like the real one, it forces layout. */
  get innerText() {
    layout().boxOf(this);
    return this.textContent;
  }

  set innerText(text) {
    this.textContent = text;
  }

  get outerText() {
    return this.innerText;
  }
  set outerText(text) {
    if (!this.parentNode) throw exception('The element has no parent.', 'NoModificationAllowedError');
    this.parentNode.replaceChild(this.ownerDocument.createTextNode(`${text ?? ''}`), this);
  }

  get contentEditable() {
    if (attributeOf(this, 'contenteditable')?.toLowerCase() === 'plaintext-only') return 'plaintext-only';
    return `${switchOf(this, 'contenteditable') ?? 'inherit'}`;
  }
  set contentEditable(given) {
    const text = `${given}`.toLowerCase();
    if (text === 'inherit') this.removeAttribute('contenteditable');
    else if (['true', 'false', 'plaintext-only'].includes(text)) writeAttribute(this, 'contenteditable', text);
    else throw exception(`'${given}' is not a value of contentEditable.`, 'SyntaxError');
  }
  /** @returns {boolean} */
  get isContentEditable() {
    return switchOf(this, 'contenteditable') ?? this.parentElement?.isContentEditable ?? false;
  }
  get draggable() {
    return switchOf(this, 'draggable') ?? (this.localName === 'img' || this.matches('a[href]'));
  }
  set draggable(flag) {
    writeAttribute(this, 'draggable', `${!!flag}`);
  }
  /** @returns {boolean} */
  get spellcheck() {
    return switchOf(this, 'spellcheck') ?? this.parentElement?.spellcheck ?? true;
  }
  set spellcheck(flag) {
    writeAttribute(this, 'spellcheck', `${!!flag}`);
  }
  /** @returns {boolean} */
  get translate() {
    return switchOf(this, 'translate') ?? this.parentElement?.translate ?? true;
  }
  set translate(flag) {
    writeAttribute(this, 'translate', flag ? 'yes' : 'no');
  }

  attachInternals() {
    return require('./internals.js').attachInternals(this);
  }

  click() {
    simulateClick(this, false, false);
  }
}

class SVGElement extends Element {}

/** @param {any} key */
const dataName = (key) => `data-${String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** @param {Element} element */
const datasetOf = (element) =>
  new Proxy(
    {},
    {
      get: (target, key) => attributeOf(element, dataName(key)) ?? Reflect.get(target, key),
      has: (target, key) => element.hasAttribute(dataName(key)),
      ownKeys: () =>
        element
          .getAttributeNames()
          .filter((name) => name.startsWith('data-'))
          .map((name) => name.slice('data-'.length).replace(/-([a-z])/g, (match, letter) => letter.toUpperCase())),
      getOwnPropertyDescriptor(target, key) {
        const value = attributeOf(element, dataName(key));
        return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
      },
      set(target, key, value) {
        element.setAttribute(dataName(key), value);
        return true;
      },
      deleteProperty(target, key) {
        element.removeAttribute(dataName(key));
        return true;
      },
    },
  );

/** @type {Members} */
const sharedMembers = {
  get style() {
    return (extrasOf(this).style ??= require('./style.js').inlineStyleOf(this));
  },
  set style(text) {
    this.style.cssText = text;
  },
  get dataset() {
    return (extrasOf(this).dataset ??= datasetOf(this));
  },
  get tabIndex() {
    const index = toInteger(attributeOf(this, 'tabindex'));
    if (!Number.isNaN(index)) return index;
    return CONTROLS.includes(this.localName) || this.matches('a[href], area[href], iframe, details > summary') ? 0 : -1;
  },
  set tabIndex(index) {
    this.setAttribute('tabindex', index);
  },
  focus() {
    focusing().focus(this);
  },
  blur() {
    focusing().blur(this);
  },
  /** What a click does if it is not cancelled is up to the nearest element that does anything. */
  [BEGIN_ACTIVATION](/** @type {any} */ event, /** @type {boolean} */ checkpoints) {
    if (!(event instanceof events.MouseEvent)) return undefined;
    const actor = event
      .composedPath()
      .find((/** @type {any} */ each) => each[ACTIVATE] && (event.bubbles || each === this));
    return actor?.[ACTIVATE](event, checkpoints);
  },
};

/** @param {Function} Class the base class of a namespace's elements */
function addSharedMembers(Class) {
  mixIn(sharedMembers, Class);
  defineHandlers(Class.prototype, HANDLERS);
  return Class;
}

[HTMLElement, SVGElement].forEach(addSharedMembers);
reflect(HTMLElement, 'title lang dir=|ltr|rtl|auto accessKey inputMode enterKeyHint nonce hidden? autofocus? inert?');
reflectText(Element, 'role', 'role');
for (const name of ARIA.split(' ')) reflectText(Element, `aria${name}`, `aria-${name.toLowerCase()}`);
tagAll({ HTMLElement, SVGElement });

module.exports = { ACTIVATE, ARIA, HANDLERS, HTMLElement, SVGElement, addSharedMembers, isDisabled, simulateClick };
