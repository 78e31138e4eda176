// Each engine runs a program's file, and gives what it printed followed by its exit status.
// Node gives null if it had to be stopped.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { javaCommand } from '../java.mjs';

const outcome = (printed, status) => `${printed}status ${status}\n`;

/** One JVM, with a fresh runtime for each program. */
export function gyre() {
  const [java, ...flags] = javaCommand();
  const batch = spawn(java, [...flags, 'dev.gyre.js.ProgramBatch'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: batch.stdout })[Symbol.asyncIterator]();
  return {
    async run(kind, file) {
      batch.stdin.write(`${kind} ${file}\n`);
      const { value, done } = await replies.next();
      if (done) throw new Error(`The JVM ended while it ran ${file}.`);
      const [status, printed] = value.split(' ');
      return outcome(Buffer.from(printed, 'base64'), status);
    },
    close: () => batch.stdin.end(),
  };
}

export function node(executable) {
  const version = execFileSync(executable, ['--version'], { encoding: 'utf8' }).trim();
  if (!version.startsWith('v24.')) throw new Error(`${executable} is Node ${version}. Give Node 24 with --node.`);
  return {
    run: (kind, file) =>
      new Promise((resolve) => {
        // V8's collector posts a task, whose checkpoint would run what a throw has left over.
        execFile(
          executable,
          ['--no-minor-gc-task', file],
          { timeout: 10_000, killSignal: 'SIGKILL' },
          (error, printed) =>
            resolve(error && typeof error.code !== 'number' ? null : outcome(printed, error?.code ?? 0)),
        );
      }),
    close() {},
  };
}

/** One tab, loaded anew for each program. */
export async function chromium(executable) {
  let script;
  const server = http.createServer((request, response) => {
    const page = '<!doctype html><link rel="icon" href="data:,"><body><script src="main.js"></script>';
    const [type, body] = request.url === '/main.js' ? ['text/javascript', script] : ['text/html', page];
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const browser = await createRequire(import.meta.url)('playwright-core').chromium.launch({
    executablePath: executable,
    args: ['--disable-gpu', '--disable-quic'],
  });
  const tab = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await tab.addInitScript(() => {
    globalThis.printed = '';
    console.log = (line) => (globalThis.printed += `${line}\n`);
  });

  /** An idle callback comes only when no task is ready. */
  async function printedOnceQuiet() {
    for (let before; before !== globalThis.printed || globalThis.isWaiting();) {
      before = globalThis.printed;
      await new Promise(globalThis.requestAnimationFrame);
      await new Promise(globalThis.requestIdleCallback);
    }
    return globalThis.printed;
  }

  return {
    async run(kind, file) {
      script = fs.readFileSync(file);
      await tab.goto(`http://127.0.0.1:${server.address().port}/`);
      if (kind === 'click') await tab.click('button');
      return outcome(await tab.evaluate(printedOnceQuiet), 0);
    },
    close: () => browser.close(),
  };
}
