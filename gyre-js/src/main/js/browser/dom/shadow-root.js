'use strict';

const { defineHandlers } = require('../../web/event-target.js');
const { INTERNAL, checkInternal, exception, mixIn, tagAll } = require('../../web/idl/index.js');
const { shadows } = require('../events.js');
const { definitionFor, isCustomName } = require('./custom-elements.js');
const { scopeMembers } = require('./document.js');
const { HTML, markupMembers } = require('./element.js');
const { NameIndex } = require('./name-index.js');
const { DocumentFragment } = require('./node.js');
const { noteChange, stateOf } = require('./tree.js');

/** @typedef {import('./tree.js').NodeState} NodeState */

const HOSTS = 'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' ');

class ShadowRoot extends DocumentFragment {
  /** @param {symbol} key @param {NodeState} host @param {object} settings */
  constructor(key, host, settings) {
    checkInternal(key);
    super(host.document);
    const state = stateOf(this);
    state.data = { ...settings, ids: new NameIndex(), slots: new Set(), slotsByName: new Map(), slotEdits: [] };
    state.scope = host.shadow = state;
    state.host = host;
    state.isConnected = host.isConnected;
  }

  get host() {
    return stateOf(this).host?.owner;
  }
  get mode() {
    return stateOf(this).data.mode;
  }
  get delegatesFocus() {
    return stateOf(this).data.delegatesFocus;
  }
  get slotAssignment() {
    return stateOf(this).data.slotAssignment;
  }
  get clonable() {
    return stateOf(this).data.clonable;
  }
  get serializable() {
    return stateOf(this).data.serializable;
  }
}
mixIn(markupMembers, ShadowRoot);
mixIn(scopeMembers, ShadowRoot);
defineHandlers(ShadowRoot.prototype, 'slotchange');
tagAll({ ShadowRoot });

/** @param {unknown} value @param {string} name @param {string[]} allowed */
function oneOf(value, name, allowed) {
  const text = `${value}`;
  if (allowed.includes(text)) return text;
  throw new TypeError(`attachShadow: ${name} must be '${allowed.join("' or '")}', not '${text}'.`);
}

/** @param {NodeState} host */
const canHost = (host) =>
  host.data.namespaceURI === HTML &&
  (HOSTS.includes(host.data.localName) || isCustomName(host.data.localName)) &&
  !definitionFor(host)?.disabledFeatures.includes('shadow');

/** @param {NodeState} host @param {any} init @param {boolean} [isDeclared] whether markup asked for it */
function attachShadow(host, init, isDeclared = false) {
  const mode = oneOf(init?.mode, 'mode', ['open', 'closed']);
  const slotAssignment = oneOf(init.slotAssignment === undefined ? 'named' : init.slotAssignment, 'slotAssignment', [
    'named',
    'manual',
  ]);
  if (!canHost(host)) throw exception('This element does not support attachShadow.', 'NotSupportedError');
  const { shadow } = host;
  if (shadow !== null) {
    if (!shadow.data.isDeclared || shadow.data.mode !== mode)
      throw exception('The element already has a shadow root.', 'NotSupportedError');
    shadow.data.isDeclared = false;
    shadow.owner.replaceChildren();
    return shadow.owner;
  }
  require('./slots.js');
  shadows.routeOf = require('./shadow-events.js').routeOf;
  noteChange(host);
  return new ShadowRoot(INTERNAL, host, {
    mode,
    slotAssignment,
    delegatesFocus: !!init.delegatesFocus,
    clonable: !!init.clonable,
    serializable: !!init.serializable,
    isDeclared,
    isShownToInternals: isDeclared || !!host.data.custom?.definition,
  });
}

module.exports = { ShadowRoot, attachShadow, canHost };
