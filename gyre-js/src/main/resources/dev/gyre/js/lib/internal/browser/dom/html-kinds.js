'use strict';
// The class of each HTML tag, and the behaviour of form controls.

const { Event, fire } = require('../events.js');
const { tagAll } = require('../idl.js');
const { HTMLCollection, liveList } = require('./collections.js');
const { HTMLElement, reflect } = require('./html-element.js');
const { DocumentFragment } = require('./node.js');
const events = require('../event-types.js');
const tree = require('./tree.js');

const CONTROLS = 'button, input, select, textarea';

class Control extends HTMLElement {
  /** @returns {any} */
  get form() {
    return this.closest('form');
  }

  /** @param {Event} event @param {boolean} checkpoints */
  $activate(event, checkpoints) {
    const type = Reflect.get(this, 'type');
    return () => {
      if (event.defaultPrevented || !this.isConnected) return;
      if (type === 'submit') this.form?.$submit(this, checkpoints);
      else if (type === 'reset') this.form?.reset();
    };
  }
}

class HTMLButtonElement extends Control {
  get type() {
    return ['button', 'reset'].find((type) => type === this.$attribute('type')) ?? 'submit';
  }
  set type(text) {
    this.setAttribute('type', text);
  }
}

class HTMLTextAreaElement extends Control {
  /** @type {string | null} */
  $value = null;

  get type() {
    return 'textarea';
  }
  get defaultValue() {
    return this.textContent ?? '';
  }
  set defaultValue(text) {
    this.textContent = text;
  }
  get value() {
    return this.$value ?? this.defaultValue;
  }
  set value(text) {
    this.$value = `${text ?? ''}`;
  }
  $reset() {
    this.$value = null;
  }
}

class HTMLInputElement extends Control {
  /** @type {string | null} */
  $value = null;
  /** @type {boolean | null} */
  $checked = null;

  get type() {
    return this.$attribute('type')?.toLowerCase() || 'text';
  }
  set type(text) {
    this.setAttribute('type', text);
  }
  get defaultValue() {
    return this.$attribute('value') ?? '';
  }
  set defaultValue(text) {
    this.setAttribute('value', text);
  }
  get defaultChecked() {
    return this.hasAttribute('checked');
  }
  set defaultChecked(flag) {
    this.toggleAttribute('checked', !!flag);
  }
  get $isToggle() {
    return this.type === 'checkbox' || this.type === 'radio';
  }
  get value() {
    return this.$value ?? this.$attribute('value') ?? (this.$isToggle ? 'on' : '');
  }
  get checked() {
    return this.$checked ?? this.defaultChecked;
  }
  $reset() {
    this.$value = this.$checked = null;
  }

  set value(text) {
    if (this.$isToggle) this.defaultValue = text;
    else this.$value = `${text ?? ''}`;
  }

  set checked(flag) {
    if (flag) for (const other of this.$group()) other.$checked = false;
    this.$checked = !!flag;
    tree.noteChange(this);
  }

  /** @returns {HTMLInputElement[]} */
  $group() {
    const name = this.$attribute('name');
    if (this.type !== 'radio' || !name) return [];
    const isPeer = (/** @type {any} */ each) => each.type === 'radio' && each.name === name && each.form === this.form;
    return tree.findElements(this.getRootNode(), isPeer);
  }

  /**
   * A toggle changes before the listeners run, and back if one cancels.
   *
   * @param {Event} event
   * @param {boolean} checkpoints
   */
  $activate(event, checkpoints) {
    if (!this.$isToggle) return super.$activate(event, checkpoints);
    const [was, chosen] = [this.checked, this.$group().find((each) => each.checked)];
    this.$setChecked(this.type === 'radio' || !was);
    return () => {
      if (event.defaultPrevented) {
        this.$setChecked(was);
        chosen?.$setChecked(true);
      } else if (this.isConnected && !(was && this.type === 'radio')) {
        for (const type of ['input', 'change']) fire(this, new Event(type, { bubbles: true }), checkpoints);
      }
    };
  }

  /**
   * Frameworks put a `checked` of their own on the element, which a user's click does not go through.
   *
   * @param {boolean} flag
   */
  $setChecked(flag) {
    Reflect.set(HTMLInputElement.prototype, 'checked', flag, this);
  }
}

class HTMLOptionElement extends HTMLElement {
  /** @type {boolean | null} */
  $selected = null;

  get text() {
    return `${this.textContent}`.trim();
  }
  get value() {
    return this.$attribute('value') ?? this.text;
  }
  set value(text) {
    this.setAttribute('value', text);
  }
  get defaultSelected() {
    return this.hasAttribute('selected');
  }
  set defaultSelected(flag) {
    this.toggleAttribute('selected', !!flag);
  }
  get $isChosen() {
    return this.$selected ?? this.defaultSelected;
  }

  /** @returns {HTMLSelectElement | undefined} the select of which only one option is chosen */
  get $single() {
    const select = this.closest('select');
    return select instanceof HTMLSelectElement && !select.hasAttribute('multiple') ? select : undefined;
  }

  /** @returns {boolean} */
  get selected() {
    const select = this.$single;
    return select ? select.$options()[select.selectedIndex] === this : this.$isChosen;
  }

  set selected(flag) {
    if (flag) for (const other of this.$single?.$options() ?? []) other.$selected = false;
    this.$selected = !!flag;
  }
}

class HTMLSelectElement extends Control {
  $isCleared = false;

  /** @returns {HTMLOptionElement[]} */
  $options() {
    return tree.findElements(this, (each) => each instanceof HTMLOptionElement);
  }
  $reset() {
    for (const option of this.$options()) option.$selected = null;
  }
  get type() {
    return this.hasAttribute('multiple') ? 'select-multiple' : 'select-one';
  }
  get options() {
    return liveList(HTMLCollection, () => this.$options());
  }
  get value() {
    return this.$options()[this.selectedIndex]?.value ?? '';
  }
  set value(text) {
    this.selectedIndex = this.$options().findIndex((option) => option.value === `${text}`);
  }

  get selectedIndex() {
    const options = this.$options();
    const index = options.findIndex((option) => option.$isChosen);
    return index < 0 && options.length > 0 && !this.$isCleared && this.type === 'select-one' ? 0 : index;
  }

  set selectedIndex(wanted) {
    this.$options().forEach((option, index) => (option.$selected = index === wanted));
    this.$isCleared = wanted < 0;
  }
}

class HTMLFormElement extends HTMLElement {
  get elements() {
    return liveList(HTMLCollection, () => tree.findElements(this, (each) => each.matches(CONTROLS)));
  }
  requestSubmit(submitter = null) {
    this.$submit(submitter, false);
  }

  /** Only the event: a page cannot navigate. @param {unknown} submitter @param {boolean} checkpoints */
  $submit(submitter, checkpoints) {
    fire(this, new events.SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }), checkpoints);
  }

  reset() {
    if (!fire(this, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of this.elements) control.$reset?.();
  }
}

class HTMLLabelElement extends HTMLElement {
  get control() {
    const id = this.$attribute('for');
    if (id !== null) return this.$document.getElementById(id);
    return tree.findElements(this, (each) => each.matches(CONTROLS), 1)[0] ?? null;
  }

  /** @param {Event} event */
  $activate(event) {
    return () => event.defaultPrevented || this.control?.click();
  }
}

class HTMLTemplateElement extends HTMLElement {
  get content() {
    return this.$kept('content', () => new DocumentFragment(this.$document));
  }
  get $inside() {
    return this.content;
  }
}

class HTMLScriptElement extends HTMLElement {
  $hasStarted = false;
  /** One that a script made runs as soon as it can, unless `async` is turned off. */
  $isEager = true;

  get text() {
    return this.textContent;
  }
  set text(code) {
    this.textContent = code;
  }
  get async() {
    return this.$isEager || this.hasAttribute('async');
  }

  set async(flag) {
    this.$isEager = false;
    this.toggleAttribute('async', !!flag);
  }
}

/** @param {Function} Class @param {string} name */
function reflectUrl(Class, name) {
  Object.defineProperty(Class.prototype, name, {
    configurable: true,
    enumerable: true,
    get() {
      const text = this.$attribute(name);
      return text === null ? '' : (require('../site.js').tryResolve(text)?.href ?? text);
    },
    set(text) {
      this.setAttribute(name, text);
    },
  });
}

/** @type {Record<string, any>} */
const classes = {
  HTMLButtonElement,
  HTMLFormElement,
  HTMLInputElement,
  HTMLLabelElement,
  HTMLOptionElement,
  HTMLScriptElement,
  HTMLSelectElement,
  HTMLTemplateElement,
  HTMLTextAreaElement,
};

for (const kind of ['Anchor', 'Image', 'Link']) classes[`HTML${kind}Element`] = subclass(kind);

/** The tags whose class is not named after them. @type {Record<string, string>} */
const TAGS = { Anchor: 'a', Image: 'img', Paragraph: 'p', UList: 'ul', OList: 'ol', Heading: 'h1 h2 h3 h4 h5 h6' };

/** @param {string} kind */
const tagsOf = (kind) => (TAGS[kind] ?? kind.toLowerCase()).split(' ');

/** @param {string} kind */
function subclass(kind) {
  return Object.defineProperty(class extends HTMLElement {}, 'name', { value: `HTML${kind}Element` });
}

/** @type {Map<string, typeof HTMLElement>} */
const classByTag = new Map();
for (const [name, Class] of Object.entries(classes)) {
  for (const tag of tagsOf(name.slice('HTML'.length, -'Element'.length))) classByTag.set(tag, Class);
}

// These add no members, so their elements are plain ones: the engine is several times slower on many prototypes.
for (const kind of 'Html Head Body Div Span Paragraph Heading UList OList LI Style IFrame Table'.split(' ')) {
  const tags = tagsOf(kind);
  const value = (/** @type {unknown} */ node) => node instanceof HTMLElement && tags.includes(node.localName);
  classes[`HTML${kind}Element`] = Object.defineProperty(subclass(kind), Symbol.hasInstance, { value });
}

reflect(Control, 'name', 'disabled required');
reflect(HTMLButtonElement, 'value');
reflect(HTMLInputElement, 'placeholder min max step pattern', 'readOnly');
reflect(HTMLTextAreaElement, 'placeholder', 'readOnly');
reflect(HTMLSelectElement, '', 'multiple');
reflect(HTMLOptionElement, '', 'disabled');
reflect(HTMLLabelElement, 'htmlFor');
reflect(HTMLScriptElement, 'type', 'defer noModule');
reflect(classes.HTMLAnchorElement, 'target rel');
reflect(classes.HTMLImageElement, 'alt');
reflect(classes.HTMLLinkElement, 'rel');
for (const Class of [HTMLScriptElement, classes.HTMLImageElement]) reflectUrl(Class, 'src');
for (const Class of [classes.HTMLAnchorElement, classes.HTMLLinkElement]) reflectUrl(Class, 'href');
tagAll(classes);

module.exports = { classByTag, classes };
