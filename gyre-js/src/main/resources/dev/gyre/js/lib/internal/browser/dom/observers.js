'use strict';
// The observers that a frame serves: resize, then intersection.

const { checkCallback, exception, tagAll } = require('../idl.js');
const { callGuarded, fireError } = require('../lifecycle.js');
const { VIEWPORT, toPixels } = require('./blocks.js');
const layout = require('./layout.js');
const tree = require('./tree.js');

const loop = binding('browser.Loop');
const { DOMRectReadOnly } = layout;

/** @typedef {import('./element.js').Element} Element @typedef {InstanceType<typeof DOMRectReadOnly>} Rect */

/** Those that have a target. @type {Set<ResizeObserver>} */
const resizeObservers = new Set();
/** @type {Set<IntersectionObserver>} */
const intersectionObservers = new Set();
let observersMade = 0;

/** @template {{$age: number}} T @param {Set<T>} observers */
const byAge = (observers) => [...observers].sort((one, other) => one.$age - other.$age);

/** @template State */
class FrameObserver {
  $age = observersMade++;
  /** @type {Map<Element, State>} */
  $targets = new Map();

  /** @param {Function} callback @param {Set<any>} active */
  constructor(callback, active) {
    checkCallback(callback, new.target.name);
    this.$callback = callback;
    this.$active = active;
  }

  /** @param {Element} target @param {State} state */
  $watch(target, state) {
    if (target?.nodeType !== tree.TYPES.ELEMENT) throw new TypeError('observe: the target is not an Element.');
    this.$targets.set(target, state);
    this.$active.add(this);
    loop.requestFrame();
  }

  /** @param {Element} target */
  unobserve(target) {
    this.$targets.delete(target);
    if (this.$targets.size === 0) this.disconnect();
  }

  disconnect() {
    this.$targets.clear();
    this.$active.delete(this);
  }
}

class ResizeObserverEntry {
  /** @param {Element} target */
  constructor(target) {
    const box = layout.boxOf(target);
    this.target = target;
    this.contentRect = layout.contentRect(box);
    this.contentBoxSize = [{ inlineSize: this.contentRect.width, blockSize: this.contentRect.height }];
    this.borderBoxSize = [{ inlineSize: box?.width ?? 0, blockSize: box?.height ?? 0 }];
    this.devicePixelContentBoxSize = this.contentBoxSize;
  }
}

/** @extends {FrameObserver<{isBorder: boolean, seen: string}>} */
class ResizeObserver extends FrameObserver {
  /** @param {Function} callback */
  constructor(callback) {
    super(callback, resizeObservers);
  }

  /** @param {Element} target @param {{box?: string}} [options] */
  observe(target, options = undefined) {
    const isBorder = options?.box === 'border-box';
    if (this.$targets.get(target)?.isBorder !== isBorder) this.$watch(target, { isBorder, seen: '' });
  }

  /** @param {Element} target */
  $sizeOf(target) {
    const entry = new ResizeObserverEntry(target);
    const [size] = this.$targets.get(target)?.isBorder ? entry.borderBoxSize : entry.contentBoxSize;
    return `${size.inlineSize} ${size.blockSize}`;
  }

  $changed() {
    return [...this.$targets].filter(([target, { seen }]) => seen !== this.$sizeOf(target)).map(([target]) => target);
  }

  /** @param {Element[]} targets */
  $deliver(targets) {
    layout.update();
    const watched = targets.filter((target) => this.$targets.has(target));
    const entries = watched.map((target) => new ResizeObserverEntry(target));
    for (const { target } of entries) Object.assign(this.$targets.get(target) ?? {}, { seen: this.$sizeOf(target) });
    if (entries.length > 0) callGuarded(this.$callback, this, entries, this);
    loop.checkpoint();
  }
}

/** @param {Element} element @returns {number} */
const depthOf = (element) => (element.parentElement ? depthOf(element.parentElement) + 1 : 1);

/** Each round delivers only targets deeper than the shallowest of the last, so that it ends. */
function observeSizes() {
  for (let depth = 0; resizeObservers.size > 0;) {
    layout.update();
    const changed = byAge(resizeObservers).map((observer) => ({ observer, targets: observer.$changed() }));
    const isDue = (/** @type {Element} */ target) => depthOf(target) > depth;
    const due = changed.map(({ observer, targets }) => ({ observer, targets: targets.filter(isDue) }));
    const depths = due.flatMap(({ targets }) => targets.map(depthOf));
    if (depths.length === 0) {
      if (changed.every(({ targets }) => targets.length === 0)) return;
      loop.requestFrame();
      return fireError({ message: 'ResizeObserver loop completed with undelivered notifications.', error: null });
    }
    depth = depths.reduce((least, each) => Math.min(least, each));
    for (const { observer, targets } of due) observer.$deliver(targets);
  }
}

/** Null if they do not even touch. @param {Rect | null} one @param {Rect} other */
function overlap(one, other) {
  if (!one) return null;
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [width, height] = [Math.min(one.right, other.right) - left, Math.min(one.bottom, other.bottom) - top];
  return width < 0 || height < 0 ? null : new DOMRectReadOnly(left, top, width, height);
}

class IntersectionObserverEntry {
  /** @param {IntersectionObserver} observer @param {Element} target */
  constructor(observer, target) {
    const bounds = layout.boundingRect(target);
    const visible = observer.$visiblePart(target, bounds);
    const area = bounds.width * bounds.height;
    /** @type {number} */
    this.time = loop.now();
    this.target = target;
    this.rootBounds = observer.$rootBounds();
    this.boundingClientRect = bounds;
    this.intersectionRect = visible ?? new DOMRectReadOnly();
    this.intersectionRatio = !visible ? 0 : area === 0 ? 1 : (visible.width * visible.height) / area;
    /** @type {number} */
    this.$level = visible ? observer.thresholds.filter((threshold) => threshold <= this.intersectionRatio).length : 0;
    this.isIntersecting = this.$level > 0;
  }
}

/** @extends {FrameObserver<number>} how many thresholds each target had reached */
class IntersectionObserver extends FrameObserver {
  /** @type {IntersectionObserverEntry[]} */
  #pending = [];

  /** @param {Function} callback @param {{root?: any, rootMargin?: string, threshold?: number | number[]}} [options] */
  constructor(callback, { root = null, rootMargin = '', threshold = 0 } = {}) {
    super(callback, intersectionObservers);
    const margins = `${rootMargin}`
      .trim()
      .split(/\s+/)
      .map((margin) => (Number(margin) === 0 ? '0px' : margin));
    if (margins.length > 4 || !margins.every((margin) => /^-?[\d.]+(px|%)$/.test(margin))) {
      throw exception('rootMargin must be given in pixels or percent.', 'SyntaxError');
    }
    const [top, right = top, bottom = top, left = right] = margins;
    const thresholds = [threshold]
      .flat()
      .map(Number)
      .sort((one, other) => one - other);
    if (!thresholds.every((each) => each >= 0 && each <= 1)) throw new RangeError('A threshold is from 0 to 1.');
    this.root = root;
    this.rootMargin = `${top} ${right} ${bottom} ${left}`;
    this.thresholds = Object.freeze(thresholds.length > 0 ? thresholds : [0]);
  }

  /** @param {Element} target */
  observe(target) {
    if (!this.$targets.has(target)) this.$watch(target, -1);
  }

  takeRecords() {
    return this.#pending.splice(0);
  }

  disconnect() {
    super.disconnect();
    this.#pending = [];
  }

  get #rootElement() {
    return this.root?.nodeType === tree.TYPES.ELEMENT ? this.root : null;
  }

  $rootBounds() {
    const root = this.#rootElement;
    const area = root && (layout.boxOf(root)?.clips ? layout.clientArea(root) : layout.boundingRect(root));
    const { x, y, width, height } = area ?? { x: 0, y: 0, ...VIEWPORT };
    const [top, right, bottom, left] = this.rootMargin
      .split(' ')
      .map((margin, side) => toPixels(margin, side % 2 ? width : height) ?? 0);
    return new DOMRectReadOnly(x - left, y - top, width + left + right, height + top + bottom);
  }

  /** @param {Element} target @param {Rect} bounds @returns {Rect | null} */
  $visiblePart(target, bounds) {
    const box = layout.boxOf(target);
    let visible = box ? bounds : null;
    let above = box?.parent;
    for (; above && above.element !== this.#rootElement; above = above.parent) {
      if (above.clips && above.parent) visible = overlap(visible, layout.clientArea(above.element));
    }
    return this.#rootElement && !above ? null : overlap(visible, this.$rootBounds());
  }

  $measure() {
    const wasQuiet = this.#pending.length === 0;
    for (const [target, level] of this.$targets) {
      const entry = new IntersectionObserverEntry(this, target);
      if (entry.$level !== level) this.#pending.push(entry);
      this.$targets.set(target, entry.$level);
    }
    return wasQuiet && this.#pending.length > 0;
  }
}

function observeIntersections() {
  if (intersectionObservers.size === 0) return;
  layout.update();
  const notified = byAge(intersectionObservers).filter((observer) => observer.$measure());
  if (notified.length === 0) return;
  loop.queueTask(() => {
    for (const observer of notified) {
      const entries = observer.takeRecords();
      if (entries.length > 0) callGuarded(observer.$callback, observer, entries, observer);
      loop.checkpoint();
    }
  });
}

loop.onRender(observeSizes, 'RESIZE_OBSERVATION');
loop.onRender(observeIntersections, 'INTERSECTION_OBSERVATION');

const classes = { IntersectionObserver, IntersectionObserverEntry, ResizeObserver, ResizeObserverEntry };
tagAll(classes);

module.exports = classes;
