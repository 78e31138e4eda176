// The heavy work: a CSV report whose every row takes some arithmetic.

const STEPS_PER_ROW = 20_000;

function score(id) {
  let state = id + 1;
  for (let step = 0; step < STEPS_PER_ROW; step++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
  }
  return state & 0xffff;
}

export function* lines(rows) {
  yield 'id,score\n';
  for (let id = 0; id < rows; id++) yield `${id},${score(id)}\n`;
}

/** The whole report at once. A worker pool calls its module's default export. */
export default function report(rows) {
  return [...lines(rows)].join('');
}
