'use strict';

/** Values are turned into strings as they are stored. `SHARE_ENV` adds to these. @type {ProxyHandler<object>} */
const traps = {
  set: (variables, name, value) => Reflect.set(variables, `${/** @type {string} */ (name)}`, `${value}`),
};

/** @type {Record<string, string>} */
const env = new Proxy(binding('node.Process').environment(), traps);

module.exports = { env, traps };
