// What a built-in script has in scope, beside the language itself.

/** The exports of a Java binding: `node.Timers` is `dev.gyre.js.node.TimersBinding`. */
declare function binding(name: string): Record<string, any>;
declare function require(path: string): any;

declare module 'webjar:*';

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
  prepareStackTrace?: (error: Error, frames: any[]) => unknown;
  stackTraceLimit: number;
}
