'use strict';
// `http.Agent`: the settings of a `SocketPool`, and the methods through which a subclass steers it.

const EventEmitter = require('../events/index.js');
const net = require('../net/index.js');
const { unsupported } = require('../../base/errors.js');
const { validateNumber, validateOneOf, validateString } = require('../../base/validate.js');
const { advertisedIdleTime, tlsNameOf } = require('./fields.js');
const { envProxy } = require('./proxy-setting.js');
const { SocketPool, onIdleError } = require('./socket-pool.js');

const kPool = Symbol('pool');
/** The agents that Node would make follow the environment's proxy. @type {WeakSet<object>} */
const globalAgents = new WeakSet();

/** The options that are also properties, with the values that stand in for missing or zero ones. */
const DEFAULTS = {
  defaultPort: 80,
  protocol: 'http:',
  keepAlive: false,
  keepAliveMsecs: 1000,
  get maxSockets() {
    return Agent.defaultMaxSockets;
  },
  maxFreeSockets: 256,
  maxTotalSockets: Infinity,
  scheduling: 'lifo',
};

/** @param {any} options */
function checkOptions({ scheduling, maxTotalSockets, proxyEnv }) {
  if (scheduling) validateOneOf(scheduling, 'scheduling', ['fifo', 'lifo']);
  if (maxTotalSockets !== undefined) validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  if (Object.keys(proxyEnv ?? {}).some((name) => /^https?_proxy$/i.test(name) && proxyEnv[name])) {
    throw unsupported('the proxyEnv option of http.Agent');
  }
}

/** @constructor @this {any} @param {any} [given] */
function Agent(given) {
  if (!(this instanceof Agent)) return new Agent(given);
  const agent = /** @type {any} */ (this);
  EventEmitter.call(agent);
  // These override a request's options, whose `path` must not be taken for a Unix socket's.
  const options = (agent.options = { __proto__: null, ...given, noDelay: given?.noDelay ?? true, path: null });
  checkOptions(options);
  for (const [name, fallback] of Object.entries(DEFAULTS)) agent[name] = options[name] || fallback;
  const margin = options.agentKeepAliveTimeoutBuffer;
  agent.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  for (const table of ['requests', 'sockets', 'freeSockets']) agent[table] = Object.create(null);
  agent.totalSocketCount = 0;
  Object.defineProperty(agent, kPool, { value: new SocketPool(agent), configurable: true });
  agent.on('free', (/** @type {any} */ socket, /** @type {any} */ to) =>
    agent[kPool].release(socket, agent.getName(to)),
  );
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @param {any} request @param {string} host */
function serverNameOf(request, host) {
  const header = request.getHeader('host');
  if (header) validateString(header, 'options.headers.host');
  return tlsNameOf(header, host);
}

/** The options that name a request's destination and open a socket to it. @param {any} agent @param {any} request
 * @param {any} asked */
function destinationOf(agent, request, asked) {
  const options = { __proto__: null, ...asked, ...agent.options };
  options.path = options.socketPath || null;
  if (options.servername !== '') options.servername ||= serverNameOf(request, options.host);
  return options;
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {any} options */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const extras = [(family === 4 || family === 6) && family, socketPath].filter(Boolean);
    return [host || 'localhost', port || '', localAddress || '', ...extras].join(':');
  },

  /** @param {any} request @param {any} to options, or a host @param {number} [port] @param {string} [localAddress] */
  addRequest(request, to, port, localAddress) {
    const asked = typeof to === 'string' ? { host: to, port, localAddress } : to;
    const destination = destinationOf(this, request, asked);
    const refusal = globalAgents.has(this) && envProxy()?.refusalOfRequest(this.protocol, destination);
    if (refusal) request.onSocket(undefined, refusal);
    else this[kPool].enqueue(request, destination);
  },

  /** @param {any} request @param {any} asked @param {import('./socket-pool.js').Opened} opened */
  createSocket(request, asked, opened) {
    const destination = destinationOf(this, request, asked);
    const timeout = request.timeout || this.options.timeout;
    const probes = this.keepAlive && { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs };
    const own = { _agentKey: this.getName(destination), encoding: null };
    this[kPool].open(Object.assign(destination, own, timeout && { timeout }, probes), opened);
  },

  /** @param {unknown[]} args */
  createConnection(...args) {
    return net.createConnection(...args);
  },

  /** Returns false if the server will not wait long enough for the socket to be worth keeping. @param {any} socket */
  keepSocketAlive(socket) {
    const safeTime =
      advertisedIdleTime(socket._httpMessage?.res?.headers['keep-alive']) - this.agentKeepAliveTimeoutBuffer;
    if (safeTime <= 0) return false;
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.setTimeout(Math.min(this.options.timeout || 0, safeTime));
    socket.unref();
    return true;
  },

  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.removeListener('error', onIdleError);
    socket.ref();
  },

  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    this[kPool].forget(socket, this.getName(options));
  },

  destroy() {
    /** @type {any[]} */
    const open = [this.freeSockets, this.sockets].flatMap(Object.values).flat();
    for (const socket of open) socket.destroy();
  },
};
Object.assign(Agent.prototype, methods);

/** @param {any} Class */
function makeGlobalAgent(Class) {
  const agent = new Class({ keepAlive: true, scheduling: 'lifo', timeout: 5000 });
  globalAgents.add(agent);
  return agent;
}

module.exports = { Agent, defaults: { agent: makeGlobalAgent(Agent) }, makeGlobalAgent };
