'use strict';
// Opens a page: makes the global object a window, and starts loading.

const { Event, EventTarget } = require('../web/event-target.js');
const { mixIn } = require('../web/idl/index.js');
const { adoptGlobal, current, fireFromTask } = require('./events.js');
const { defineGlobals, defineLazy } = require('../base/lazy.js');
const { fail } = require('./lifecycle.js');
const { Document, createDocument } = require('./dom/document.js');
const { HTML } = require('./dom/element.js');
const { HANDLERS } = require('./dom/html-element.js');
const site = require('./site.js');
const tree = require('./dom/tree.js');

const loop = binding('browser.Loop');
const native = binding('browser.Site');

const GLOBALS = {
  './timers.js': 'requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback IdleDeadline',
  './messaging.js': 'postMessage',
  './storage.js': 'localStorage sessionStorage Storage',
  './event-types.js':
    'UIEvent FocusEvent InputEvent KeyboardEvent MouseEvent PointerEvent SubmitEvent PageTransitionEvent ' +
    'AnimationEvent ClipboardEvent CompositionEvent DragEvent FormDataEvent HashChangeEvent MediaQueryListEvent ' +
    'PopStateEvent StorageEvent ToggleEvent TouchEvent TransitionEvent WheelEvent ' +
    'BeforeUnloadEvent DeviceMotionEvent DeviceOrientationEvent GamepadEvent TextEvent',
  './data-transfer.js': 'DataTransfer DataTransferItem DataTransferItemList',
  './history.js': 'history History Location',
  './media-queries.js': 'matchMedia MediaQueryList screen',
  './dom/html-forms.js': 'HTMLFormControlsCollection RadioNodeList',
  './dom/html-select.js': 'HTMLOptionsCollection Option',
  './dom/html-content.js': 'Image',
  './dom/validity.js': 'ValidityState',
  './dom/html-element.js': 'HTMLElement SVGElement',
  './dom/computed-style.js': 'getComputedStyle',
  './dom/layout.js': 'DOMRect DOMRectReadOnly',
  './dom/observers.js': 'ResizeObserver ResizeObserverEntry IntersectionObserver IntersectionObserverEntry',
};

const root = () => tree.page.document.documentElement;

class Window extends EventTarget {}

const windowMembers = {
  get event() {
    return current.event;
  },
  get innerWidth() {
    return require('./dom/blocks.js').VIEWPORT.width;
  },
  get innerHeight() {
    return require('./dom/blocks.js').VIEWPORT.height;
  },
  get scrollY() {
    return root().scrollTop;
  },
  get pageYOffset() {
    return root().scrollTop;
  },
  scroll: (/** @type {unknown[]} */ ...args) => root().scrollTo(...args),
  scrollBy: (/** @type {any} */ options, top = options?.top ?? 0) => root().scrollTo(0, root().scrollTop + top),
  // The only window already has the focus, and Chromium lets no script take it away.
  focus() {},
  blur() {},
  scrollTo: (/** @type {unknown[]} */ ...args) => root().scrollTo(...args),
};

/** @type {Members} */
const cookieMembers = {
  get cookie() {
    return this === tree.page.document ? require('./dom/cookies.js').read() : '';
  },
  set cookie(text) {
    if (this === tree.page.document) require('./dom/cookies.js').write(`${text}`);
  },
};

/** What a test may do to the page, and ask of its loop. */
const controls = {
  /** As if the user had switched tabs. It takes effect in a task. @param {boolean} hidden */
  setHidden(hidden) {
    loop.queueTask(() => {
      if (loop.isHidden() === !!hidden) return;
      loop.setHidden(!!hidden);
      fireFromTask(tree.page.document, new Event('visibilitychange', { bubbles: true }));
    });
  },
  frameCounts() {
    const [rendered, dropped, forcedLayouts] = loop.frameCounts();
    return { rendered, dropped, forcedLayouts };
  },
};

function becomeWindow() {
  const document = (tree.page.document = createDocument('text/html'));
  adoptGlobal(Window, `${HANDLERS} pageshow pagehide beforeunload unload popstate hashchange storage online offline`);
  defineGlobals(require, GLOBALS);
  require('./dom/globals.js').install();
  const { classes } = require('./dom/html-kinds.js');
  for (const name of Object.keys(classes)) defineLazy(globalThis, name, () => classes[name], false);
  Object.assign(globalThis, {
    parent: globalThis,
    frames: globalThis,
    name: '',
    opener: null,
    devicePixelRatio: 1,
    scrollX: 0,
    pageXOffset: 0,
    gyre: controls,
  });
  for (const [name, value] of Object.entries({ window: globalThis, top: globalThis, document })) {
    Object.defineProperty(globalThis, name, { value, enumerable: true });
  }
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(windowMembers))) {
    // A script may take such a name for a variable of its own.
    const set = (/** @type {unknown} */ value) => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, descriptor.get ? { ...descriptor, set } : descriptor);
  }
  mixIn(cookieMembers, Document);
  site.links.follow = (...args) => require('./history.js').follow(...args);
  loop.onLongTask((/** @type {number} */ start, /** @type {number} */ duration) =>
    require('./performance.js').recordLongTask(start, duration),
  );
}

/** A `.js` file is a classic script unless it imports. @param {string} file */
const isModuleFile = (file) =>
  /\.(mjs|m?ts|[jt]sx)$/.test(file) ||
  (/^import\s*[\w{*'"]/m.test(site.readText(file)) &&
    !binding('modules.Packages').isCommonJs(file, site.readText(file), false));

/** A page whose body is one script. @param {string} address @param {boolean} isModule @returns {Outline[]} */
function pageAround(address, isModule) {
  /** @param {string} name @param {string[]} attributes @param {Outline[]} children @returns {Outline} */
  const element = (name, attributes, ...children) => [tree.TYPES.ELEMENT, name, HTML, attributes, children, 1];
  const script = element('script', ['src', address, ...(isModule ? ['type', 'module'] : [])]);
  const html = element('html', [], element('head', []), element('body', [], script));
  return [[tree.TYPES.DOCUMENT_TYPE, 'html', '', [], [], 1], html];
}

/** @param {string} file @param {[kind: string, subject: string][]} actions */
function open(file, actions) {
  const [folder, name] = native.locate(file) ?? fail(`there is no file at ${file}`);
  const address = encodeURIComponent(name);
  const url = `${site.origin}/${address}`;
  Object.assign(site.state, { folder, url });
  site.state.name = site.fileAt(url) ?? name;
  becomeWindow();
  if (!binding('node.test.Report').isDirect) require('./test-host.js').failOnErrors();
  const input = actions.length > 0 ? require('./input.js') : undefined;
  input?.check(actions);
  const outlines = /\.html?$/i.test(name)
    ? require('./dom/markup.js').parseDocument(site.readText(site.state.name))
    : pageAround(address, isModuleFile(site.state.name));
  require('./loader.js').load(outlines, () => input?.perform(actions));
}

module.exports = { open };
