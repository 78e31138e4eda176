'use strict';

const { HINTS, getDefaultResultOrder, lookup, lookupService, setDefaultResultOrder } = require('../internal/dns/lookup.js');
const { withCallbacks } = require('../internal/dns/resolver.js');
const { defineLazy } = require('../internal/lazy.js');

module.exports = { lookup, lookupService, getDefaultResultOrder, setDefaultResultOrder, ...HINTS, ...withCallbacks };
defineLazy(module.exports, 'promises', () => require('./dns/promises.js'));
