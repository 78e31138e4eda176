'use strict';
// Matches an agent's requests to sockets. Every request joins its destination's queue, and every event, be it a new
// request, a freed socket or a closed one, only updates the tables and then asks `serve` what can now be done.
//
// The tables are the agent's documented `requests`, `sockets` and `freeSockets`. Subclasses edit them, so they are the
// only record of who waits and what is open.

const { nextTick } = require('../../base/microtask.js');

/** @typedef {Record<string, any[]>} Table */
/** @typedef {(error: Error | null, socket?: any) => void} Opened */

/** @param {Table} table @param {string} name */
const count = (table, name) => table[name]?.length ?? 0;

/** @param {Table} table @param {string} name */
const listOf = (table, name) => (table[name] ??= []);

/** A table has no empty lists. @param {Table} table @param {string} name @param {number} index */
function takeAt(table, name, index) {
  const [item] = table[name].splice(index, 1);
  if (table[name].length === 0) delete table[name];
  return item;
}

/** @param {Table} table @param {string} name @param {unknown} item */
function strike(table, name, item) {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index >= 0) takeAt(table, name, index);
}

/** Nobody else hears an idle socket. @this {any} */
function onIdleError() {
  this.destroy();
  this.emit('agentRemove');
}

class SocketPool {
  #agent;
  /** Where each request wants to go. @type {WeakMap<object, any>} */
  #destinations = new WeakMap();
  /** A place for each socket that `createConnection` has yet to give, which counts towards the limits. @type {Table} */
  #promised = Object.create(null);
  #promisedTotal = 0;

  /** @param {any} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /** @param {any} request @param {any} options */
  enqueue(request, options) {
    const name = this.#agent.getName(options);
    this.#destinations.set(request, options);
    listOf(this.#agent.requests, name).push(request);
    this.#serve(name, request);
  }

  /** @param {string} name @param {any} [newcomer] the request whose caller is still on the stack */
  #serve(name, newcomer) {
    const agent = this.#agent;
    while (count(agent.requests, name) > 0) {
      const idle = this.#takeIdle(name);
      if (idle === undefined && !this.#makeRoom(name)) return;
      const request = takeAt(agent.requests, name, 0);
      if (idle === undefined) {
        this.#openFor(request, name, request === newcomer);
      } else {
        listOf(agent.sockets, name).push(idle);
        agent.reuseSocket(idle, request);
        this.#give(idle, request);
      }
    }
  }

  /** The destination that has waited longest goes first. */
  #serveAll() {
    for (const name of Object.keys(this.#agent.requests)) this.#serve(name);
  }

  /** @param {string} name */
  #takeIdle(name) {
    const { freeSockets, scheduling } = this.#agent;
    const isReady = (/** @type {any} */ socket) => socket.writable && !socket.destroyed;
    const index = freeSockets[name]?.[scheduling === 'fifo' ? 'findIndex' : 'findLastIndex'](isReady) ?? -1;
    return index < 0 ? undefined : takeAt(freeSockets, name, index);
  }

  /** Whether a socket may be opened now. If only idle ones are in the way, one is closed. @param {string} name */
  #makeRoom(name) {
    const { sockets, freeSockets, maxSockets, maxTotalSockets, totalSocketCount } = this.#agent;
    if (count(sockets, name) + count(this.#promised, name) >= maxSockets) return false;
    if (totalSocketCount + this.#promisedTotal < maxTotalSockets) return true;
    /** @type {any[]} */
    const idle = Object.values(freeSockets).flat();
    idle.find((socket) => !socket.destroyed)?.destroy();
    return false;
  }

  /** @param {any} request @param {string} name @param {boolean} isNewcomer */
  #openFor(request, name, isNewcomer) {
    const agent = this.#agent;
    /** @type {Opened} */
    const opened = (error, socket) => {
      if (error) {
        request.onSocket(socket, error);
      } else if (isNewcomer || !socket.writable) {
        this.#give(socket, request);
      } else {
        // Those who listen for `free` hear of every socket that ends a wait.
        listOf(agent.requests, name).unshift(request);
        socket.emit('free');
      }
    };
    try {
      agent.createSocket(request, this.#destinations.get(request), opened);
    } catch (error) {
      if (isNewcomer) throw error;
      request.onSocket(undefined, error);
    }
  }

  /** @param {any} socket @param {any} request */
  #give(socket, request) {
    request.onSocket(socket);
    const { timeout } = request;
    if (timeout !== undefined && timeout !== (this.#agent.options.timeout || 0)) socket.setTimeout(timeout);
  }

  /** Adds a socket from `createConnection`, which may return it, call back, or both. @param {any} options
   * @param {Opened} opened */
  open(options, opened) {
    const name = options._agentKey;
    let isPromised = true;
    const keepPromise = () => {
      if (!isPromised) return false;
      isPromised = false;
      this.#promisedTotal--;
      strike(this.#promised, name, options);
      return true;
    };
    /** @type {Opened} */
    const arrived = (error, socket) => {
      if (!keepPromise()) return;
      if (!error) this.#admit(socket, name, options);
      opened(error, socket);
      if (error) nextTick(() => this.#serveAll());
    };
    listOf(this.#promised, name).push(options);
    this.#promisedTotal++;
    try {
      const socket = this.#agent.createConnection(options, arrived);
      if (socket) arrived(null, socket);
    } catch (error) {
      keepPromise();
      throw error;
    }
  }

  /** @param {any} socket @param {string} name @param {any} options */
  #admit(socket, name, options) {
    const agent = this.#agent;
    const leave = () => {
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
      agent.totalSocketCount--;
      agent.removeSocket(socket, options);
    };
    /** @type {[string, Function][]} */
    const listeners = [
      ['close', leave],
      ['agentRemove', leave],
      ['free', () => agent.emit('free', socket, options)],
      ['timeout', () => agent.freeSockets[name]?.includes(socket) && socket.destroy()],
    ];
    if (agent.listenerCount('keylog') > 0) {
      listeners.push(['keylog', (/** @type {unknown} */ line) => agent.emit('keylog', line, socket)]);
    }
    for (const [event, listener] of listeners) socket.on(event, listener);
    listOf(agent.sockets, name).push(socket);
    agent.totalSocketCount++;
  }

  /** A socket has no request: it goes to the next in its queue, or rests, or closes. @param {any} socket
   * @param {string} name */
  release(socket, name) {
    const agent = this.#agent;
    if (socket.writable && count(agent.requests, name) > 0) {
      this.#give(socket, takeAt(agent.requests, name, 0));
    } else if (socket.writable && this.#isWorthKeeping(socket, name)) {
      socket._httpMessage = null;
      socket.once('error', onIdleError);
      strike(agent.sockets, name, socket);
      listOf(agent.freeSockets, name).push(socket);
      this.#serveAll();
    } else {
      socket.destroy();
    }
  }

  /** @param {any} socket @param {string} name */
  #isWorthKeeping(socket, name) {
    const agent = this.#agent;
    const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
    return isWanted && count(agent.freeSockets, name) < agent.maxFreeSockets && agent.keepSocketAlive(socket);
  }

  /** @param {any} socket @param {string} name */
  forget(socket, name) {
    strike(this.#agent.sockets, name, socket);
    strike(this.#agent.freeSockets, name, socket);
    this.#serveAll();
  }
}

module.exports = { SocketPool, onIdleError };
