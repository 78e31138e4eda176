'use strict';
// Deprecated in Node, but `graceful-fs` and others still load it.

const { dlopen, errno, priority, signals } = /** @type {any} */ (require('./os.js')).constants;
const files = /** @type {any} */ (require('./fs.js')).constants;

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...files });
