// Batching in a microtask: many changes in one task cause one update, before any other task can see stale output.
function createStore(state, render) {
  let isQueued = false;
  return (changes) => {
    Object.assign(state, changes);
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      render(state);
    });
  };
}

const update = createStore({ items: 0, total: 0 }, (state) => console.log('render', state));

setTimeout(() => {
  console.log('next task');
  update({ items: 0, total: 0 });
});
update({ items: 1 });
update({ items: 2 });
update({ total: 30 });
console.log('three updates made');

// Prints:
// three updates made
// render { items: 2, total: 30 }
// next task
// render { items: 0, total: 0 }
