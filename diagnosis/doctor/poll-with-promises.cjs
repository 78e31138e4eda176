let isReady = false;
const deadline = Date.now() + 900;
function poll() {
  if (isReady || Date.now() > deadline) return;
  Promise.resolve().then(poll); // <- microtask-starvation
}
setTimeout(() => (isReady = true), 20);
setImmediate(poll);
