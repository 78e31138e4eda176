// Programs for a browser. A frame may come between any two tasks, so a program only starts in one, and never waits for
// another. It spins until a timer that it sets is due, and nests timers less deeply than the clamp. What Chromium's
// other process answers, such as a step back in history, is asked for only when nothing else is left to run.

import { Grammar, PRELUDE, code } from './grammar.mjs';
import { COMPONENT_HELPERS, componentStatements } from './page-components.mjs';

const HELPERS = `const log = (id, ...values) => console.log([id, ...values.map(show)].join(' '));
function due(ms, made) {
  for (const end = performance.now() + ms + 1; ms > 0 && performance.now() < end;);
  return made;
}
const timeout = (callback, ms) => due(ms, timers.push(setTimeout(callback, ms)));
const posted = [];
onmessage = ({ data }) => posted[data]();
const tasks = new TaskController();
document.body.innerHTML = '<div><button>Go</button></div><p hidden></p>';
const [outer, button, watched] = document.querySelectorAll('body *');
`;

class PageGrammar extends Grammar {
  priority = () => `'${this.random.pick(['user-blocking', 'user-visible', 'background'])}'`;
  taskOptions = () =>
    this.either(
      () => '{}',
      () => `{ priority: ${this.priority()} }`,
      () => '{ signal: tasks.signal }',
      () => '{ signal }',
    );

  promises() {
    return [
      [1, () => 'new Promise((resolve) => timeout(resolve, 0))'],
      [1, () => 'scheduler.yield()'],
      [1, () => code`scheduler.postTask(${this.callback()}, ${this.taskOptions()})`],
    ];
  }

  listener() {
    const [element, capture] = [this.random.pick(['outer', 'button']), this.random.chance(0.3)];
    return code`${element}.addEventListener('click', ${this.callback()}, ${capture})`;
  }

  statements() {
    return [
      ...super.statements(),
      [7, () => code`timeout(${this.callback()}, ${this.random.pick([0, 0, 0, 1, 2])})`],
      [3, () => code`postMessage(posted.push(${this.callback()}) - 1)`],
      [5, () => code`scheduler.postTask(${this.callback()}, ${this.taskOptions()})`],
      [1, () => `tasks.setPriority(${this.priority()})`],
      [0.3, () => `tasks.abort(${this.error()})`],
      [2, () => code`new MutationObserver(${this.callback()}).observe(watched, { attributes: true, childList: true })`],
      [3, () => this.random.pick([`watched.id = ${this.id()}`, `watched.append('x')`])],
      [2, () => this.listener()],
      [2, () => 'button.click()'],
      [0.5, () => `reportError(${this.error()})`],
      ...componentStatements(this),
    ];
  }

  handlers() {
    const report = (name, detail) => `addEventListener('${name}', (event) => log('${name}', event.${detail}))`;
    return {
      statements: [
        report('error', 'error'),
        report('unhandledrejection', 'reason'),
        report('rejectionhandled', 'reason'),
      ],
    };
  }
}

export function pageProgram(random) {
  const grammar = new PageGrammar(random);
  const body = () => grammar.block({ size: 2 + random.below(5) });
  const [kind, start] = random.weighted([
    [3, () => ['page', body()]],
    [3, () => ['page', code`onload = () => scheduler.postTask(() => {${body()}});`]],
    [3, () => ['page', code`requestAnimationFrame(() => {${body()}});\nrequestAnimationFrame(() => {${body()}});`]],
    [
      1,
      () => [
        'click',
        code`button.addEventListener('click', () => {${body()}}, { once: true });\nouter.addEventListener('click', () => {${body()}}, { once: true });`,
      ],
    ],
  ])();
  return { kind, file: 'main.js', head: PRELUDE + HELPERS + COMPONENT_HELPERS, tree: [grammar.handlers(), start] };
}
