'use strict';
// The session's history and `location`. A page moves between URLs of its own document, and to no other.

const { INTERNAL, checkInternal, exception, exposeInterface, requireArguments } = require('../web/idl/index.js');
const { URLSearchParams } = require('../web/url/index.js');
const { fire, fireFromTask } = require('./events.js');
const { callGuarded } = require('./lifecycle.js');
const events = require('./event-types.js');
const site = require('./site.js');

const loop = binding('browser.Loop');

/** Chromium forgets the oldest entry beyond these. */
const MAX_ENTRIES = 50;

/** @type {{url: string, state: unknown}[]} */
const entries = [{ url: site.state.url, state: null }];
let index = 0;
/** The page's own copy of the current entry's state. @type {unknown} */
let shownState = null;
/** Where `go` has asked to be, until that happens. @type {{index: number} | undefined} */
let traversal;
let scrollRestoration = 'auto';

/** @param {unknown} value */
const copy = (value) => (value === null ? null : require('../web/messaging/clone.js').structuredClone(value));

/** @param {string} url */
const withoutFragment = (url) => url.split('#')[0];

/** @param {number} wanted */
function moveTo(wanted) {
  index = wanted;
  site.state.url = entries[index].url;
  shownState = copy(entries[index].state);
}

/** @param {string} url @param {unknown} state @param {boolean} replaces */
function addEntry(url, state, replaces) {
  if (replaces) {
    entries[index] = { url, state };
    return moveTo(index);
  }
  traversal = undefined;
  entries.splice(index + 1, Infinity, { url, state });
  if (entries.length > MAX_ENTRIES) entries.shift();
  return moveTo(entries.length - 1);
}

/** A percent sign that starts no escape stays. @param {string} text */
const decode = (text) => new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';

/** Scrolls to the element that the URL names, which takes the focus, or else takes it away.
 * @param {string} url @param {boolean} checkpoints */
function showFragment(url, checkpoints) {
  const { document } = require('./dom/tree.js').page;
  const fragment = site.resolve(url).hash.slice(1);
  const named = (/** @type {string} */ name) =>
    document.getElementById(name) ?? [...document.getElementsByName(name)].find((each) => each.localName === 'a');
  const element = fragment && (named(fragment) ?? named(decode(fragment)));
  if (element) {
    const { isFocusable, moveFocus } = require('./dom/focus.js');
    element.scrollIntoView();
    moveFocus(isFocusable(element) ? element : null, checkpoints);
  } else if (/^(top)?$/i.test(fragment)) {
    document.documentElement?.scrollTo(0, 0);
  }
}

/** @param {string} oldURL @param {boolean} checkpoints */
function announce(oldURL, checkpoints) {
  const newURL = site.state.url;
  if (oldURL !== newURL && withoutFragment(oldURL) === withoutFragment(newURL)) {
    // Chromium queues it ahead of the tasks that the listeners of `popstate` queue.
    loop.queueTask(() => fireFromTask(globalThis, new events.HashChangeEvent('hashchange', { oldURL, newURL })));
  }
  fire(globalThis, new events.PopStateEvent('popstate', { state: shownState }), checkpoints);
}

/** Its result is dropped, where a browser would show a string as a new document. @param {string} url */
function runScriptAt(url) {
  const { runClassic } = require('./scripts.js');
  const source = site.pageSource(decode(url.slice('javascript:'.length)));
  loop.queueTask(() => callGuarded(runClassic, undefined, source));
}

/** Goes to a URL if it is a script or a part of this page, and says whether it is. @param {string} url absolute */
function follow(url, replaces = false, checkpoints = false) {
  if (url.startsWith('javascript:')) {
    runScriptAt(url);
    return true;
  }
  const old = site.state.url;
  if (!url.includes('#') || withoutFragment(url) !== withoutFragment(old)) return false;
  // Until a page has loaded, it has only its first entry.
  const isLoading = Reflect.get(globalThis, 'document')?.readyState !== 'complete';
  addEntry(url, url === old ? entries[index].state : null, replaces || isLoading || url === old);
  announce(old, checkpoints);
  showFragment(url, checkpoints);
  return true;
}

const cannotLeave = () => require('../base/errors.js').unsupported('Navigation to another document');

/** @param {unknown} address */
function navigate(address, replaces = false) {
  if (!follow(site.resolve(address).href, replaces)) throw cannotLeave();
}

/** @param {unknown[]} args a state, a title that is not used, and a URL @param {boolean} replaces */
function storeState(args, replaces) {
  requireArguments(args.length, 2, replaces ? 'replaceState' : 'pushState');
  const state = copy(args[0] ?? null);
  const url = (args[2] ?? '') === '' ? site.state.url : site.tryResolve(args[2])?.href;
  if (!url?.startsWith(`${site.origin}/`)) {
    throw exception(`A page at ${site.origin} cannot have the URL '${args[2]}'.`, 'SecurityError');
  }
  addEntry(url, state, replaces);
}

/** @param {number} delta */
function traverse(delta) {
  if (delta === 0) throw cannotLeave();
  const wanted = { index: (traversal?.index ?? index) + delta };
  if (!entries[wanted.index]) return;
  traversal = wanted;
  const arrive = () => {
    if (traversal !== wanted) return;
    traversal = undefined;
    const old = site.state.url;
    moveTo(wanted.index);
    announce(old, true);
  };
  // Another process keeps the history, so its answer comes behind the tasks that this one queues.
  loop.queueTask(() => loop.queueNetworkTask(arrive));
}

class History {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    checkInternal(key);
  }

  get length() {
    return entries.length;
  }
  get state() {
    return shownState;
  }
  get scrollRestoration() {
    return scrollRestoration;
  }
  set scrollRestoration(mode) {
    if (mode === 'auto' || mode === 'manual') scrollRestoration = mode;
  }
  pushState(/** @type {unknown[]} */ ...args) {
    storeState(args, false);
  }
  replaceState(/** @type {unknown[]} */ ...args) {
    storeState(args, true);
  }
  go(delta = 0) {
    traverse(delta | 0);
  }
  back() {
    traverse(-1);
  }
  forward() {
    traverse(1);
  }
}

class Location {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    checkInternal(key);
    for (const part of 'href origin protocol host hostname port pathname search hash'.split(' ')) {
      const get = () => Reflect.get(site.resolve(site.state.url), part);
      const set = (/** @type {unknown} */ value) => setPart(part, `${value}`);
      Object.defineProperty(this, part, { enumerable: true, get, set: part === 'origin' ? undefined : set });
    }
  }

  assign(/** @type {unknown} */ address) {
    navigate(address);
  }
  replace(/** @type {unknown} */ address) {
    navigate(address, true);
  }
  reload() {
    throw cannotLeave();
  }
  toString() {
    return site.state.url;
  }
}

/** @param {string} part @param {string} text */
function setPart(part, text) {
  if (part === 'href') return navigate(text);
  const url = site.resolve(site.state.url);
  const oldHash = url.hash;
  Reflect.set(url, part, part === 'hash' && !text.startsWith('#') ? `#${text}` : text);
  return part === 'hash' && url.hash === oldHash ? undefined : navigate(url.href);
}

[History, Location].forEach(exposeInterface);

module.exports = {
  History,
  Location,
  follow,
  history: new History(INTERNAL),
  location: new Location(INTERNAL),
};
