// Makes elements. Text goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @template {HTMLElement | SVGElement} T @param {string} tone a colour token of base.css @param {T} target */
export function toned(tone, target) {
  target.style.setProperty('--tone', `var(--${tone})`);
  return target;
}

/** A button that goes to an event when it is chosen. @param {number} event @param {HTMLElement} button */
export function leadingTo(event, button) {
  button.dataset.event = String(event);
  return button;
}

export const figure = new Intl.NumberFormat('en-US').format;

/** @param {number} micros */
export function duration(micros) {
  const [size, unit] = micros >= 1e6 ? [1e6, 's'] : micros >= 1e3 ? [1e3, 'ms'] : [1, 'µs'];
  return `${figure(Number((micros / size).toPrecision(3)))} ${unit}`;
}

/** @param {string} path */
export const fileName = (path) => path.replace(/.*[/\\]/, '');
