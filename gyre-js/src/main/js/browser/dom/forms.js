'use strict';
// Which controls belong to a form, and what submitting and resetting it do.

const { Event } = require('../../web/event-target.js');
const { exception } = require('../../web/idl/index.js');
const { fire, isCancelled } = require('../events.js');
const { NodeList, liveList } = require('./collections.js');
const { HTML, attributeOf } = require('./element.js');
const { isDisabled } = require('./html-element.js');
const events = require('../event-types.js');
const { batch } = require('./reactions.js');
const { extrasOf, findElements, stateOf } = require('./tree.js');

const LISTED = ['button', 'fieldset', 'input', 'object', 'output', 'select', 'textarea'];
const LABELABLE = ['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea'];
const BUTTON_TYPES = ['submit', 'image', 'reset', 'button'];
/** The method of a control that forgets what a user or a script has put in it. */
const RESET = Symbol('reset');

/** The value and validity that a custom element has given its forms. @param {unknown} element */
const customPartOf = (element) => stateOf(element).extras?.formPart;

/** @param {any} element @param {string[]} tags */
const isOneOf = (element, tags) =>
  (element.namespaceURI === HTML && tags.includes(element.localName)) || !!customPartOf(element);

/** @param {any} element */
const isListed = (element) => isOneOf(element, LISTED);
/** @param {any} element */
const isLabelable = (element) => isOneOf(element, LABELABLE) && element.type !== 'hidden';
/** @param {any} element */
const isSubmitButton = (element) => isOneOf(element, ['button', 'input']) && ['submit', 'image'].includes(element.type);

/** @param {any} near @param {string} id */
function findById(near, id) {
  const root = near.getRootNode();
  return (root.getElementById ? root.getElementById(id) : findElements(root, (each) => each.id === id, 1)[0]) ?? null;
}

/** @param {any} control @returns {any} */
function formOf(control) {
  const id = control.isConnected ? attributeOf(control, 'form') : null;
  let form = id === null ? control.parentElement : findById(control, id);
  while (id === null && form && form.localName !== 'form') form = form.parentElement;
  return form?.localName === 'form' ? form : null;
}

/** Only a form with an id can own a control outside it. @param {any} form */
const controlsOf = (form) =>
  findElements(attributeOf(form, 'id') ? form.getRootNode() : form, (each) => isListed(each) && formOf(each) === form);

/** @param {any} label */
function controlOf(label) {
  const id = attributeOf(label, 'for');
  const control = id === null ? findElements(label, isLabelable, 1)[0] : findById(label, id);
  return control && isLabelable(control) ? control : null;
}

/** @param {any} control */
function labelsOf(control) {
  if (!isLabelable(control)) return null;
  const isOurs = (/** @type {any} */ each) => each.localName === 'label' && controlOf(each) === control;
  return (extrasOf(control).labels ??= liveList(NodeList, () => {
    const root = control.getRootNode();
    return [...(isOurs(root) ? [root] : []), ...findElements(root, isOurs)];
  }));
}

/** @param {any} control @param {unknown} submitter @returns {[string, unknown][]} */
function entriesOf(control, submitter) {
  const [name, custom, { type }] = [attributeOf(control, 'name') ?? '', customPartOf(control), control];
  if (isDisabled(control) || control.closest('datalist')) return [];
  if (Array.isArray(custom?.value)) return custom.value;
  if (custom) return name && (custom.value ?? null) !== null ? [[name, custom.value]] : [];
  if (BUTTON_TYPES.includes(type) && control !== submitter) return [];
  if (type === 'image') return ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']);
  if (!name || ['fieldset', 'object', 'output'].includes(control.localName)) return [];
  if (control.localName === 'select') {
    return [...control.selectedOptions].filter((option) => !isDisabled(option)).map((option) => [name, option.value]);
  }
  if (type === 'file') {
    const nothing = new (require('../../web/blob.js').File)([], '', { type: 'application/octet-stream' });
    return (control.files.length > 0 ? Array.from(control.files) : [nothing]).map((file) => [name, file]);
  }
  return (type === 'checkbox' || type === 'radio') && !control.checked ? [] : [[name, control.value]];
}

/** @param {any} form @param {any} submitter */
function checkSubmitter(form, submitter) {
  if (submitter === null) return;
  if (!isSubmitButton(submitter)) throw new TypeError('The submitter is not a submit button.');
  if (formOf(submitter) !== form) throw exception('The submitter belongs to another form.', 'NotFoundError');
}

/** Fills a `FormData`. @param {any} formData @param {any} form @param {any} submitter */
function collect(formData, form, submitter, checkpoints = false) {
  if (form?.localName !== 'form') throw new TypeError("FormData: the first argument is not of type 'HTMLFormElement'.");
  checkSubmitter(form, submitter);
  const extras = extrasOf(form);
  if (extras.isCollecting) throw exception('The form is already listing its entries.', 'InvalidStateError');
  for (const entry of controlsOf(form).flatMap((control) => entriesOf(control, submitter))) formData.append(...entry);
  extras.isCollecting = true;
  fire(form, new events.FormDataEvent('formdata', { bubbles: true, formData }), checkpoints);
  extras.isCollecting = false;
}

/** @param {any} control */
const isInvalid = (control) =>
  customPartOf(control)
    ? !isDisabled(control) && customPartOf(control).validity?.valid === false
    : !!control.willValidate && !control.validity.valid;

/**
 * Tells each control that is invalid, and says whether none is.
 *
 * @param {any[]} controls
 * @param {boolean} showsUser whether the first of them gets the focus
 */
function validate(controls, showsUser, checkpoints = false) {
  const invalid = controls.filter(isInvalid);
  const unhandled = invalid.filter((each) => fire(each, new Event('invalid', { cancelable: true }), checkpoints));
  if (showsUser) unhandled[0]?.focus();
  return invalid.length === 0;
}

/** All but the request, since a page cannot navigate. @param {any} form @param {any} submitter */
function send(form, submitter, checkpoints = false) {
  if (!form.isConnected || extrasOf(form).isCollecting) return;
  collect(new (require('../../web/fetch/form-data.js').FormData)(), form, submitter, checkpoints);
  if ((submitter?.formMethod || form.method) !== 'dialog') return;
  form.closest('dialog')?.close(submitter?.getAttribute('value') ?? undefined);
}

/** @param {any} form @param {any} submitter @param {boolean} checkpoints */
function submit(form, submitter, checkpoints) {
  const extras = extrasOf(form);
  if (!form.isConnected || extras.isSubmitting) return;
  extras.isSubmitting = true;
  const isValid = form.noValidate || submitter?.formNoValidate || validate(controlsOf(form), true, checkpoints);
  const init = { bubbles: true, cancelable: true, submitter };
  const goesOn = isValid && fire(form, new events.SubmitEvent('submit', init), checkpoints);
  extras.isSubmitting = false;
  if (goesOn) send(form, submitter, checkpoints);
}

/** @param {any} form @param {(step: () => void) => unknown} [schedule] when its custom elements are told */
function reset(form, checkpoints = false, schedule = batch) {
  const extras = extrasOf(form);
  if (extras.isResetting) return;
  extras.isResetting = true;
  if (fire(form, new Event('reset', { bubbles: true, cancelable: true }), checkpoints)) {
    const controls = controlsOf(form);
    batch(() => controls.forEach((control) => control[RESET]?.()));
    const parts = controls.map(customPartOf).filter(Boolean);
    if (parts.length > 0) schedule(() => parts.forEach((part) => part.reset()));
  }
  extras.isResetting = false;
}

/** What a click on a button does once its listeners have run.
 * @param {any} button @param {Event} event @param {boolean} checkpoints */
const activateButton = (button, event, checkpoints) => () => {
  const form = isCancelled(event) || isDisabled(button) ? null : formOf(button);
  if (form && isSubmitButton(button)) submit(form, button, checkpoints);
  else if (form && button.type === 'reset') reset(form, checkpoints, (step) => Promise.resolve().then(step));
};

module.exports = {
  RESET,
  activateButton,
  checkSubmitter,
  collect,
  controlOf,
  controlsOf,
  findById,
  formOf,
  isListed,
  isSubmitButton,
  labelsOf,
  reset,
  send,
  submit,
  validate,
};
