'use strict';
// Which of a host's children each slot shows. The lists are worked out when asked for; an edit only signals slots.

const { HTML, attributeOf } = require('./element.js');
const { signalSlot } = require('./mutations.js');
const tree = require('./tree.js');

/** @typedef {import('./tree.js').NodeState} NodeState */

const { ELEMENT } = tree.TYPES;

/** @param {NodeState} node */
const isSlot = (node) => node.nodeType === ELEMENT && node.data.localName === 'slot' && node.data.namespaceURI === HTML;
/** @param {NodeState} node */
const isSlottable = (node) => node.nodeType === ELEMENT || tree.isText(node);
/** @param {NodeState} node @returns {NodeState | null} */
const shadowAround = (node) => (node.scope?.host ? node.scope : null);
/** @param {NodeState} root */
const isManual = (root) => root.data.slotAssignment === 'manual';
/** @param {NodeState} node */
const wantedName = (node) => (node.nodeType === ELEMENT ? (attributeOf(node.owner, 'slot') ?? '') : '');
/** @param {NodeState} slot */
const nameOf = (slot) => attributeOf(slot.owner, 'name') ?? '';
/** @param {NodeState} slot @returns {NodeState[]} */
const chosenFor = (slot) => slot.extras?.chosenNodes ?? [];

/**
 * The slot that a child of this root's host belongs in.
 *
 * @param {NodeState} root
 * @param {NodeState} node
 * @returns {NodeState | null}
 */
function slotIn(root, node) {
  if (!isSlottable(node)) return null;
  if (!isManual(root)) return root.data.slotsByName.get(wantedName(node)) ?? null;
  return node.extras?.chosenSlot?.scope === root ? node.extras.chosenSlot : null;
}

/** @param {NodeState} node */
const slotOf = (node) => (node.parent?.shadow ? slotIn(node.parent.shadow, node) : null);

/** @param {NodeState} node */
const openSlotOf = (node) => (node.parent?.shadow?.data.mode === 'open' ? tree.nodeOf(slotOf(node)) : null);

/** @param {NodeState} slot */
function assignedTo(slot) {
  const root = shadowAround(slot);
  if (!root?.host) return [];
  return (isManual(root) ? chosenFor(slot) : tree.childStates(root.host)).filter((node) => slotOf(node) === slot);
}

/**
 * With nested slots, and a slot's own children where it has no others.
 *
 * @param {NodeState} slot
 * @returns {NodeState[]}
 */
function flatten(slot) {
  if (!shadowAround(slot)) return [];
  return shownChildren(slot)
    .filter(isSlottable)
    .flatMap((node) => (isSlot(node) && shadowAround(node) ? flatten(node) : [node]));
}

/** The children that are rendered for a node. @param {NodeState} node */
function shownChildren(node) {
  const assigned = isSlot(node) ? assignedTo(node) : [];
  return assigned.length > 0 ? assigned : tree.childStates(node.shadow ?? node);
}

/**
 * Finds the first slot of each name again, and signals those that gain or lose nodes by it. As in Chromium, a slot that
 * was moved or renamed comes before its rival.
 *
 * @param {NodeState} root
 */
function reassign(root) {
  const { data } = root;
  /** @type {{slot: NodeState, name: string}[]} */
  const edits = data.slotEdits.splice(0);
  /** @type {Map<string, NodeState>[]} */
  const [before, after] = [data.slotsByName, new Map()];
  for (const slot of data.slots) {
    const rival = after.get(nameOf(slot));
    if (!rival || tree.precedes(slot, rival)) after.set(nameOf(slot), slot);
  }
  data.slotsByName = after;
  if (isManual(root) || !root.host) return;
  const wanted = new Set(tree.childStates(root.host).filter(isSlottable).map(wantedName));
  for (const { slot, name } of edits) {
    const [was, now] = [before.get(name), after.get(name)];
    if (was === now || !wanted.has(name) || (slot !== was && slot !== now)) continue;
    for (const each of [slot, was, now]) if (each) signalSlot(each);
  }
}

/** @param {NodeState} element @param {NodeState | null} oldScope */
function placed(element, oldScope) {
  if (oldScope === element.scope || !isSlot(element)) return;
  for (const root of [oldScope, element.scope]) {
    if (!root?.host) continue;
    root.data.slots[root === oldScope ? 'delete' : 'add'](element);
    root.data.slotEdits.push({ slot: element, name: nameOf(element) });
    if (chosenFor(element).some((node) => node.parent === root.host) && isManual(root)) signalSlot(element);
  }
}

/** A child has come or gone. @param {NodeState} parent @param {NodeState} child */
function childMoved(parent, child) {
  const slot = parent.shadow && slotIn(parent.shadow, child);
  if (slot) signalSlot(slot);
  const root = shadowAround(parent);
  if (root === null) return;
  if (isSlot(parent) && assignedTo(parent).length === 0) signalSlot(parent);
  if (root.data.slotEdits.length > 0) reassign(root);
}

/** Chromium takes an empty attribute for a change from none.
 * @param {NodeState} element @param {'slot' | 'name'} attribute
 * @param {string | null} old @param {string | null} value */
function renamed(element, attribute, old, value) {
  const root = attribute === 'slot' ? element.parent?.shadow : isSlot(element) && shadowAround(element);
  if (!root || old === value || isManual(root)) return;
  if (attribute === 'name') {
    root.data.slotEdits.push({ slot: element, name: old ?? '' }, { slot: element, name: value ?? '' });
    reassign(root);
    if (assignedTo(element).length > 0) signalSlot(element);
    return;
  }
  for (const name of [old ?? '', value ?? ''])
    if (root.data.slotsByName.has(name)) signalSlot(root.data.slotsByName.get(name));
}

/** @param {unknown} element @param {unknown[]} given */
function assign(element, given) {
  const [slot, nodes] = [tree.stateOf(element), [...new Set(given.map(tree.stateOf))]];
  if (!nodes.every(isSlottable)) throw new TypeError('assign: each argument must be an Element or a Text.');
  /** @type {NodeState[]} */
  const affected = [...new Set([slot, ...nodes.flatMap((node) => node.extras?.chosenSlot ?? [])])];
  const before = new Map(affected.map((each) => [each, assignedTo(each)]));
  for (const node of chosenFor(slot)) tree.extrasOf(node.owner).chosenSlot = null;
  for (const node of nodes) tree.extrasOf(node.owner).chosenSlot = slot;
  for (const each of affected) {
    tree.extrasOf(each.owner).chosenNodes =
      each === slot ? nodes : chosenFor(each).filter((node) => !nodes.includes(node));
  }
  for (const each of affected.sort((one, other) =>
    one.scope === other.scope && one.scope && tree.precedes(one, other) ? -1 : 1,
  )) {
    const [was, now] = [before.get(each) ?? [], assignedTo(each)];
    if (was.length !== now.length || was.some((node, index) => node !== now[index])) signalSlot(each);
  }
  tree.noteChange(slot);
}

/** @type {ThisType<any> & Record<string, any>} */
const slotMembers = {
  assignedNodes(/** @type {any} */ options = undefined) {
    return (options?.flatten ? flatten : assignedTo)(tree.stateOf(this)).map(tree.nodeOf);
  },
  assignedElements(options = undefined) {
    return this.assignedNodes(options).filter((/** @type {any} */ node) => node.nodeType === ELEMENT);
  },
  assign(/** @type {unknown[]} */ ...nodes) {
    assign(this, nodes);
  },
};
const members = { Slot: [slotMembers] };

module.exports = { childMoved, members, openSlotOf, placed, renamed, shownChildren, slotOf };
tree.followers.slots = module.exports;
