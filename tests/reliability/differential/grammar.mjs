// What both profiles' generators share. A program is a tree, so that a failing one can be shrunk.

const MAX_DEPTH = 4;

/** Source text, some of whose parts are blocks. */
export const code = (strings, ...values) => strings.flatMap((text, index) => [text, values[index] ?? '']);

export function render(part, indent = '') {
  if (Array.isArray(part)) return part.map((each) => render(each, indent)).join('');
  if (!part.statements) return String(part);
  return part.statements.map((each) => `\n${indent}  ${render(each, `${indent}  `)};`).join('') + `\n${indent}`;
}

/** The statement lists of a tree, outermost first. */
export function* blocksOf(part) {
  if (part.statements) yield part.statements;
  for (const child of part.statements ?? (Array.isArray(part) ? part : [])) yield* blocksOf(child);
}

/** `fuel` ends programs whose callbacks call one another for ever. `depth` keeps them within Chromium's stack. */
export const PRELUDE = `let fuel = 150;
let depth = 0;
const show = (value) =>
  value instanceof Error ? value.code ?? (/^e\\d+$/.test(value.message) ? value.message : value.name)
  : Array.isArray(value) ? \`[\${value.map(show)}]\`
  : typeof value === 'object' && value !== null ? value.type ?? value.status ?? 'object' : String(value);
const on = (id, body) => function (...args) {
  if (depth >= 8 || fuel-- <= 0) return;
  log(id, ...args);
  depth++;
  try { return body?.apply(this, args); } finally { depth--; }
};
const deferred = [Promise.withResolvers(), Promise.withResolvers()];
const controller = new AbortController();
const { signal } = controller;
const target = new EventTarget();
const timers = [];
`;

export class Grammar {
  #ids = 0;
  #depth = 0;
  #budget;

  constructor(random) {
    this.random = random;
    this.#budget = 10 + random.below(25);
  }

  id = () => ++this.#ids;
  error = () => `new Error('e${this.id()}')`;
  either = (...makers) => this.random.pick(makers)();
  slot = () => this.random.below(2);

  block({ mayAwait = false, size = this.random.below(4) } = {}) {
    const statements = [];
    this.#depth++;
    while (statements.length < size && this.#depth <= MAX_DEPTH && this.#budget-- > 0) {
      statements.push(this.random.weighted([...this.statements(), ...(mayAwait ? this.awaits() : [])])());
    }
    this.#depth--;
    return { statements };
  }

  /** A function that logs its call. */
  callback(result = '') {
    if (this.random.chance(0.15)) return code`on(${this.id()}, async () => {${this.block({ mayAwait: true })}})`;
    return code`on(${this.id()}, () => {${this.block()}${result}})`;
  }

  promise(nesting = 0) {
    const inner = () => (nesting < 2 ? this.promise(nesting + 1) : `Promise.resolve(${this.id()})`);
    const reaction = () => this.callback(this.random.chance(0.3) ? code`return ${inner()};` : '');
    return this.random.weighted([
      [4, () => `Promise.resolve(${this.id()})`],
      [1, () => `Promise.reject(${this.random.chance(0.8) ? this.error() : this.id()})`],
      [1, () => `deferred[${this.slot()}].promise`],
      [1, () => code`new Promise((resolve) => resolve(${inner()}))`],
      [1, () => code`Promise.resolve({ then(resolve) {${this.block()}resolve(${this.id()}); } })`],
      [0.3, () => `(class extends Promise {}).resolve(${this.id()})`],
      [2, () => code`(async () => {${this.block({ mayAwait: true })}return ${this.either(this.id, inner)}; })()`],
      [1, () => code`Promise.${this.random.pick(['all', 'race', 'any', 'allSettled'])}([${inner()}, ${inner()}])`],
      [3, () => code`${inner()}.${this.random.pick(['then', 'then', 'catch', 'finally'])}(${reaction()})`],
      ...this.promises(),
    ])();
  }

  awaits() {
    const loopBody = () => this.block({ mayAwait: true });
    return [
      [10, () => code`log(${this.id()}, await ${this.either(this.id, () => this.promise())})`],
      [3, () => code`try { await ${this.promise()}; } catch (error) { log(${this.id()}, error); }`],
      [
        3,
        () =>
          code`for await (const item of ${this.iterable()}) { log(${this.id()}, item);${loopBody()}${this.random.pick(['', '', 'break;'])}}`,
      ],
    ];
  }

  iterable() {
    return this.either(
      () => code`[${this.promise()}, ${this.id()}]`,
      () => code`(async function* () { yield 1;${this.block({ mayAwait: true })}yield ${this.promise()}; })()`,
    );
  }

  statements() {
    const listening = () => this.random.pick(['{}', '{ once: true }', '{ signal }']);
    return [
      [2, () => `log(${this.id()})`],
      [4, () => code`queueMicrotask(${this.callback()})`],
      [8, () => code`${this.promise()}.then(${this.callback()}${this.random.chance(0.6) ? `, on(${this.id()})` : ''})`],
      [1.5, () => `throw ${this.error()}`],
      [
        1,
        () =>
          code`deferred[${this.slot()}].${this.either(
            () => `resolve(${this.id()})`,
            () => `reject(${this.error()})`,
          )}`,
      ],
      [0.5, () => `deferred[${this.slot()}].promise.catch(on(${this.id()}))`],
      [1.5, () => code`target.addEventListener('ping', ${this.callback()}, ${listening()})`],
      [1.5, () => `target.dispatchEvent(new Event('ping'))`],
      [0.7, () => code`signal.addEventListener('abort', ${this.callback()})`],
      [0.7, () => `controller.abort(${this.error()})`],
      [1.5, () => `clearTimeout(timers.at(${this.random.below(4) - 2}))`],
    ];
  }
}
