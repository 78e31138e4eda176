'use strict';
// The kinds of event. Each differs from its parent by read-only fields, and what follows from them.

const { CustomEvent, Event, stateOfEvent } = require('../web/event-target.js');
const { mixIn, tagAll } = require('../web/idl/index.js');
const { defineLazy } = require('../base/lazy.js');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
/** @type {Record<string, string>} */
const MODIFIER_FIELDS = { Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' };

/** Each kind's parent, and its fields with their defaults. @type {Record<string, [string, Record<string, unknown>]>} */
const KINDS = {
  ErrorEvent: ['Event', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }],
  PromiseRejectionEvent: ['Event', { promise: undefined, reason: undefined }],
  TaskPriorityChangeEvent: ['Event', { previousPriority: '' }],
  PageTransitionEvent: ['Event', { persisted: false }],
  SubmitEvent: ['Event', { submitter: null }],
  FormDataEvent: ['Event', { formData: null }],
  ToggleEvent: ['Event', { oldState: '', newState: '' }],
  PopStateEvent: ['Event', { state: null }],
  HashChangeEvent: ['Event', { oldURL: '', newURL: '' }],
  ProgressEvent: ['Event', { lengthComputable: false, loaded: 0, total: 0 }],
  StorageEvent: ['Event', { key: null, oldValue: null, newValue: null, url: '', storageArea: null }],
  MediaQueryListEvent: ['Event', { media: '', matches: false }],
  AnimationEvent: ['Event', { animationName: '', elapsedTime: 0, pseudoElement: '' }],
  TransitionEvent: ['Event', { propertyName: '', elapsedTime: 0, pseudoElement: '' }],
  ClipboardEvent: ['Event', { clipboardData: null }],
  BeforeUnloadEvent: ['Event', {}],
  GamepadEvent: ['Event', { gamepad: null }],
  DeviceMotionEvent: [
    'Event',
    { acceleration: null, accelerationIncludingGravity: null, rotationRate: null, interval: 0 },
  ],
  DeviceOrientationEvent: ['Event', { alpha: null, beta: null, gamma: null, absolute: false }],
  UIEvent: ['Event', { view: null, detail: 0, which: 0 }],
  FocusEvent: ['UIEvent', { relatedTarget: null }],
  CompositionEvent: ['UIEvent', { data: '' }],
  TextEvent: ['UIEvent', { data: '' }],
  TouchEvent: ['UIEvent', { ...MODIFIERS, touches: null, targetTouches: null, changedTouches: null }],
  InputEvent: ['UIEvent', { data: null, dataTransfer: null, inputType: '', isComposing: false }],
  KeyboardEvent: [
    'UIEvent',
    { ...MODIFIERS, key: '', code: '', location: 0, repeat: false, isComposing: false, keyCode: 0, charCode: 0 },
  ],
  MouseEvent: [
    'UIEvent',
    {
      ...MODIFIERS,
      screenX: 0,
      screenY: 0,
      clientX: 0,
      clientY: 0,
      movementX: 0,
      movementY: 0,
      button: 0,
      buttons: 0,
      relatedTarget: null,
    },
  ],
  PointerEvent: [
    'MouseEvent',
    { pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0, tiltX: 0, tiltY: 0, twist: 0 },
  ],
  WheelEvent: ['MouseEvent', { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 }],
  DragEvent: ['MouseEvent', { dataTransfer: null }],
};

/** @type {Record<string, Record<string, number>>} */
const CONSTANTS = {
  KeyboardEvent: {
    DOM_KEY_LOCATION_STANDARD: 0,
    DOM_KEY_LOCATION_LEFT: 1,
    DOM_KEY_LOCATION_RIGHT: 2,
    DOM_KEY_LOCATION_NUMPAD: 3,
  },
  WheelEvent: { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 },
};

/** The fields that each kind's old `init` method takes after its first three arguments.
 * @type {Record<string, string>} */
const INIT_ORDER = {
  UIEvent: 'view detail',
  CompositionEvent: 'view data',
  TextEvent: 'view data',
  KeyboardEvent: 'view key location ctrlKey altKey shiftKey metaKey',
  MouseEvent: 'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget',
};

/** @param {any} target */
const cornerOf = (target) => target?.getBoundingClientRect?.() ?? { x: 0, y: 0 };

/** The members that follow from a kind's fields. @type {Record<string, Members>} */
const DERIVED = {
  BeforeUnloadEvent: {
    get returnValue() {
      return stateOfEvent(this).fields?.returnValue ?? '';
    },
    set returnValue(text) {
      stateOfEvent(this).fields = { returnValue: `${text}` };
    },
  },
  KeyboardEvent: {
    get which() {
      return this.keyCode;
    },
  },
  MouseEvent: {
    get which() {
      return this.button + 1;
    },
    get x() {
      return this.clientX;
    },
    get y() {
      return this.clientY;
    },
    get pageX() {
      return this.clientX;
    },
    get pageY() {
      return this.clientY + (this.view?.scrollY ?? 0);
    },
    get offsetX() {
      return Math.round(this.clientX - cornerOf(this.target).x);
    },
    get offsetY() {
      return Math.round(this.clientY - cornerOf(this.target).y);
    },
  },
};

/** @param {string} order */
const initializer = (order) =>
  /** @this {any} @param {any[]} args */
  function (...args) {
    if (this.eventPhase !== 0) return;
    this.initEvent(...args.slice(0, 3));
    const given = order.split(' ').map((field, index) => [field, args[index + 3]]);
    stateOfEvent(this).fields = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  };

/** @type {Record<string, any>} */
const classes = { CustomEvent, Event };

/** @param {string} name */
function defineKind(name) {
  const [parent, defaults] = KINDS[name];
  const fields = Object.keys(defaults);
  const Kind = class extends classes[parent] {
    /** @param {[string, any?]} args */
    constructor(...args) {
      super(...args);
      const init = args[1];
      if (init == null) return;
      const given = (stateOfEvent(this).fields ??= {});
      for (const field of fields) {
        const value = init[field];
        if (value !== undefined) given[field] = convert(value, defaults[field]);
      }
      if (name === 'UIEvent' && (given.view ?? globalThis) !== globalThis)
        throw new TypeError("'view' is not of type 'Window'.");
    }
  };
  for (const field of fields) {
    Object.defineProperty(Kind.prototype, field, {
      configurable: true,
      enumerable: true,
      get() {
        const given = stateOfEvent(this).fields;
        return given && field in given ? given[field] : defaults[field];
      },
    });
  }
  if ('ctrlKey' in defaults) Object.assign(Kind.prototype, { getModifierState });
  if (name in INIT_ORDER) Kind.prototype[`init${name}`] = initializer(INIT_ORDER[name]);
  for (const holder of [Kind, Kind.prototype]) Object.assign(holder, CONSTANTS[name]);
  mixIn(DERIVED[name] ?? {}, Kind);
  tagAll({ [name]: Kind });
  return Object.defineProperty(Kind, 'name', { value: name });
}

/** @param {any} value @param {unknown} like */
function convert(value, like) {
  if (typeof like === 'string') return `${value}`;
  if (typeof like === 'number') return Number(value);
  return typeof like === 'boolean' ? !!value : value;
}

/** @this {any} @param {string} key */
function getModifierState(key) {
  return Object.hasOwn(MODIFIER_FIELDS, key) && this[MODIFIER_FIELDS[key]];
}

for (const name of Object.keys(KINDS)) defineLazy(classes, name, () => defineKind(name));
defineLazy(classes, 'MessageEvent', () => require('../web/messaging/event.js').MessageEvent);

module.exports = classes;
