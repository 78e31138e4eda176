'use strict';
// `util.inspect`. A Printer walks the value, shapes.js says what each kind of object holds, and layout.js breaks lines.

const { colors, styles } = require('./colors.js');
const { arrange } = require('./layout.js');
const { shapeOf, titleOf } = require('./shapes.js');
const { escapeText, numberText, plural, quote } = require('./text.js');

const { kindOf, namedKeys, proxyParts } = binding('web.runtime.Inspect');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const SHORTEST_SPLIT_STRING = 17;

/** @type {Record<string, any>} */
const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

const BUILTIN_NAMES = new Set(
  (
    'Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError EvalError ' +
    'RangeError ' +
    'ReferenceError SyntaxError TypeError URIError ArrayBuffer SharedArrayBuffer Uint8Array Int8Array Uint16Array ' +
    'Int16Array Uint32Array Int32Array Float16Array Float32Array Float64Array Uint8ClampedArray BigUint64Array ' +
    'BigInt64Array TypedArray DataView Map BigInt Set WeakMap WeakSet Proxy FinalizationRegistry WeakRef Iterator'
  ).split(' '),
);

/** @param {string} name */
const isBuiltinName = (name) => BUILTIN_NAMES.has(name);

/** @param {string} text */
const unstyled = (text) => text;

/** @param {string} text @param {string} type */
function colored(text, type) {
  const codes = inspect.colors[inspect.styles[type]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @param {string} key */
function isIdentifier(key) {
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    const isLetter = (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
    if (!isLetter && code !== 0x5f && (index === 0 || code < 0x30 || code > 0x39)) return false;
  }
  return key !== '';
}

/** @param {unknown} value @param {Function} Class */
function isInstance(value, Class) {
  try {
    return value instanceof Class;
  } catch {
    return false;
  }
}

class Printer {
  /** The objects being printed, outermost first. @type {object[]} */
  path = [];
  /** The objects that something inside them refers to. @type {object[]} */
  cycles = [];
  indent = 0;
  /** The level of the object that was opened last. */
  lastLevel = 0;
  /**
   * Characters written at each indentation, to cut short a value whose text would not fit in memory.
   *
   * @type {number[]}
   */
  written = [];

  /** @param {Record<string, any>} options */
  constructor(options) {
    this.options = options;
    this.depth = options.depth ?? Infinity;
    this.maxItems = Math.max(0, options.maxArrayLength ?? Infinity);
    /** @type {(text: string, type: string) => string} */
    this.style = options.colors ? colored : (options.stylize ?? unstyled);
  }

  /** @param {any} value @param {number} level @returns {string} */
  print(value, level) {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return this.primitive(value);
    let target = value;
    let kind = kindOf(target);
    if (kind === 'External') return this.style('[External]', 'special');
    for (; kind === 'Proxy'; kind = kindOf(target)) {
      const parts = proxyParts(target);
      if (this.options.showProxy) return this.proxy(parts, level);
      if (parts[0] === null) return this.style('<Revoked Proxy>', 'special');
      target = parts[0];
    }
    const custom = this.options.customInspect ? target[CUSTOM] : undefined;
    if (typeof custom === 'function' && custom !== inspect && !isPrototype(target)) {
      const depth = this.options.depth === null ? null : this.depth - level;
      const result = custom.call(value, depth, { stylize: this.style, ...this.options, depth }, inspect);
      if (result !== value) {
        return Object(result) === result ? this.print(result, level) : this.indented(`${result}`);
      }
    }
    if (!this.path.includes(target)) return this.object(target, kind, level);
    if (!this.cycles.includes(target)) this.cycles.push(target);
    return this.style(`[Circular *${this.cycles.indexOf(target) + 1}]`, 'special');
  }

  /** Prints a value that stands inside another. @param {unknown} value @param {number} level */
  nested(value, level, step = 2) {
    this.indent += step;
    try {
      return this.print(value, level);
    } finally {
      this.indent -= step;
    }
  }

  /** @param {string} text */
  indented(text) {
    return this.indent === 0 ? text : text.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
  }

  /** @param {any} value */
  primitive(value, style = this.style) {
    const type = value === null ? 'null' : typeof value;
    if (type === 'number' || type === 'bigint') return style(numberText(value, this.options.numericSeparator), type);
    if (type !== 'string') return style(String(value), type);
    const { maxStringLength, compact, breakLength } = this.options;
    const text = value.slice(0, maxStringLength ?? Infinity);
    const rest = text.length < value.length ? `... ${plural(value.length - text.length, 'more character')}` : '';
    const isLong =
      compact !== true && text.length >= SHORTEST_SPLIT_STRING && text.length > breakLength - this.indent - 4;
    if (!isLong || !text.includes('\n')) return style(quote(text), type) + rest;
    const lines = text.match(/[^\n]*\n|[^\n]+/g).map((/** @type {string} */ line) => style(quote(line), type));
    return lines.join(` +\n${' '.repeat(this.indent + 2)}`) + rest;
  }

  /** @param {unknown[]} parts @param {number} level */
  proxy(parts, level) {
    if (level > this.depth) return this.style('Proxy [Array]', 'special');
    const entries = parts.map((part) => this.nested(part, level + 1));
    return arrange(this, { open: 'Proxy [', close: ']', isList: true }, entries, level + 1);
  }

  /**
   * The name of the nearest class; null without a prototype.
   *
   * @param {any} value
   * @param {number} level
   * @returns {string | null}
   */
  classNameOf(value, level) {
    for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
      if (owner === value && !Object.hasOwn(owner, 'constructor')) continue;
      const Class = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
      if (typeof Class === 'function' && Class.name !== '' && isInstance(value, Class)) return String(Class.name);
    }
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null) return null;
    const inner =
      level > this.depth
        ? 'Complex prototype'
        : (this.classNameOf(prototype, level + 1) ??
          inspect(prototype, { ...this.options, customInspect: false, depth: -1 }));
    return `${kindOf(value)} <${inner}>`;
  }

  /** @param {any} value @param {string} kind @returns {(string | symbol)[]} */
  keysOf(value, kind) {
    if (kind === 'Object' && !this.options.showHidden && Object.getOwnPropertySymbols(value).length === 0) {
      return Object.keys(value);
    }
    const keys = kind === 'Array' || kind === 'TypedArray' ? namedKeys(value) : Reflect.ownKeys(value);
    if (this.options.showHidden) return keys;
    return keys.filter((/** @type {string | symbol} */ key) =>
      kind === 'Module' ? typeof key === 'string' : Object.prototype.propertyIsEnumerable.call(value, key),
    );
  }

  /** With `showHidden`, the data and accessors of a script's own classes. @param {any} value @param {number} level */
  inherited(value, level) {
    const entries = [];
    const seen = new Set(['constructor', ...Reflect.ownKeys(value)]);
    let owner = Object.getPrototypeOf(value);
    for (let count = 0; count < 3 && owner !== null; count++, owner = Object.getPrototypeOf(owner)) {
      if (isBuiltinName(Object.getOwnPropertyDescriptor(owner, 'constructor')?.value?.name)) break;
      for (const key of Reflect.ownKeys(owner)) {
        if (seen.has(key) || typeof Object.getOwnPropertyDescriptor(owner, key)?.value === 'function') continue;
        seen.add(key);
        const entry = this.property(owner, key, level, false, value);
        entries.push(this.options.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
      }
    }
    return entries;
  }

  /** @param {any} value @param {string} kind @param {number} level @returns {string} */
  object(value, kind, level) {
    const { showHidden, sorted } = this.options;
    const name = this.classNameOf(value, level);
    let tag = value[Symbol.toStringTag];
    const showsTagAsKey =
      tag && Object.prototype[showHidden ? 'hasOwnProperty' : 'propertyIsEnumerable'].call(value, Symbol.toStringTag);
    if (typeof tag !== 'string' || showsTagAsKey) tag = '';
    const subject = { value, kind, name, tag, keys: this.keysOf(value, kind), level };
    const shape = shapeOf(this, subject);
    const { keys } = subject;
    const brief = () => titleOf(subject, kind === 'Arguments' ? 'Object' : kind);

    this.path.push(value);
    let entries;
    try {
      const inherited = showHidden && level <= this.depth ? this.inherited(value, level) : [];
      if (!shape.items && keys.length + inherited.length === 0) return shape.label ?? `${shape.open}${shape.close}`;
      if (level > this.depth) {
        if (kind === 'RegExp') return shape.label ?? '';
        return this.style(name === null ? brief() : `[${brief()}]`, 'special');
      }
      this.lastLevel = level;
      entries = shape.items?.(level + 1) ?? [];
      const itemCount = entries.length;
      for (const key of keys) {
        entries.push(
          kind === 'Module'
            ? this.moduleExport(value, key, level + 1)
            : this.property(value, key, level + 1, shape.isList),
        );
      }
      for (const entry of inherited) entries.push(entry);
      const order = sorted === true ? undefined : sorted;
      if (sorted && shape.isList) entries = entries.slice(0, itemCount).concat(entries.slice(itemCount).sort(order));
      if (sorted && !shape.isList) entries.sort(order);
    } catch (error) {
      if (!(error instanceof RangeError) || !error.message.includes('call stack')) throw error;
      return this.style(
        `[${brief()}: Inspection interrupted prematurely. Maximum call stack size exceeded.]`,
        'special',
      );
    } finally {
      this.path.pop();
    }

    if (this.cycles.includes(value)) {
      const mark = this.style(`<ref *${this.cycles.indexOf(value) + 1}>`, 'special');
      if (this.options.compact === true) shape.open = `${mark} ${shape.open}`;
      else shape.label = shape.label ? `${mark} ${shape.label}` : mark;
    }
    const text = arrange(this, shape, entries, level, value);
    if ((this.written[this.indent] = (this.written[this.indent] ?? 0) + text.length) > 2 ** 27) this.depth = -1;
    return text;
  }

  /** @param {any} namespace @param {string | symbol} key @param {number} level */
  moduleExport(namespace, key, level) {
    try {
      return this.property(namespace, key, level);
    } catch {
      return `${this.key(key, true)}: ${this.style('<uninitialized>', 'special')}`;
    }
  }

  /** @param {string | symbol} key @param {boolean | undefined} isEnumerable */
  key(key, isEnumerable) {
    if (typeof key === 'symbol') {
      const text = this.style(escapeText(key.toString()), 'symbol');
      return isEnumerable ? text : `[${text}]`;
    }
    if (key === '__proto__') return "['__proto__']";
    const text = isIdentifier(key) ? this.style(key, 'name') : this.style(quote(key), 'string');
    return isEnumerable ? text : `[${text}]`;
  }

  /** @param {any} owner @param {string | symbol} key @param {number} level */
  property(owner, key, level, isInList = false, receiver = owner) {
    const slot = Object.getOwnPropertyDescriptor(owner, key) ?? { value: owner[key], enumerable: true };
    const step = this.options.compact === true && !isInList ? 3 : 2;
    const text = this.slot(slot, receiver, level, step);
    const wraps =
      step === 3 && slot.value !== undefined && this.options.breakLength < require('./text.js').displayWidth(text);
    return `${this.key(key, slot.enumerable)}:${wraps ? `\n${' '.repeat(this.indent + step)}` : ' '}${text}`;
  }

  /**
   * A property's value, or which accessors it has.
   *
   * @param {PropertyDescriptor} slot
   * @param {unknown} receiver
   * @param {number} level
   */
  slot({ value, get, set }, receiver, level, step = 2) {
    if (!get) return set ? this.style('[Setter]', 'special') : this.nested(value, level, step);
    const label = set ? 'Getter/Setter' : 'Getter';
    const { getters } = this.options;
    if (getters !== true && getters !== (set ? 'set' : 'get')) return this.style(`[${label}]`, 'special');
    let text;
    try {
      const result = get.call(receiver);
      text = this.nested(result, level);
      if (Object(result) === result) return `${this.style(`[${label}]`, 'special')} ${text}`;
    } catch (error) {
      text = `<Inspection threw (${this.nested(error, level)})>`;
    }
    return `${this.style(`[${label}:`, 'special')} ${text}${this.style(']', 'special')}`;
  }
}

/** @param {any} value */
const isPrototype = (value) => Object.getOwnPropertyDescriptor(value, 'constructor')?.value?.prototype === value;

/**
 * @param {unknown} value
 * @param {any} [options] or `showHidden`
 * @param {any[]} legacy `depth`, then `colors`
 * @returns {string}
 */
function inspect(value, options, ...legacy) {
  const merged = { ...defaults };
  if (legacy[0] !== undefined) merged.depth = legacy[0];
  if (legacy[1] !== undefined) merged.colors = legacy[1];
  if (typeof options === 'boolean') merged.showHidden = options;
  else if (options) Object.assign(merged, options);
  return new Printer(merged).print(value, 0);
}

inspect.custom = CUSTOM;
inspect.defaultOptions = defaults;
inspect.colors = colors;
inspect.styles = styles;

Reflect.defineProperty(inspect, 'defaultOptions', {
  enumerable: false,
  get: () => defaults,
  set(options) {
    Object.assign(defaults, options);
  },
});

module.exports = { Printer, inspect, isBuiltinName };
