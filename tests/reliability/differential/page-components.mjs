// The statements of a page that use the DOM's components: custom elements, shadow trees, ranges, forms and history.
// They work on a few nodes, so that edits meet one another.

import { code } from './grammar.mjs';

export const COMPONENT_HELPERS = `const stage = document.body.appendChild(document.createElement('section'));
stage.innerHTML = '<x-a id=a slot=s>abc</x-a><div id=host>de<x-b id=b slot=s></x-b><x-a id=c></x-a></div>' +
  '<form id=form><fieldset id=set><label id=label><input id=box name=box type=checkbox required></label>' +
  '<input id=r1 name=r type=radio value=1 checked><input id=r2 name=r type=radio value=2><input id=field name=field value=text>' +
  '<select id=menu name=menu><option>1<option>2</select><x-f id=f name=f></x-f></fieldset><button id=send name=send></button>' +
  '</form><details id=details></details><a id=link href=#link></a>';
function shadowOf(element, mode, markup) {
  const root = Object.assign(element.attachShadow({ mode }), { id: mode, innerHTML: markup });
  for (const each of root.querySelectorAll('[id]')) window[each.id] = each;
  return root;
}
const opened = shadowOf(host, 'open', '<slot id=s1 name=s></slot><div id=inner><slot id=s2>fg</slot></div>');
const shut = shadowOf(inner, 'closed', '<x-b id=d><slot id=s3></slot></x-b>');
for (const each of stage.querySelectorAll('[id]')) window[each.id] = each;
const [t1, t2] = [a.firstChild, host.firstChild];
const nameOf = (value) =>
  value === window ? 'window' : value instanceof Node ? value.id || value.data || value.nodeName
  : Array.isArray(value) ? value.map(nameOf) : value;
const note = (id, ...values) => fuel-- > 0 && log(id, ...values.map(nameOf));
function attempt(id, step) {
  try { step(); } catch (error) { note(id, error.name); }
}
function define(tag, special, callback) {
  if (customElements.get(tag)) return;
  const react = (name, element, ...args) => (note(name, element, element.isConnected, ...args), name === special && callback());
  customElements.define(tag, class extends HTMLElement {
    static observedAttributes = ['slot', 'title'];
    static formAssociated = tag === 'x-f';
    constructor() { super(); note('constructor', this); if (tag === 'x-f') this.attachInternals().setFormValue('own'); }
    connectedCallback() { react('connected', this); }
    disconnectedCallback() { react('disconnected', this); }
    adoptedCallback() { react('adopted', this); }
    attributeChangedCallback(...args) { react('attributeChanged', this, ...args); }
    formAssociatedCallback(form) { react('formAssociated', this, form); }
    formDisabledCallback(isDisabled) { react('formDisabled', this, isDisabled); }
    formResetCallback() { react('formReset', this); }
  });
}
const hear = (target, type, callback, options) => target.addEventListener(type, (event) => {
  note(type, event.target, event.relatedTarget, event.eventPhase, event.composedPath(), window.event === event);
  callback(event);
}, options);
const once = (target, type, callback) => hear(target, type, callback, { once: true });
const watch = (node, callback) => new MutationObserver((records) => {
  for (const each of records) note(each.type, each.target, [...each.addedNodes], [...each.removedNodes], each.oldValue);
  callback();
}).observe(node, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
const range = new Range();
range.setStart(t1, 1);
range.setEnd(host, 2);
const showRange = (id) => note(id, range.startContainer, range.startOffset, range.endContainer, range.endOffset, \`\${range}\`);
const showForm = (id) => note(id, [...new FormData(form)], form.matches(':valid'), document.activeElement);
form.onsubmit = () => false;
const errands = [];
function whenQuiet(start, callback) {
  const next = () => requestIdleCallback(() => errands[0]());
  errands.push(() => start(() => { errands.shift(); if (errands.length > 0) next(); callback(); }));
  if (errands.length === 1) next();
}
globalThis.isWaiting = () => errands.length > 0;
let serial = 0;
function goBack(done) {
  history.pushState(++serial, '', '#' + serial);
  history.pushState(++serial, '', '#' + serial);
  once(window, 'popstate', (event) => (note('back', event.state, location.hash), done()));
  history.back();
}
function broadcast(done) {
  const [sender, closed, receiver] = [0, 1, 2].map(() => new BroadcastChannel('news'));
  sender.onmessage = closed.onmessage = () => log('heard wrongly');
  receiver.onmessage = ({ data }) => (note('broadcast', data), sender.close(), receiver.close(), done());
  sender.postMessage([++serial]);
  closed.close();
}
`;

const TAGS = ['x-a', 'x-b', 'x-f'];
const CUSTOM = ['a', 'b', 'c', 'd', 'f'];
const SLOTS = ['s1', 's2', 's3'];
const ELEMENTS = [...CUSTOM, ...SLOTS, 'host', 'inner'];
const TEXTS = ['t1', 't2'];
const NODES = [...ELEMENTS, ...TEXTS];
const PARENTS = [...ELEMENTS, 'host', 'opened', 'shut', 'stage', 'set'];
const LISTENING = [...PARENTS, 'window'];
const REACTIONS = ['connected', 'disconnected', 'attributeChanged', 'adopted', 'formAssociated', 'formReset'];

/** Weighted makers of statements. Each cause of an event comes with a listener for it. */
export function componentStatements(grammar) {
  const { pick, below, chance } = grammar.random;
  const { id } = grammar;
  const callback = () => grammar.callback();
  const anyOf =
    (...makers) =>
    () =>
      pick(makers)();
  const attempt = (make) => () => `attempt(${id()}, () => ${make()})`;
  const heard = (target, type, cause) => code`once(${target}, '${type}', ${callback()}), ${cause}`;

  const edit = attempt(
    anyOf(
      () => `${pick(PARENTS)}.${pick(['append', 'prepend', 'replaceChildren'])}(${pick(NODES)}, ${pick(NODES)})`,
      () => `${pick(PARENTS)}.appendChild(${pick(NODES)})`,
      () => `${pick(NODES)}.${pick(['before', 'after', 'replaceWith'])}(${pick(NODES)})`,
      () => `${pick(NODES)}.remove()`,
      () => `${pick(CUSTOM)}.${pick(['slot', 'title'])} = '${pick(['', 's'])}'`,
      () => `${pick(SLOTS)}.name = '${pick(['', 's'])}'`,
      () => `${pick(PARENTS)}.innerHTML = '<x-a title=new><x-b></x-b></x-a><slot></slot>'`,
      () => `${pick(PARENTS)}.append(${pick(ELEMENTS)}.cloneNode(true))`,
      () => `${pick(PARENTS)}.append(document.createElement('${pick(TAGS)}'))`,
      () => `new Document().adoptNode(${pick(CUSTOM)})`,
      () => `${pick(TEXTS)}.${pick(['splitText(1)', "replaceData(0, 1, 'xy')", 'parentNode?.normalize()'])}`,
    ),
  );
  const define = () => code`define('${pick(TAGS)}', '${pick(REACTIONS)}', ${callback()})`;
  const customElements = [
    [3, define],
    [3, () => code`${define()}, ${edit()}`],
    [0.5, () => code`customElements.whenDefined('${pick(TAGS)}').then(() => ${callback()}())`],
    [0.5, () => `customElements.upgrade(${pick(CUSTOM)})`],
  ];

  const dispatch = () => {
    const init = `bubbles: ${chance(0.7)}, composed: ${chance(0.7)}, relatedTarget: ${chance(0.4) ? pick(NODES) : null}`;
    return `${pick(ELEMENTS)}.dispatchEvent(new MouseEvent('poke', { ${init} }))`;
  };
  const shadowTrees = [
    [5, edit],
    [3, () => code`hear(${pick([...SLOTS, 'opened', 'shut'])}, 'slotchange', ${callback()}), ${edit()}`],
    [1.5, () => code`watch(${pick(['stage', 'host', 'opened'])}, ${callback()}), ${edit()}`],
    [3, () => code`hear(${pick(LISTENING)}, 'poke', ${callback()}, ${chance(0.4)}), ${dispatch()}`],
    [1, () => `note(${id()}, ${pick(SLOTS)}.assignedNodes({ flatten: ${chance(0.5)} }), ${pick(NODES)}.assignedSlot)`],
  ];

  const rangeCall = attempt(
    anyOf(
      () => `range.${pick(['setStart', 'setEnd'])}(${pick(NODES)}, ${below(3)})`,
      () => `range.${pick(['selectNode', 'selectNodeContents', 'insertNode'])}(${pick(NODES)})`,
      () => `range.${pick(['deleteContents', 'extractContents', 'cloneContents'])}()`,
    ),
  );
  const select = anyOf(
    () => `getSelection().collapse(button.firstChild, ${below(3)})`,
    () => `getSelection().setBaseAndExtent(button.firstChild, ${below(3)}, button.firstChild, ${below(3)})`,
    () => 'getSelection().removeAllRanges()',
  );
  const ranges = [
    [3, () => `${pick([edit, rangeCall])()}, showRange(${id()})`],
    [1.5, () => heard('document', 'selectionchange', `${select()}, note(${id()}, getSelection().type)`)],
  ];

  const setControl = anyOf(
    () => `${pick(['set', 'box', 'send'])}.toggleAttribute('disabled')`,
    () => `${pick(['box', 'r1', 'r2'])}.checked = ${chance(0.7)}`,
    () => `${pick(['field', 'menu'])}.value = '${below(3)}'`,
    () => `field.setCustomValidity('${pick(['', 'bad'])}')`,
  );
  const formEvent = anyOf(
    () => heard('form', pick(['click', 'input', 'change']), `${pick(['label', 'box', 'r1', 'r2'])}.click()`),
    () => `form.addEventListener('click', (event) => event.preventDefault(), { once: true }), label.click()`,
    () => heard('form', 'submit', `box.checked = true, ${pick(['form.requestSubmit()', 'send.click()'])}`),
    () => heard('box', 'invalid', 'form.checkValidity()'),
    () => heard('form', 'reset', 'form.reset()'),
    () =>
      heard(
        'stage',
        pick(['focusin', 'focusout']),
        `${pick(['field', 'box', 'link'])}.${pick(['focus', 'focus', 'blur'])}()`,
      ),
  );
  const forms = [
    [1.5, () => `${setControl()}, showForm(${id()})`],
    [4, () => code`${formEvent()}, showForm(${id()})`],
    [1.5, () => heard('details', 'toggle', 'details.open = !details.open')],
  ];

  const navigate = anyOf(
    () => 'location.hash = ++serial',
    () => `location.replace('#' + ++serial)`,
    () => 'link.click()',
  );
  const session = [
    [2, () => heard('window', pick(['popstate', 'hashchange']), navigate())],
    [0.5, () => `history.${pick(['push', 'replace'])}State(${id()}, '', '#' + ++serial)`],
    [0.5, () => `note(${id()}, history.state, location.hash)`],
    [1.5, () => code`whenQuiet(${pick(['goBack', 'broadcast'])}, ${callback()})`],
  ];

  return [...customElements, ...shadowTrees, ...ranges, ...forms, ...session];
}
