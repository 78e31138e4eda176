// The loop under Node's order: timers, async context, virtual time, flow control and measurements.

type AsyncContextHandle = Handle<'AsyncContext'> | undefined;

/** A value in a box, since Java's queue cannot hold null. */
type QueueItem = [value: unknown];

/** A resource is whatever `created` returned for it. */
interface AsyncHooksListener<Resource> {
  created(type: string | undefined, owner: object | undefined): Resource;
  entered(resource: Resource, isImmediate: boolean): void;
  switchedTo(resource: Resource): void;
  leftAll(): void;
  rested(): void;
  finished(resource: Resource): void;
  promiseCreated(promise: Promise<unknown>, parent: Promise<unknown> | undefined): void;
  promiseResolved(promise: Promise<unknown>): void;
  promiseEntered(promise: Promise<unknown>): void;
  promiseLeft(promise: Promise<unknown>): void;
}

interface Bindings {
  'node.timers.Timers': {
    /** The owner is the script's `Timeout`, and the callback's `this`. */
    startTimer(
      owner: { close(): unknown },
      callback: Function,
      args: Maybe<unknown[]>,
      millis: number,
      repeats: boolean,
    ): Handle<'Timer'>;
    cancelTimer(timer: Handle<'Timer'>): void;
    refreshTimer(timer: Handle<'Timer'>): void;
    setTimerRef(timer: Handle<'Timer'>, keepsAlive: boolean): void;
    timerHasRef(timer: Handle<'Timer'>): boolean;
    isTimerActive(timer: Handle<'Timer'>): boolean;
    delayOfTimer(timer: Handle<'Timer'>): number;
    timerRepeats(timer: Handle<'Timer'>): boolean;
    numberOfTimer(timer: Handle<'Timer'>): number;
    /** The timer's owner. */
    timerWithNumber(number: number): { close(): unknown } | undefined;

    startImmediate(owner: object, callback: Function, args: Maybe<unknown[]>): Handle<'Immediate'>;
    cancelImmediate(immediate: Handle<'Immediate'>): void;
    setImmediateRef(immediate: Handle<'Immediate'>, keepsAlive: boolean): void;
    immediateHasRef(immediate: Handle<'Immediate'>): boolean;
    isImmediateWaiting(immediate: Handle<'Immediate'>): boolean;
  };

  /** Each change returns the context that it replaced. */
  'node.hooks.AsyncContext': {
    current(): AsyncContextHandle;
    swap(next: AsyncContextHandle): AsyncContextHandle;
    get(key: object, fallback: unknown): unknown;
    set(key: object, store: unknown): void;
    remove(key: object): void;
  };

  'node.hooks.AsyncHooks': {
    start<Resource>(listener: AsyncHooksListener<Resource>): void;
    stop(): void;
    tellOfRest(): void;
    watchPromises(wanted: boolean): void;
    soon(callback: () => void): void;
  };

  /** The functions exist on virtual time, and `random` only under a seed. */
  'web.runtime.VirtualTime': {
    readonly isVirtual: boolean;
    date?(): number;
    setDate?(epochMillis: number): void;
    block?(millis: number): void;
    random?(): number;
  };

  'node.flow.Flow': {
    cancel(wait: Handle<'Wait'>): boolean;

    queue(capacity: number, maxWaiting: number): Handle<'Queue'>;
    offer(queue: Handle<'Queue'>, item: QueueItem): boolean;
    poll(queue: Handle<'Queue'>): QueueItem | undefined;
    put(queue: Handle<'Queue'>, item: QueueItem, callback: Finished): Handle<'Wait'>;
    take(queue: Handle<'Queue'>, callback: (error: JavaError | undefined, item: QueueItem) => void): Handle<'Wait'>;
    size(queue: Handle<'Queue'>): number;
    closeQueue(queue: Handle<'Queue'>): void;

    semaphore(permits: number, maxWaiting: number): Handle<'Semaphore'>;
    tryAcquire(semaphore: Handle<'Semaphore'>): boolean;
    acquire(semaphore: Handle<'Semaphore'>, callback: Finished): Handle<'Wait'>;
    release(semaphore: Handle<'Semaphore'>): void;
    available(semaphore: Handle<'Semaphore'>): number;
    waiting(semaphore: Handle<'Semaphore'>): number;

    limiter(permits: number, perMillis: number, burst: number, maxWaiting: number): Handle<'RateLimiter'>;
    tryPass(limiter: Handle<'RateLimiter'>): boolean;
    pass(limiter: Handle<'RateLimiter'>, callback: Finished): Handle<'Wait'>;

    shedder(
      retryAfterMillis: number,
      maxLoopDelayMillis: Maybe<number>,
      maxDepth: Maybe<number>,
      depth: Maybe<() => number>,
    ): Handle<'LoadShedder'>;
    /** How many milliseconds a refused caller should wait, or 0 if it may go on. */
    check(shedder: Handle<'LoadShedder'>): number;
    closeShedder(shedder: Handle<'LoadShedder'>): void;
  };

  'web.runtime.Marks': {
    wrotePastMark(stream: object, size: number, mark: number, call: string): void;
    leftUncaught(thrown: unknown, place?: { file: string; line: number }): void;
  };

  'node.perf.Performance': {
    /** -1 until it is reached. */
    milestone(name: string): number;
    idleMillis(): number;
  };

  'node.perf.Collections': {
    listen(callback: Maybe<(start: number, duration: number, kind: number, flags: number) => void>): void;
  };

  'node.perf.Histogram': {
    create(lowest: number, highest: number, figures: number): Handle<'Histogram'>;
    /** Whether the value fits. */
    record(histogram: Handle<'Histogram'>, value: number): boolean;
    /** How many values did not fit. */
    add(histogram: Handle<'Histogram'>, other: Handle<'Histogram'>): number;
    reset(histogram: Handle<'Histogram'>): void;
    count(histogram: Handle<'Histogram'>): number;
    min(histogram: Handle<'Histogram'>): number;
    max(histogram: Handle<'Histogram'>): number;
    mean(histogram: Handle<'Histogram'>): number;
    deviation(histogram: Handle<'Histogram'>): number;
    percentile(histogram: Handle<'Histogram'>, percent: number): number;
    percentiles(histogram: Handle<'Histogram'>): [percent: number, value: number][];
  };
}
