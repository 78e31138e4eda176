'use strict';
// What each kind of object shows beside its properties.

const { plural } = require('./text.js');

const { functionKind, outcome, preview } = binding('web.runtime.Inspect');

/** @typedef {InstanceType<typeof import('./index.js').Printer>} Printer */
/**
 * @typedef {{value: any, kind: string, name: string | null, tag: string, keys: (string | symbol)[], level: number}}
 *   Subject
 */
/**
 * @typedef {object} Shape
 * @property {string} open
 * @property {string} close
 * @property {string} [label] stands before the braces, or alone if they would be empty
 * @property {(level: number) => string[]} [items]
 * @property {boolean} [isList] the items may be laid out in columns
 */

const TypedArray = Object.getPrototypeOf(Uint8Array);

/**
 * Reads a built-in accessor that the value's own prototype may lack.
 *
 * @param {Function} Class
 * @param {PropertyKey} key
 * @param {unknown} value
 */
const read = (Class, key, value) => Reflect.get(Class.prototype, key, value);

/** @param {Subject} subject @param {string} fallback names an object that has no prototype */
function titleOf({ name, tag }, fallback, size = '') {
  const title = name === null ? `[${fallback}${size}: null prototype]` : `${name}${size}`;
  return tag === '' || (name ?? fallback).includes(tag) ? title : `${title} [${tag}]`;
}

/** @param {string} title @param {Shape['items']} [items] @returns {Shape} */
const braced = (title, items) => ({ open: title === '' ? '{' : `${title} {`, close: '}', items });

/** @param {string} label @returns {Shape} */
const labelled = (label) => ({ open: '{', close: '}', label });

/** @param {string[]} entries @param {number} count */
function withMore(entries, count) {
  if (count > 0) entries.push(`... ${plural(count, 'more item')}`);
  return entries;
}

/** @param {Printer} printer @param {Iterable<any>} values @param {number} size @param {(value: any) => string} print */
function firstOf(printer, values, size, print) {
  const entries = [];
  for (const value of values) {
    if (entries.length >= printer.maxItems) break;
    entries.push(print(value));
  }
  return withMore(entries, size - entries.length);
}

/** @param {Printer} printer @param {unknown[]} array @param {number} level */
function elements(printer, array, level) {
  const entries = [];
  /** Listed at the first hole. @type {number[] | undefined} */
  let present;
  let index = 0;
  while (index < array.length && entries.length < printer.maxItems) {
    const slot = Object.getOwnPropertyDescriptor(array, index);
    if (slot) {
      entries.push(printer.slot(slot, array, level));
      index++;
      continue;
    }
    present ??= Object.keys(array).map(Number);
    const start = index;
    index = present.find((each) => each > start && each < array.length && Number.isInteger(each)) ?? array.length;
    entries.push(printer.style(`<${plural(index - start, 'empty item')}>`, 'undefined'));
  }
  return withMore(entries, array.length - index);
}

/** @param {Printer} printer @param {any} value @param {string[]} keys @param {number} level */
const hidden = (printer, value, keys, level) => keys.map((key) => `[${key}]: ${printer.nested(value[key], level)}`);

/** @param {Printer} printer @param {Subject} subject @returns {Shape} */
function arrayShape(printer, subject) {
  const { value, name, tag } = subject;
  const open = name === 'Array' && tag === '' ? '[' : `${titleOf(subject, 'Array', `(${value.length})`)} [`;
  return {
    open,
    close: ']',
    isList: true,
    items: value.length > 0 ? (level) => elements(printer, value, level) : undefined,
  };
}

/** @param {Printer} printer @param {Subject} subject @returns {Shape} */
function typedArrayShape(printer, subject) {
  const { value } = subject;
  const length = read(TypedArray, 'length', value);
  const extras = printer.options.showHidden ? ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset'] : [];
  /** @param {number} level */
  const items = (level) => [
    ...firstOf(printer, length > 0 ? TypedArray.prototype.values.call(value) : [], length, (item) =>
      printer.primitive(item),
    ),
    ...hidden(printer, value, extras, level),
    ...(extras.length > 0
      ? [`[buffer]: ArrayBuffer { [byteLength]: ${printer.primitive(value.buffer?.byteLength)} }`]
      : []),
  ];
  const open = `${titleOf(subject, read(TypedArray, Symbol.toStringTag, value), `(${length})`)} [`;
  return { open, close: ']', isList: true, items: length + extras.length > 0 ? items : undefined };
}

/** @param {Printer} printer @param {Subject} subject */
function collectionShape(printer, subject) {
  const { value, kind } = subject;
  const Class = kind === 'Map' ? Map : Set;
  const size = read(Class, 'size', value);
  /** @param {number} level */
  const items = (level) =>
    firstOf(
      printer,
      Class.prototype.entries.call(value),
      size,
      ([key, item]) => printer.nested(key, level) + (kind === 'Map' ? ` => ${printer.nested(item, level)}` : ''),
    );
  return braced(titleOf(subject, kind, `(${size})`), size > 0 ? items : undefined);
}

/** @param {Printer} printer @param {Subject} subject */
function iteratorShape(printer, { value, kind, tag }) {
  const [givesPairs, rest] = preview(value);
  const own = `${kind.slice(0, 3)} Iterator`;
  const title = `${tag === own || tag === '' ? '' : `[${tag}] `}[${givesPairs ? own.replace('Iterator', 'Entries') : own}]`;
  return braced(title, (level) =>
    firstOf(printer, rest, rest.length, (item) => printer.nested(item, givesPairs ? level - 1 : level)),
  );
}

/** @param {Printer} printer @param {Subject} subject */
function bufferShape(printer, subject) {
  const { value, kind } = subject;
  return braced(titleOf(subject, kind), (level) => {
    const length = hidden(printer, value, ['byteLength'], level);
    if (value.detached) return [printer.style('(detached)', 'special'), ...length];
    const bytes = new Uint8Array(value);
    const hex = Array.from(bytes.subarray(0, printer.maxItems), (byte) => byte.toString(16).padStart(2, '0'));
    const rest = bytes.length > hex.length ? ` ... ${plural(bytes.length - hex.length, 'more byte')}` : '';
    return [`${printer.style('[Uint8Contents]', 'special')}: <${hex.join(' ')}${rest}>`, ...length];
  });
}

/** @param {Printer} printer @param {Subject} subject */
function functionShape(printer, { value, name, tag }) {
  const kind = functionKind(value);
  const tagged = tag !== '' && tag !== name ? ` [${tag}]` : '';
  let label;
  if (kind === 'class') {
    const parent = name === null ? '[null prototype]' : Object.getPrototypeOf(value).name;
    const own = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    label = `[class ${String(own)}${name === 'Function' || name === null ? '' : ` [${name}]`}${tagged}${parent ? ` extends ${parent}` : ''}]`;
  } else {
    const own =
      value.name === ''
        ? ' (anonymous)'
        : `: ${typeof value.name === 'string' ? value.name : printer.print(value.name, 0)}`;
    label = `[${kind}${name === null ? ' (null prototype)' : ''}${own}]${name === kind || name === null ? '' : ` ${name}`}${tagged}`;
  }
  return labelled(printer.style(label, 'special'));
}

/** @param {Printer} printer @param {Subject} subject */
function boxedShape(printer, subject) {
  const { value, kind, name, tag } = subject;
  /** @type {Record<string, any>} */
  const boxes = { Number, String, Boolean, BigInt, Symbol };
  const primitive = boxes[kind].prototype.valueOf.call(value);
  if (kind === 'String') subject.keys.splice(0, primitive.length);
  const origin = name === kind ? '' : ` (${name ?? 'null prototype'})`;
  const label = `[${kind}${origin}: ${printer.primitive(primitive, (text) => text)}]${tag !== '' && tag !== name ? ` [${tag}]` : ''}`;
  return labelled(subject.keys.length > 0 ? label : printer.style(label, kind.toLowerCase()));
}

/** @param {Printer} printer @param {Subject} subject @param {string} text */
function literalShape(printer, subject, text) {
  const title = titleOf(subject, subject.kind);
  return labelled(printer.style(title === subject.kind ? text : `${title} ${text}`, subject.kind.toLowerCase()));
}

/** @param {Printer} printer @param {Subject} subject @returns {Shape} */
function shapeOf(printer, subject) {
  const { value, kind, name, tag } = subject;
  switch (kind) {
    case 'Array':
      return arrayShape(printer, subject);
    case 'TypedArray':
      return typedArrayShape(printer, subject);
    case 'Map':
    case 'Set':
      return collectionShape(printer, subject);
    case 'MapIterator':
    case 'SetIterator':
      return iteratorShape(printer, subject);
    case 'ArrayBuffer':
    case 'SharedArrayBuffer':
      return bufferShape(printer, subject);
    case 'DataView':
      return braced(titleOf(subject, kind), (level) =>
        hidden(printer, value, ['byteLength', 'byteOffset', 'buffer'], level),
      );
    case 'Function':
      return functionShape(printer, subject);
    case 'Number':
    case 'String':
    case 'Boolean':
    case 'BigInt':
    case 'Symbol':
      return boxedShape(printer, subject);
    case 'RegExp':
      return literalShape(printer, subject, RegExp.prototype.toString.call(name === null ? new RegExp(value) : value));
    case 'Date': {
      const isValid = !Number.isNaN(Date.prototype.getTime.call(value));
      return literalShape(printer, subject, isValid ? Date.prototype.toISOString.call(value) : 'Invalid Date');
    }
    case 'WeakMap':
    case 'WeakSet':
      return braced(titleOf(subject, kind), () => [printer.style('<items unknown>', 'special')]);
    case 'Promise':
      return braced(titleOf(subject, kind), (level) => {
        const settled = outcome(value);
        if (!settled) return [printer.style('<pending>', 'special')];
        return [(settled[0] ? `${printer.style('<rejected>', 'special')} ` : '') + printer.nested(settled[1], level)];
      });
    case 'Module':
      return braced(titleOf(subject, kind), () => []);
    default:
      if (kind === 'Error' || value instanceof Error)
        return labelled(require('./error.js').errorLabel(printer, subject));
      if (kind === 'Arguments') return braced('[Arguments]');
      return braced(name === 'Object' && tag === '' ? '' : titleOf(subject, 'Object'));
  }
}

module.exports = { shapeOf, titleOf };
