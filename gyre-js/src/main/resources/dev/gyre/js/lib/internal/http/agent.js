'use strict';
// A pool of sockets by destination. Libraries subclass it and read its three tables, so their shapes are Node's.

const EventEmitter = require('../../node/events.js');
const net = require('../../node/net.js');
const { unsupported } = require('../errors.js');
const { nextTick } = require('../process/microtask.js');
const { validateNumber, validateOneOf, validateString } = require('../validate.js');

/** The options of a request that waits for a socket. */
const kOptions = Symbol('options');

/** @typedef {Record<string, any[]>} Table */

/** @constructor @this {any} @param {any} [options] */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  const agent = /** @type {any} */ (this);
  EventEmitter.call(agent);
  options = { __proto__: null, ...options };
  options.noDelay ??= true;
  // A request's path is not a socket's.
  options.path = null;
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: slack, proxyEnv } = options;
  validateOneOf(options.scheduling || 'lifo', 'scheduling', ['fifo', 'lifo']);
  validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  if (Object.keys(proxyEnv ?? {}).some((name) => /^https?_proxy$/i.test(name) && proxyEnv[name])) {
    throw unsupported('the proxyEnv option of http.Agent');
  }
  Object.assign(agent, {
    options,
    defaultPort: options.defaultPort || 80,
    protocol: options.protocol || 'http:',
    requests: Object.create(null),
    sockets: Object.create(null),
    freeSockets: Object.create(null),
    keepAliveMsecs: options.keepAliveMsecs || 1000,
    keepAlive: options.keepAlive || false,
    maxSockets: options.maxSockets || Agent.defaultMaxSockets,
    maxFreeSockets: options.maxFreeSockets || 256,
    scheduling: options.scheduling || 'lifo',
    maxTotalSockets,
    totalSocketCount: 0,
    agentKeepAliveTimeoutBuffer: Number.isFinite(slack) && slack >= 0 ? slack : 1000,
  });
  agent.on('free', (/** @type {any} */ socket, /** @type {any} */ settings) => takeBack(agent, socket, settings));
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @param {Table} table @param {string} name @param {unknown} item */
function remove(table, name, item) {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index < 0) return;
  table[name].splice(index, 1);
  if (table[name].length === 0) delete table[name];
}

/** @param {any} agent @param {any} request @param {any} socket */
function assign(agent, request, socket) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout(timeout);
}

/** @this {any} */
function dropIdleSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/** @param {any} agent @param {any} socket @param {any} options */
function takeBack(agent, socket, options) {
  if (!socket.writable) {
    socket.destroy();
    return;
  }
  const name = agent.getName(options);
  const next = agent.requests[name]?.[0];
  if (next !== undefined) {
    remove(agent.requests, name, next);
    assign(agent, next, socket);
    return;
  }
  const free = agent.freeSockets[name]?.length ?? 0;
  const hasRoom =
    free < agent.maxFreeSockets &&
    free + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets &&
    agent.totalSocketCount <= agent.maxTotalSockets;
  if (!agent.keepAlive || !socket._httpMessage?.shouldKeepAlive || !hasRoom || !agent.keepSocketAlive(socket)) {
    socket.destroy();
    return;
  }
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  socket.once('error', dropIdleSocket);
  (agent.freeSockets[name] ??= []).push(socket);
}

/** The name that TLS asks for, which is never an address. @param {any} options @param {any} request */
function serverNameOf(options, request) {
  const header = request.getHeader('host');
  let name = options.host;
  if (header) {
    validateString(header, 'options.headers.host');
    name = /^\[(.*)\]/.exec(header)?.[1] ?? (header.startsWith('[') ? header : header.split(':', 1)[0]);
  }
  return net.isIP(name) ? '' : name;
}

/** @param {any} agent @param {any} request @param {any} requested */
function socketOptions(agent, request, requested) {
  const options = { __proto__: null, ...requested, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== '') options.servername = serverNameOf(options, request);
  return options;
}

/** @param {any} agent @param {string} name */
function takeFreeSocket(agent, name) {
  const free = agent.freeSockets[name] ?? [];
  let socket;
  do socket = agent.scheduling === 'fifo' ? free.shift() : free.pop();
  while (socket?.destroyed);
  if (free.length === 0) delete agent.freeSockets[name];
  return socket;
}

/** @param {any} agent @param {any} socket @param {any} options */
function watch(agent, socket, options) {
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = {
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => {
      if (agent.freeSockets[options._agentKey]?.includes(socket)) socket.destroy();
    },
    agentRemove: () => {
      for (const [name, listener] of Object.entries(listeners)) socket.removeListener(name, listener);
      forget();
    },
  };
  for (const [name, listener] of Object.entries(listeners)) socket.on(name, listener);
  if (agent.listenerCount('keylog') > 0) {
    socket.on('keylog', (/** @type {unknown} */ line) => agent.emit('keylog', line, socket));
  }
}

/** A waiting request that a new socket could serve, now that one has gone. @param {any} agent @param {string} name */
function nextWaiting(agent, name) {
  if (agent.requests[name]?.length) return agent.requests[name][0];
  const starved = Object.keys(agent.requests).find((other) => !agent.sockets[other]?.length);
  return starved === undefined ? undefined : agent.requests[starved][0];
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {unknown[]} args */
  createConnection(...args) {
    return net.createConnection(...args);
  },

  /** @param {any} options */
  getName(options = {}) {
    const { host, port, localAddress, family, socketPath } = options;
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    return name + (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
  },

  /**
   * @param {any} request
   * @param {any} requested options, or a host
   * @param {number} [port]
   * @param {string} [localAddress]
   */
  addRequest(request, requested, port, localAddress) {
    if (typeof requested === 'string') requested = { host: requested, port, localAddress };
    const options = socketOptions(this, request, requested);
    const name = this.getName(options);
    const busy = (this.sockets[name] ??= []);
    const socket = takeFreeSocket(this, name);
    if (socket !== undefined) {
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      busy.push(socket);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (/** @type {Error | null} */ error, /** @type {any} */ created) => {
        if (error) request.onSocket(created, error);
        else assign(this, request, created);
      });
    } else {
      request[kOptions] = options;
      (this.requests[name] ??= []).push(request);
    }
  },

  /** @param {any} request @param {any} requested @param {(error: Error | null, socket?: any) => void} callback */
  createSocket(request, requested, callback) {
    const options = socketOptions(this, request, requested);
    const name = this.getName(options);
    options._agentKey = name;
    options.encoding = null;
    const timeout = request.timeout || this.options.timeout;
    if (timeout) options.timeout = timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    let isSettled = false;
    /** @param {Error | null} error @param {any} [socket] */
    const settle = (error, socket) => {
      if (isSettled) return;
      isSettled = true;
      if (error) {
        callback(error);
        return;
      }
      (this.sockets[name] ??= []).push(socket);
      this.totalSocketCount++;
      watch(this, socket, options);
      callback(null, socket);
    };
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const request = nextWaiting(this, name);
    if (request === undefined || this.freeSockets[name]) return;
    const wanted = request[kOptions] ?? options;
    this.createSocket(request, wanted, (/** @type {Error | null} */ error, /** @type {any} */ created) => {
      if (!error) {
        created.emit('free');
        return;
      }
      remove(this.requests, this.getName(wanted), request);
      request.onSocket(created, error);
      nextTick(() => this.removeSocket({}, wanted));
    });
  },

  /** Returns false if the server will not wait long enough for the socket to be worth keeping. @param {any} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const allowed = hint === null ? Infinity : Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer;
    if (allowed > 0) timeout = Math.min(timeout, allowed);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    socket.removeListener('error', dropIdleSocket);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const table of [this.freeSockets, this.sockets]) {
      for (const socket of Object.values(/** @type {Table} */ (table)).flat()) socket.destroy();
    }
  },
};
Object.assign(Agent.prototype, methods);

const GLOBAL_AGENT_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

module.exports = { Agent, GLOBAL_AGENT_OPTIONS, defaults: { agent: new Agent(GLOBAL_AGENT_OPTIONS) } };
