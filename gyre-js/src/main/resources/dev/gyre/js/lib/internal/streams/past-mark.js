'use strict';
// How a tool learns that a writer has ignored backpressure.

/** @type {((stream: object, size: number, mark: number) => void) | undefined} */
let report;

/**
 * Call it for a write to a stream that was already waiting to drain.
 *
 * @param {object} stream
 * @param {number} size what it holds now
 * @param {number} mark its high-water mark
 */
function wrotePastMark(stream, size, mark) {
  // Nearly every writer overshoots a little, and that is not worth a call to Java.
  if (size >= 2 * mark) (report ??= binding('node.flow.Marks').wrotePastMark)?.(stream, size, mark);
}

module.exports = { wrotePastMark };
