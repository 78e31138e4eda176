'use strict';
// The layout model: every element is a block, sized from its style, and blocks stack downwards.

const { VIEWPORT } = require('../viewport.js');
const { SIDES, styleOf } = require('./cascade.js');
const tree = require('./tree.js');

const LINE_HEIGHT = 18;
/** @type {Record<string, number>} */
const UNITS = { px: 1, em: 16, rem: 16, vw: VIEWPORT.width / 100, vh: VIEWPORT.height / 100 };
const NO_EDGES = [0, 0, 0, 0];
const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];

/**
 * A border box. `x` and `y` are from the border box of `parent`, which scrolls and clips it.
 *
 * @typedef {{element: any, parent: Box | null, x: number, y: number, width: number, height: number, extent: number,
 *   margin: number[], border: number[], padding: number[], position: string, clips: boolean}} Box
 * @typedef {Map<string, string>} Style
 */

/**
 * Undefined for `auto`, and for what the model does not know.
 *
 * @param {string | undefined} value
 * @param {number} [whole]
 */
function toPixels(value, whole) {
  if (value === undefined) return undefined;
  const [, number, unit] = value.match(/^([+-]?[\d.]+(?:e[+-]?\d+)?)([a-z%]*)$/) ?? [];
  const scale = unit === '%' ? (whole ?? NaN) / 100 : Number(number) === 0 ? 0 : UNITS[unit];
  const pixels = Number(number) * scale;
  return Number.isFinite(pixels) ? pixels : undefined;
}

/** @param {Style} style @param {string} pattern @param {number} whole */
const edgesOf = (style, pattern, whole) =>
  style.size === 0 ? NO_EDGES : SIDES.map((side) => toPixels(style.get(pattern.replace('*', side)), whole) ?? 0);

/** The padding and border across a box. @param {Box} box */
const frameWidth = ({ border, padding }) => border[LEFT] + padding[LEFT] + padding[RIGHT] + border[RIGHT];
/** @param {Box} box */
const frameHeight = ({ border, padding }) => border[TOP] + padding[TOP] + padding[BOTTOM] + border[BOTTOM];

/**
 * A border-box size.
 *
 * @param {Style} style
 * @param {string} axis
 * @param {number | undefined} whole
 * @param {number} frame
 * @param {number} automatic
 */
function sizeOf(style, axis, whole, frame, automatic) {
  const extra = style.get('box-sizing') === 'border-box' ? 0 : frame;
  const read = (/** @type {string} */ name) => (toPixels(style.get(name), whole) ?? NaN) + extra;
  const [size, least, most] = [axis, `min-${axis}`, `max-${axis}`].map(read);
  const wanted = Number.isNaN(size) ? automatic : size;
  return Math.max(frame, least || 0, wanted > most ? most : wanted);
}

class Flow {
  /** @type {Map<unknown, Box>} */
  boxes = new Map();
  /** Boxes out of the flow, which are placed once their containers have a size. @type {[any, Style, Box][]} */
  floating = [];

  /**
   * @param {any} element
   * @param {Style} style
   * @param {Box | null} parent
   * @param {number} room
   * @param {number} [roomHeight]
   */
  layOut(element, style, parent, room, roomHeight) {
    const margin = edgesOf(style, 'margin-*', room);
    const border = edgesOf(style, 'border-*-width', room);
    const padding = edgesOf(style, 'padding-*', room);
    const position = style.get('position') ?? 'static';
    const clips = (style.get('overflow-y') ?? style.get('overflow') ?? 'visible') !== 'visible';
    const [x, y] = [margin[LEFT], margin[TOP]];
    /** @type {Box} */
    const box = { element, parent, x, y, width: 0, height: 0, extent: 0, margin, border, padding, position, clips };
    this.boxes.set(element, box);
    box.width = sizeOf(style, 'width', room, frameWidth(box), room - margin[LEFT] - margin[RIGHT]);
    const frame = frameHeight(box);
    const hasHeight = toPixels(style.get('height'), roomHeight) !== undefined;
    const innerHeight = hasHeight ? sizeOf(style, 'height', roomHeight, frame, 0) - frame : undefined;
    const content = this.stackChildren(box, innerHeight);
    box.height = sizeOf(style, 'height', roomHeight, frame, content + frame);
    box.extent = content + padding[TOP] + padding[BOTTOM];
    return box;
  }

  /** Returns the height of the content. @param {Box} box @param {number} [height] */
  stackChildren(box, height) {
    const width = box.width - frameWidth(box);
    let [bottom, gap, isInLine] = [0, 0, false];
    const childrenOf = tree.followers.slots?.shownChildren ?? tree.childStates;
    for (const child of childrenOf(tree.stateOf(box.element))) {
      if (child.nodeType === tree.TYPES.TEXT && !isInLine && child.data.trim()) {
        [bottom, gap, isInLine] = [bottom + gap + LINE_HEIGHT, 0, true];
      }
      const style = child.nodeType === tree.TYPES.ELEMENT ? styleOf(child) : undefined;
      if (!style || style.get('display') === 'none') continue;
      if (['absolute', 'fixed'].includes(style.get('position') ?? '')) {
        this.floating.push([child.owner, style, box]);
        continue;
      }
      const inner = this.layOut(child.owner, style, box, width, height);
      const top = bottom + Math.max(gap, inner.margin[TOP], 0) + Math.min(gap, inner.margin[TOP], 0);
      const [shiftX, shiftY] = inner.position === 'relative' ? shiftOf(style, width, height, 0, 0) : [0, 0];
      inner.x += box.border[LEFT] + box.padding[LEFT] + shiftX;
      inner.y = box.border[TOP] + box.padding[TOP] + top + shiftY;
      [bottom, gap, isInLine] = [top + inner.height, inner.margin[BOTTOM], false];
    }
    return bottom + gap;
  }

  /** @param {any} element @param {Style} style @param {Box} within */
  place(element, style, within) {
    let parent = style.get('position') === 'fixed' ? null : within;
    while (parent?.parent && parent.position === 'static') parent = parent.parent;
    const { width, height, border } = parent?.parent ? parent : { ...VIEWPORT, border: NO_EDGES };
    const [room, roomHeight] = [width - border[LEFT] - border[RIGHT], height - border[TOP] - border[BOTTOM]];
    const box = this.layOut(element, style, parent, room, roomHeight);
    const [x, y] = shiftOf(style, room, roomHeight, room - box.width, roomHeight - box.height);
    box.x += border[LEFT] + x;
    box.y += border[TOP] + y;
  }
}

/**
 * @param {Style} style
 * @param {number} width
 * @param {number | undefined} height
 * @param {number} spareX
 * @param {number} spareY
 */
function shiftOf(style, width, height, spareX, spareY) {
  const [top, right, bottom, left] = SIDES.map((side, index) => toPixels(style.get(side), index % 2 ? width : height));
  return [left ?? (right === undefined ? 0 : spareX - right), top ?? (bottom === undefined ? 0 : spareY - bottom)];
}

/** The box of each rendered element of the page. */
function layOutPage() {
  const flow = new Flow();
  const root = tree.page.document.documentElement;
  if (root) flow.layOut(root, styleOf(tree.stateOf(root)), null, VIEWPORT.width, VIEWPORT.height);
  for (const [element, style, within] of flow.floating) flow.place(element, style, within);
  return flow;
}

module.exports = { BOTTOM, LEFT, RIGHT, TOP, VIEWPORT, frameHeight, frameWidth, layOutPage, toPixels };
