'use strict';

const loader = binding('modules.Loader');

/** @param {string} id */
const pathOf = (id) => (id.startsWith('gyre:') ? `gyre/${id.slice(5)}.js` : `node/${id.replace(/^node:/, '')}.js`);

/** @param {string} id */
exports.loadBuiltin = (id) =>
  /^(node:|gyre:)?[\w/]+$/.test(id) && loader.hasBuiltin(pathOf(id)) ? require(`../../${pathOf(id)}`) : undefined;
