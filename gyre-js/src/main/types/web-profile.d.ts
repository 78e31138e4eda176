// Where the web platform's classes differ between Node and a page. Each bootstrap supplies one of these as `hooks.web`.

interface WebProfile {
  /** Makes errors in the profile's wording. A page's have no codes. */
  errors(): {
    coded(Base: ErrorConstructor | TypeErrorConstructor, code: string, message: string): Error;
    illegalConstructor(): Error;
    invalidArgType(name: string, expected: string, value: unknown): Error;
    invalidThis(type: string): Error;
    missingArgs(...names: string[]): Error;
  };
  /** The global object, where it is an event target. */
  globalTarget?: object;
  /** Only a page has forms. */
  fillFormData?(formData: object, form: unknown, submitter: unknown): void;
  userAgent(): string;
  ports(): PortProfile;
  /** In a page, a `WebSocket` has the page's address and origin, and each of its events is a task. */
  pageSockets?: { location(): { href: string; origin: string }; queueTask(step: () => void): void };

  events: {
    now(): number;
    /** Throws unless the value will do as a dictionary. */
    checkOptions(options: unknown, name?: string): void;
    /** Reads listener options that are not an object. */
    toCapture(options: unknown): boolean;
    /** What a property such as `onabort` keeps of a value. */
    toHandler(value: unknown): unknown;
    /** Whether an event reaches a listener that is added during its visit, before the last listener's turn. */
    callsLateListeners: boolean;
    /** Whether each event has `isTrusted` as its own property, which no script can redefine. */
    guardsTrust?: boolean;
    /** The flags that `initEvent` clears. */
    resetByInit?: object;
    alreadyDispatching(type: string): Error;
    /** Takes a script's event along its path, given the state of the target and of the event. False if cancelled. */
    dispatch(target: any, event: any, state: any): boolean;
    /** Dispatches one of the runtime's events. From a task, no script is on the stack. */
    send(target: any, event: any, isFromTask: boolean): boolean;
    /** Calls a listener, and reports its error. */
    callListener(callback: any, target: unknown, event: unknown): void;
    callHandler(handler: Function, target: unknown, event: any): unknown;
    /** How many listeners of one type a new target takes before `warnOfLeak`. */
    listenerLimit?(): number;
    warnOfLeak?(target: { owner: object; limit: number }, type: string, count: number): void;
  };

  signals: {
    abortedMessage: string;
    timedOutMessage: string;
    /** Throws unless the value will do as a signal. */
    check(signal: unknown, name: string): void;
    /** Runs a step on abort, whatever the listeners do. The result takes it back. */
    watch(signal: any, step: (event?: any) => void): () => void;
    expireAfter(delay: any, expire: () => void): void;
  };

  cloning: {
    streams(): { sendStream(stream: any): object[]; receiveStream(kind: string, ports: readonly any[]): unknown };
    /** The method by which a message takes an open file; undefined for any other value. */
    handOverOf?(item: any): (() => (() => number) | undefined) | undefined;
    receiveFile?(descriptor: number): unknown;
    /** Rebuilds what one of the `describers` took apart. */
    revive?(kind: string, state: any[]): unknown;
    /** Hears that a port was transferred. */
    portLeft?(port: object): void;
  };
}

interface PortProfile {
  /** Makes a port's private state: a `TargetState` that is also a `PortEnd`. */
  End: new () => any;
  notConstructible(): Error;
  fillChannel(channel: object, port1: object, port2: object): void;
  /** Adds the members that only this profile has. */
  extend(MessagePort: Function, MessageChannel: Function): void;
}

interface PortEnd {
  handle: Handle<'Port'>;
  start(): void;
  /** Hears of a call to `close`, with its argument. */
  closing(callback: unknown): void;
  /** Hears that either end has closed. */
  closed?(): void;
  /** Hears that a message left through this end. */
  posted?(): void;
  /** Puts off the delivery of what has arrived. Without it, that happens at once. */
  queue?(deliver: (end: any, item: unknown) => void, item: unknown): void;
}
