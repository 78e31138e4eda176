'use strict';
// The window's size, which never changes.

const VIEWPORT = { width: 800, height: 600 };

module.exports = { VIEWPORT };
