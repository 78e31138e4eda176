'use strict';

const { nextTick } = require('../internal/process/microtask.js');
const { validateFunction } = require('../internal/validate.js');

/** @typedef {string | symbol} Name */

/** @type {Map<Name, Channel>} */
const channels = new Map();
const STAGES = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

/** A subscriber's error is an uncaught one, and does not reach the publisher. @param {unknown} error */
const throwLater = (error) =>
  nextTick(() => {
    throw error;
  });

class Channel {
  /** Replaced on each change, so that a publication under way is not disturbed. @type {Function[]} */
  #subscribers = [];
  /** @type {Map<any, Function | undefined>} */
  #stores = new Map();

  /** @param {Name} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }
  bindStore(/** @type {unknown} */ store, transform = undefined) {
    this.#stores.set(store, transform);
  }
  unbindStore(/** @type {unknown} */ store) {
    return this.#stores.delete(store);
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** @param {unknown} message @param {Function} body @param {unknown} [receiver] @param {unknown[]} args */
  runStores(message, body, receiver, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(body, receiver, args);
    };
    for (const [store, transform] of this.#stores) {
      try {
        run = store.run.bind(store, transform ? transform(message) : message, run);
      } catch (error) {
        throwLater(error);
      }
    }
    return run();
  }
}

/** @param {Name} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol')
    throw require('../internal/errors.js').invalidArgType('channel', ['string', 'symbol'], name);
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return /** @type {Channel} */ (channels.get(name));
}

/** @param {any} stages @param {any} context @param {unknown} error */
function noteError(stages, context, error) {
  context.error = error;
  stages.error.publish(context);
}

/** The synchronous part of a trace. @param {any} stages @param {any} context @param {Function} body */
const span = (stages, context, body) =>
  stages.start.runStores(context, () => {
    try {
      return body();
    } catch (error) {
      noteError(stages, context, error);
      throw error;
    } finally {
      stages.end.publish(context);
    }
  });

/** @type {Record<string, any> & ThisType<any>} */
const tracing = {
  get hasSubscribers() {
    return STAGES.some((stage) => this[stage].hasSubscribers);
  },

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const stage of STAGES) if (handlers[stage]) this[stage].subscribe(handlers[stage]);
  },

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    return STAGES.map((stage) => !handlers[stage] || this[stage].unsubscribe(handlers[stage])).every(Boolean);
  },

  /** @param {Function} body @param {any} context @param {unknown} receiver @param {unknown[]} args */
  traceSync(body, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(body, receiver, args);
    return span(this, context, () => (context.result = Reflect.apply(body, receiver, args)));
  },

  /** @param {Function} body @param {any} context @param {unknown} receiver @param {unknown[]} args */
  tracePromise(body, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(body, receiver, args);
    const settle = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return span(this, context, () =>
      Promise.resolve(Reflect.apply(body, receiver, args)).then(
        (result) => {
          context.result = result;
          settle();
          return result;
        },
        (error) => {
          noteError(this, context, error);
          settle();
          throw error;
        },
      ),
    );
  },

  /** @param {Function} body @param {any} context @param {unknown} receiver @param {any[]} args */
  traceCallback(body, position = -1, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(body, receiver, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const stages = this;
    /** @this {unknown} @param {unknown[]} outcome */
    function traced(...outcome) {
      if (outcome[0]) noteError(stages, context, outcome[0]);
      else context.result = outcome[1];
      return stages.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, outcome);
        } finally {
          stages.asyncEnd.publish(context);
        }
      });
    }
    return span(this, context, () => Reflect.apply(body, receiver, args.with(position, traced)));
  },
};

/** @param {string | Record<string, Channel>} source a name, or a channel for each stage */
function tracingChannel(source) {
  const stages = Object.create(tracing);
  for (const stage of STAGES) {
    stages[stage] = typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source?.[stage];
    if (!(stages[stage] instanceof Channel))
      throw require('../internal/errors.js').invalidArgType(`nameOrChannels.${stage}`, 'Channel', stages[stage]);
  }
  return stages;
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {Name} */ name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (/** @type {Name} */ name, /** @type {Function} */ subscriber) => channel(name).subscribe(subscriber),
  tracingChannel,
  unsubscribe: (/** @type {Name} */ name, /** @type {Function} */ subscriber) => channel(name).unsubscribe(subscriber),
};
