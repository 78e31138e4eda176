// Batching DOM reads and writes: a read after a write forces a layout, so do all the reads first.
/* global document, gyre, requestAnimationFrame */

document.body.innerHTML = '<div style="height: 10px"></div>'.repeat(20);
const boxes = [...document.querySelectorAll('div')];

function growOneByOne() {
  for (const box of boxes) box.style.height = `${box.offsetHeight + 5}px`;
}

function growTogether() {
  const heights = boxes.map((box) => box.offsetHeight);
  boxes.forEach((box, i) => (box.style.height = `${heights[i] + 5}px`));
}

async function countLayouts(grow) {
  // A frame's callbacks run before its layout, so the page is laid out by the second.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const before = gyre.frameCounts().forcedLayouts;
  grow();
  console.log(`${grow.name}: ${gyre.frameCounts().forcedLayouts - before} forced layouts`);
}

countLayouts(growOneByOne).then(() => countLayouts(growTogether));

// Prints:
// growOneByOne: 19 forced layouts
// growTogether: 0 forced layouts
