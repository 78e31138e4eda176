'use strict';
// Fuzz targets in the browser profile. Each throws if a parser fails in a way that it does not promise.

/* global document */
const SAMPLE = '<style></style><div id="a" class="b c"><p lang="en-GB">text</p><input checked></div>';

globalThis.targets = {
  'page-selector'(text) {
    document.body.innerHTML = SAMPLE;
    try {
      document.querySelectorAll(text);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'SyntaxError')) throw error;
    }
  },

  'page-style'(text) {
    document.body.innerHTML = SAMPLE;
    const [sheet, box] = document.body.children;
    sheet.textContent = text;
    box.firstChild.style.cssText = text;
    const { x, y, width, height } = box.getBoundingClientRect();
    if (Number.isNaN(x + y + width + height)) throw new Error(`The box is at ${[x, y, width, height]}`);
  },

  'page-markup'(text) {
    const holder = document.createElement('div');
    holder.innerHTML = text;
    if (holder.cloneNode(true).innerHTML !== holder.innerHTML) throw new Error('The clone differs');
  },
};

setInterval(() => {}, 60_000);
