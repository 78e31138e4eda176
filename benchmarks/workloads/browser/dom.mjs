// Each workload sets up a window and returns a round, which does BATCH operations and checks their effect.
const BATCH = 200;
const DEPTH = 10;

function check(actual, wanted) {
  if (actual !== wanted) throw new Error(`Expected ${wanted}, but counted ${actual}.`);
}

const workloads = {
  edits({ document, MutationObserver }) {
    const list = document.body.appendChild(document.createElement('ul'));
    let seen = 0;
    let delivered;
    const observer = new MutationObserver((records) => {
      for (const record of records) seen += record.type === 'childList' ? record.addedNodes.length : 1;
      delivered();
    });
    observer.observe(list, { childList: true, attributes: true, characterData: true, subtree: true });

    function addRow(index) {
      const row = document.createElement('li');
      const text = row.appendChild(document.createTextNode('new'));
      list.appendChild(row);
      row.setAttribute('class', index % 2 ? 'odd' : 'even');
      text.data = 'edited';
    }

    return async () => {
      seen = 0;
      const delivery = new Promise((resolve) => (delivered = resolve));
      for (let index = 0; index < BATCH; index++) addRow(index);
      while (list.lastChild) list.removeChild(list.lastChild);
      await delivery;
      check(seen, 3 * BATCH);
    };
  },

  dispatch({ document, Event }) {
    let calls = 0;
    const count = () => void calls++;
    let target = document.body;
    for (let depth = 0; depth < DEPTH; depth++) {
      target.addEventListener('ping', count, depth % 2 === 0);
      target = target.appendChild(document.createElement('div'));
    }
    target.addEventListener('ping', count);
    return () => {
      calls = 0;
      for (let index = 0; index < BATCH; index++) target.dispatchEvent(new Event('ping', { bubbles: true }));
      check(calls, BATCH * (DEPTH + 1));
    };
  },
};

async function repeatFor(milliseconds, round) {
  const start = performance.now();
  let operations = 0;
  for (; performance.now() - start < milliseconds; operations += BATCH) await round();
  return (1e6 * (performance.now() - start)) / operations;
}

export async function measure(window, name, warmUpMs, measureMs) {
  const round = workloads[name](window);
  await repeatFor(warmUpMs, round);
  console.log(JSON.stringify({ ns: await repeatFor(measureMs, round) }));
}
