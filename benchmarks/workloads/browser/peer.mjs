// Runs a workload in the window of jsdom or happy-dom.
import { measure } from './dom.mjs';

const [library, name, warmUpMs, measureMs] = process.argv.slice(2);
const { JSDOM, Window } = await import(library);
const window = JSDOM ? new JSDOM('<!doctype html>').window : new Window();
await measure(window, name, Number(warmUpMs), Number(measureMs));
window.close();
