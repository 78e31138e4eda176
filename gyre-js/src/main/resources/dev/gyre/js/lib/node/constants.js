'use strict';
// Deprecated in Node, but `graceful-fs` and others still load it.

const { dlopen, errno, priority, signals } = require('./os.js').constants;

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...require('./fs.js').constants });
