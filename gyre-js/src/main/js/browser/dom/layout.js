'use strict';
// Answers questions about geometry. One that comes after a write forces layout.

const { Event } = require('../../web/event-target.js');
const { fireFromTask } = require('../events.js');
const { tagAll } = require('../../web/idl/index.js');
const { BOTTOM, LEFT, RIGHT, TOP, VIEWPORT, frameHeight, frameWidth, layOutPage, toPixels } = require('./blocks.js');
const { styleOf } = require('./cascade.js');
const tree = require('./tree.js');

const loop = binding('browser.Loop');

/** @typedef {import('./blocks.js').Box} Box @typedef {import('./element.js').Element} Element */

/** @type {WeakMap<object, number>} */
const scrolls = new WeakMap();
/** @type {Set<any>} */
const scrolled = new Set();

class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  get left() {
    return Math.min(this.x, this.x + this.width);
  }
  get top() {
    return Math.min(this.y, this.y + this.height);
  }
  get right() {
    return Math.max(this.x, this.x + this.width);
  }
  get bottom() {
    return Math.max(this.y, this.y + this.height);
  }
  toJSON() {
    return { ...this, top: this.top, right: this.right, bottom: this.bottom, left: this.left };
  }
}
class DOMRect extends DOMRectReadOnly {}
tagAll({ DOMRect, DOMRectReadOnly });

/**
 * Brings layout up to date for a frame's observers, which is not forcing it.
 *
 * @returns {ReturnType<typeof layOutPage>}
 */
function update() {
  tree.page.needsLayout = false;
  return (tree.page.layout ??= layOutPage());
}

// A page that never asks about geometry never loads this file, and so is never laid out.
tree.page.layOut = update;
loop.onRender(() => {
  const targets = [...scrolled];
  scrolled.clear();
  for (const target of targets) fireFromTask(target, new Event('scroll', { bubbles: target === tree.page.document }));
}, 'EVENTS');

/** @param {Element} element @returns {Box | undefined} */
function boxOf(element) {
  if (tree.page.needsLayout) loop.layOutNow();
  return update().boxes.get(element);
}

/** @param {Box} box */
const isRoot = (box) => box.element === tree.page.document.documentElement;
/** @param {Box} box */
const clientHeight = (box) => (isRoot(box) ? VIEWPORT.height : box.height - box.border[TOP] - box.border[BOTTOM]);
/** @param {Box} box */
const maxScroll = (box) => (box.clips || isRoot(box) ? Math.max(0, box.extent - clientHeight(box)) : 0);
/** @param {Box} box */
const scrollOf = (box) => Math.min(scrolls.get(box.element) ?? 0, maxScroll(box));

/** How far a box's `transform` moves it. Only translations count. @param {Box} box */
function translationOf(box) {
  const transform = styleOf(tree.stateOf(box.element), 'transform').get('transform') ?? '';
  let [x, y] = [0, 0];
  for (const [, axis, list] of transform.matchAll(/translate([XY]|3d)?\(([^)]*)\)/g)) {
    const [across, down] = (axis === 'Y' ? `0,${list}` : list).split(',').map((part) => part.trim());
    x += toPixels(across, box.width) ?? 0;
    y += toPixels(down, box.height) ?? 0;
  }
  return [x, y];
}

/** A box's place in the viewport. @param {Box} box */
function rectOf(box) {
  let [x, y] = [0, 0];
  for (let at = /** @type {Box | null} */ (box); at; at = at.parent) {
    const [shiftX, shiftY] = translationOf(at);
    x += at.x + shiftX;
    y += at.y + shiftY - (at !== box || isRoot(at) ? scrollOf(at) : 0);
  }
  return new DOMRect(x, y, box.width, box.height);
}

/** @param {Element} element */
function boundingRect(element) {
  const box = boxOf(element);
  return box ? rectOf(box) : new DOMRect();
}

/** The padding box, in the viewport. @param {Element} element */
function clientArea(element) {
  const box = boxOf(element);
  if (!box) return new DOMRect();
  if (isRoot(box)) return new DOMRect(0, 0, VIEWPORT.width, VIEWPORT.height);
  const [{ x, y }, { border }] = [rectOf(box), box];
  return new DOMRect(x + border[LEFT], y + border[TOP], box.width - border[LEFT] - border[RIGHT], clientHeight(box));
}

/** The content box, from the padding's corner. @param {Box | undefined} box */
const contentRect = (box) =>
  box
    ? new DOMRectReadOnly(
        box.padding[LEFT],
        box.padding[TOP],
        box.width - frameWidth(box),
        box.height - frameHeight(box),
      )
    : new DOMRectReadOnly();

/** Whether the other is not in a shadow tree that hides it. @param {Element} element @param {Element} other */
const isKnownTo = (element, other) => tree.retarget(tree.stateOf(other), tree.stateOf(element)).owner === other;

/** @param {Element} element */
function offsetOf(element) {
  const offset = { x: 0, y: 0, parent: null };
  for (let box = boxOf(element); box; box = box.parent ?? undefined) {
    const { parent } = box;
    const isAnchor = parent && parent.position !== 'static' && isKnownTo(element, parent.element);
    offset.x += box.x - (isAnchor ? parent.border[LEFT] : 0);
    offset.y += box.y - (isAnchor ? parent.border[TOP] : 0);
    if (isAnchor) return { ...offset, parent: parent.element };
    if (parent && element.localName !== 'body') offset.parent = tree.page.document.body;
  }
  return offset;
}

/** @param {Element} element */
function scrollHeight(element) {
  const box = boxOf(element);
  return box ? Math.max(box.extent, clientHeight(box)) : 0;
}

/** @param {Element} element */
function scrollTop(element) {
  const box = boxOf(element);
  return box ? scrollOf(box) : 0;
}

/** @param {Element} element @param {unknown} top */
function scrollTo(element, top) {
  const box = boxOf(element);
  const wanted = box ? Math.min(Math.max(Number(top) || 0, 0), maxScroll(box)) : 0;
  const before = box ? scrollOf(box) : 0;
  // Even when nothing moves: the stored offset may be from when the content was taller.
  scrolls.set(element, wanted);
  if (!box || wanted === before) return;
  scrolled.add(isRoot(box) ? tree.page.document : element);
  loop.requestFrame();
}

/** @param {Element} element @param {string} block which of its edges to bring to the same edge of each scroller */
function scrollIntoView(element, block) {
  for (let box = boxOf(element)?.parent; box; box = box.parent) {
    const [own, area] = [boundingRect(element), clientArea(box.element)];
    const [start, end] = [own.top - area.top, own.bottom - area.bottom];
    const nearest = start * end <= 0 ? 0 : Math.abs(start) < Math.abs(end) ? start : end;
    scrollTo(box.element, scrollOf(box) + ({ start, end, center: (start + end) / 2, nearest }[block] ?? start));
  }
}

/** Those whose boxes hold a point of the viewport, the last laid out first. @param {number} x @param {number} y */
function elementsAt(x, y) {
  const holds = (/** @type {DOMRect} */ rect) => x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
  const root = tree.page.document.documentElement;
  if (!root || !holds(clientArea(root))) return [];
  /** @param {Box | null} box @returns {boolean} */
  const showsPoint = (box) => !box || ((!box.clips || holds(rectOf(box))) && showsPoint(box.parent));
  const hits = [...update().boxes.values()].filter(
    (box) => isRoot(box) || (holds(rectOf(box)) && showsPoint(box.parent)),
  );
  return hits.map((box) => box.element).reverse();
}

module.exports = {
  DOMRect,
  DOMRectReadOnly,
  boundingRect,
  boxOf,
  clientArea,
  contentRect,
  elementsAt,
  offsetOf,
  scrollHeight,
  scrollIntoView,
  scrollTo,
  scrollTop,
  update,
};
