'use strict';
// What HTML and SVG elements share: style, data, focus, clicks, and properties that mirror attributes.

const { defineHandlers, dispatch } = require('../events.js');
const { mixIn, tagAll } = require('../idl.js');
const { Element } = require('./element.js');
const events = require('../event-types.js');

const HANDLERS =
  'click dblclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave pointerdown ' +
  'pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel keydown keypress keyup focus ' +
  'blur beforeinput input change submit reset select scroll wheel resize load error animationend transitionend';
const CONTROLS = ['button', 'input', 'select', 'textarea'];
const layout = () => require('./layout.js');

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

  click() {
    if (this.$isDisabled() || this.$rare?.isClicking) return;
    (this.$rare ??= {}).isClicking = true;
    const init = { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 };
    dispatch(this, new events.PointerEvent('click', init), false);
    this.$rare.isClicking = false;
  }

  $isDisabled() {
    return CONTROLS.includes(this.localName) && this.hasAttribute('disabled');
  }
}

class SVGElement extends Element {
  $isDisabled() {
    return false;
  }
}

/** @param {any} key */
const dataName = (key) => `data-${String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** @param {Element} element */
const datasetOf = (element) =>
  new Proxy(
    {},
    {
      get: (target, key) => element.$attribute(dataName(key)) ?? Reflect.get(target, key),
      has: (target, key) => element.hasAttribute(dataName(key)),
      ownKeys: () =>
        element
          .getAttributeNames()
          .filter((name) => name.startsWith('data-'))
          .map((name) => name.slice('data-'.length).replace(/-([a-z])/g, (match, letter) => letter.toUpperCase())),
      getOwnPropertyDescriptor(target, key) {
        const value = element.$attribute(dataName(key));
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

/** @type {ThisType<any> & Record<string, any>} */
const sharedMembers = {
  get style() {
    return this.$kept('style', () => require('./style.js').inlineStyleOf(this));
  },
  set style(text) {
    this.style.cssText = text;
  },
  get dataset() {
    return this.$kept('dataset', () => datasetOf(this));
  },
  get tabIndex() {
    const isControl = CONTROLS.includes(this.localName) || (this.localName === 'a' && this.hasAttribute('href'));
    return Number.parseInt(this.$attribute('tabindex') ?? (isControl ? '0' : '-1'));
  },
  set tabIndex(index) {
    this.setAttribute('tabindex', index);
  },
  $isFocusable() {
    return this.isConnected && !this.$isDisabled() && (this.tabIndex >= 0 || this.hasAttribute('tabindex'));
  },
  focus() {
    if (this.$isFocusable()) this.$document.$moveFocus(this, false);
  },
  blur() {
    if (this.$document.$focused === this) this.$document.$moveFocus(null, false);
  },
  /** What a click does if it is not cancelled is up to the nearest element that does anything. */
  $beginActivation(/** @type {any} */ event, /** @type {boolean} */ checkpoints) {
    if (!(event instanceof events.MouseEvent)) return undefined;
    const actor = event.$path.find((/** @type {any} */ each) => each.$activate && (event.bubbles || each === this));
    return actor?.$activate(event, checkpoints);
  },
};

/** @param {Function} Class @param {string} texts @param {string} [flags] names separated by spaces */
function reflect(Class, texts, flags = '') {
  for (const property of `${texts} ${flags}`.split(' ').filter(Boolean)) {
    const name = property === 'htmlFor' ? 'for' : property.toLowerCase();
    const isFlag = flags.split(' ').includes(property);
    Object.defineProperty(Class.prototype, property, {
      configurable: true,
      enumerable: true,
      get() {
        return isFlag ? this.hasAttribute(name) : (this.$attribute(name) ?? '');
      },
      set(value) {
        if (isFlag) this.toggleAttribute(name, !!value);
        else this.$setAttribute(name, `${value}`);
      },
    });
  }
}

mixIn(sharedMembers, HTMLElement, SVGElement);
for (const Class of [HTMLElement, SVGElement]) defineHandlers(Class.prototype, HANDLERS);
reflect(HTMLElement, 'title lang dir', 'hidden autofocus inert');
tagAll({ HTMLElement, SVGElement });

module.exports = { HANDLERS, HTMLElement, SVGElement, reflect };
