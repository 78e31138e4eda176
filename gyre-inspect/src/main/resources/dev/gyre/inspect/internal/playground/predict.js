// Lets the learner order the printed lines, and then says why each one came where it did.
import { byId, element } from '../../trace/dom.js';
import { textOf } from './server.js';

/** @typedef {import('./server.js').Entry} Entry @typedef {import('./server.js').Run} Run */

const MOST_TO_ORDER = 20;

/** @type {Entry[]} */
let truth = [];
/** @type {Entry[]} */
let guess = [];

/** @param {number} index @param {number} by @param {number} column of the button that keeps the focus */
function move(index, by, column) {
  if (!guess[index + by]) return;
  [guess[index], guess[index + by]] = [guess[index + by], guess[index]];
  showGuess();
  byId('guess').children[index + by].querySelectorAll('button')[column].focus();
}

function showGuess() {
  const rows = guess.map((entry, index) => {
    const buttons = ['up', 'down'].map((way, column) =>
      Object.assign(element('button', '', '↑↓'[column]), {
        ariaLabel: `Move ${textOf(entry)} ${way}`,
        onclick: () => move(index, column === 0 ? -1 : 1, column),
        /** @param {KeyboardEvent} key */
        onkeydown(key) {
          if (key.key !== 'ArrowUp' && key.key !== 'ArrowDown') return;
          key.preventDefault();
          move(index, key.key === 'ArrowUp' ? -1 : 1, column);
        },
      }),
    );
    return element('li', '', ...buttons, element('span', 'printed', textOf(entry)));
  });
  byId('guess').replaceChildren(...rows);
  byId('verdict').textContent = '';
}

/** Why a run makes no question, or '' if it does. @param {Run} run */
export function whyNoQuestion({ transcript, stopped }) {
  if (transcript.entries.length > 1) return '';
  if (stopped) return 'There is nothing to predict, as the run was stopped.';
  return transcript.entries[0]?.isError
    ? 'There is nothing to predict until this error is fixed.'
    : 'There is nothing to predict until the code prints two lines or more.';
}

/** @param {string} name of the runtime @param {Entry[]} entries */
export function askToPredict(name, entries) {
  truth = entries.slice(0, MOST_TO_ORDER);
  guess = truth.toSorted((one, other) => one.line - other.line || one.text.localeCompare(other.text));
  const which = entries.length > truth.length ? `its first ${truth.length}` : 'these';
  byId('question').textContent = `In what order does ${name} print ${which} lines?`;
  byId('check').hidden = byId('how').hidden = false;
  showGuess();
}

export function showAnswer() {
  const isRight = truth.map((entry, index) => guess[index].text === entry.text);
  const rows = truth.map((entry, index) =>
    element(
      'li',
      '',
      element('span', 'number', `${index + 1}.`),
      element('span', ''),
      element('span', 'printed', textOf(entry)),
      isRight[index]
        ? element('span', 'badge good', 'right')
        : element('span', 'badge bad', `you had it at ${guess.indexOf(entry) + 1}`),
      element('span', 'muted', truth[index - 1]?.step === entry.step ? 'The same callback goes on.' : entry.why),
    ),
  );
  byId('guess').replaceChildren(...rows);
  const count = isRight.filter(Boolean).length;
  byId('verdict').textContent = count === truth.length ? 'All are in place.' : `${count} of ${truth.length} in place.`;
  // The button that is hidden here had the focus.
  byId('check').hidden = byId('how').hidden = true;
  byId('verdict').focus();
}
