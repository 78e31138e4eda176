// The flame graph: each function is as wide as its time, under its caller.
import { byId, element, percentText, placeText, timeText } from './elements.js';

/** A frame with a smaller share of the view could not be seen or clicked. */
const NARROWEST = 0.002;

/** @param {doctor.Frame} root @param {doctor.Finding[]} findings */
export function showFlameGraph(root, findings) {
  const zoomOut = /** @type {HTMLButtonElement} */ (byId('zoom-out'));
  const culprits = findings.filter((finding) => finding.totalMs > 0 && finding.kind !== 'pool-saturation');

  /** @param {doctor.Frame} frame */
  function toneOf(frame) {
    if (culprits.some(({ file, line }) => file === frame.file && line === frame.line)) return 'at-fault';
    if (frame.file === '' || frame.file.startsWith('node:')) return 'runtime';
    return /[\\/]node_modules[\\/]/.test(frame.file) ? 'library' : 'program';
  }

  /** @param {doctor.Frame[]} path from the root to the frame */
  function barOf(path) {
    const frame = path[path.length - 1];
    const bar = element('button', `frame ${toneOf(frame)}`, `${frame.function} ${placeText(frame)}`.trim());
    const share = `${timeText(frame.totalMs)}, ${percentText(frame.totalMs, root.totalMs)} of all`;
    bar.title = `${frame.function}: ${share}${frame.file ? `, mostly at ${frame.file}:${frame.line}` : ''}`;
    bar.onpointerenter = bar.onfocus = () => byId('frame-detail').replaceChildren(bar.title);
    bar.onclick = () => zoomTo(path).focus();
    return bar;
  }

  /** @param {doctor.Frame[]} path @param {number} leastMs @returns {HTMLElement} */
  function callsOf(path, leastMs) {
    const caller = path[path.length - 1];
    const calls = element('div', 'calls');
    for (const call of caller.calls.filter(({ totalMs }) => totalMs > leastMs)) {
      const branch = element('div', '', barOf([...path, call]), callsOf([...path, call], leastMs));
      branch.style.width = `${(100 * call.totalMs) / caller.totalMs}%`;
      calls.append(branch);
    }
    return calls;
  }

  /** Gives a frame the whole width, and returns its bar. @param {doctor.Frame[]} path */
  function zoomTo(path) {
    const bars = path.map((_, depth) => barOf(path.slice(0, depth + 1)));
    byId('flame').replaceChildren(...bars, callsOf(path, path[path.length - 1].totalMs * NARROWEST));
    zoomOut.disabled = path.length === 1;
    return bars[bars.length - 1];
  }

  if (root.totalMs === 0) {
    byId('frame-detail').textContent = 'No callback ran for long enough to be sampled.';
  } else {
    zoomOut.onclick = () => zoomTo([root]).focus();
    zoomTo([root]);
  }
}
