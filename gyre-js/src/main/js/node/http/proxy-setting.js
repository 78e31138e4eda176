'use strict';

/** @type {InstanceType<typeof import('./env-proxy.js').EnvProxy> | null | undefined} */
let proxy;

/** The proxy settings that the runtime started with, or null if they are not switched on. */
function envProxy() {
  if (proxy !== undefined) return proxy;
  const variables = binding('web.runtime.Process').environment();
  const flag = variables.NODE_OPTIONS?.match(/--(no-)?use-env-proxy\b/g)?.at(-1);
  const isOn = flag ? flag === '--use-env-proxy' : variables.NODE_USE_ENV_PROXY === '1';
  const askedBy = flag ? `${flag} in NODE_OPTIONS` : 'NODE_USE_ENV_PROXY';
  return (proxy = isOn ? new (require('./env-proxy.js').EnvProxy)(variables, askedBy) : null);
}

module.exports = { envProxy };
