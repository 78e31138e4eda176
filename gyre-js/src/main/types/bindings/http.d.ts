// Reading and writing HTTP/1 messages.

interface Bindings {
  /** A step is one number, whose bits `ScriptParser` lays out. A report tells the loop's observers of an exchange. */
  'node.http.Parser': {
    readonly methods: string[];
    readonly maxHeaderSize: number;
    now(): number;
    create(readsRequests: boolean, maxHeaderSize: number, leniency: number): Handle<'Parser'>;
    feed(parser: Handle<'Parser'>, bytes: Bytes): void;
    next(parser: Handle<'Parser'>): number;
    finish(parser: Handle<'Parser'>): number;
    fault(parser: Handle<'Parser'>): JavaError & { code: string };
    head(parser: Handle<'Parser'>): Handle<'MessageHead'>;
    /** A request's target, or a response's reason. */
    text(parser: Handle<'Parser'>): string;
    trailers(parser: Handle<'Parser'>): Handle<'MessageHead'> | undefined;
    body(parser: Handle<'Parser'>): JavaBuffer;
    /** Whether the connection stays alive. */
    skipBody(parser: Handle<'Parser'>): boolean;
    takeRest(parser: Handle<'Parser'>): JavaBuffer;
    /** The values of all fields of that name, as one list. */
    field(head: Handle<'MessageHead'>, name: string): string | undefined;
    /** The values by their names in lower case, unless a name is repeated or has a rule of its own. */
    simpleFields(head: Handle<'MessageHead'>, limit: number): Record<string, string> | undefined;
    /** Names and values in turn. A limit of 0 is none. */
    fields(head: Handle<'MessageHead'>, limit: number): string[];

    endOldestReport(parser: Handle<'Parser'>, status: number): void;
    abandonReports(parser: Handle<'Parser'>, isUpgraded: boolean): void;
    stopReporting(parser: Handle<'Parser'>): void;
    markSecure(parser: Handle<'Parser'>): void;
    isObserved(): boolean;
    reportOutgoing(method: string, origin: string, target: string, secure: boolean): Handle<'Report'> | undefined;
    addedHeaders(report: Handle<'Report'>): Record<string, string>;
    awaitReplyTo(parser: Handle<'Parser'>, report: Handle<'Report'>): void;
    endReport(report: Handle<'Report'>, status: number): void;

    /** Feeds the parser straight from a socket's handle, or gives false. `onInput` runs until it gives false. */
    tap(parser: Handle<'Parser'>, handle: unknown, onInput: () => unknown): boolean;
    untap(parser: Handle<'Parser'>): void;
    setFlowing(parser: Handle<'Parser'>, isFlowing: boolean): void;
  };

  'node.http.Writer': {
    reasons(): Record<number, string>;
    /** A field's name in lower case, or undefined if it is not a token. */
    keyOf(name: string): string | undefined;
    isValue(value: string, isLenient?: boolean): boolean;
    startRequest(method: string, target: string): Handle<'HeadWriter'>;
    /** Undefined if the reason is not valid. */
    startResponse(status: number, reason: string): Handle<'HeadWriter'> | undefined;
    add(head: Handle<'HeadWriter'>, name: string, value: string, isLenient: boolean): number;
    finish(
      head: Handle<'HeadWriter'>,
      flags: number,
      bodyLength: number,
      idleSeconds: number,
      maxRequests: number,
    ): number;
    declaredLength(head: Handle<'HeadWriter'>): number;
    text(head: Handle<'HeadWriter'>): string;
    /** Part of a message, framed, in one buffer. */
    join(head: Maybe<Handle<'HeadWriter'>>, body: Bytes, isChunked: boolean, isLast: boolean): JavaBuffer;
    /** Writes to a tapped connection. Gives 0 within the mark, 1 if past it but all has left, or 2 if it will call back. */
    send(
      parser: Handle<'Parser'>,
      head: Maybe<Handle<'HeadWriter'>>,
      body: string | Bytes,
      encoding: Maybe<string>,
      isChunked: boolean,
      highWaterMark: number,
      callback: Finished,
      isLast: boolean,
    ): number;
  };
}
