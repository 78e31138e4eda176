// One loop holds as many idle HTTP connections as the descriptor limit allows, and serves traffic meanwhile.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { benchmarks, contestants, jdkTool, report, runtimes, withServer } from '../lib/index.mjs';
import { wrk } from '../lib/wrk.mjs';

const SPARE_DESCRIPTORS = 1000;
const MOST = 50_000;
const AT_ONCE = 200;
const limit = Number(execFileSync('bash', ['-c', 'ulimit -Hn'], { encoding: 'utf8' })) || Infinity;
const count = Math.min(MOST, limit - SPARE_DESCRIPTORS);
const script = `${benchmarks}/workloads/connections/server.cjs`;

/** A connection that has had one answer. Several source addresses, as each has only so many ports. */
async function idleConnection(port, index) {
  const socket = connect({ port, host: '127.0.0.1', localAddress: `127.0.0.${2 + (index % 8)}` });
  socket.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  await once(socket, 'data');
  return socket;
}

/** Gyre keeps a connection on the Java heap, whose resident size says little. Node keeps much of it outside V8's. */
async function memory({ url, pid }, name) {
  if (name === 'Gyre') execFileSync(jdkTool('jcmd'), [`${pid}`, 'GC.run']);
  const { heapUsed, rss } = await (await fetch(`${url}/memory`)).json();
  return name === 'Gyre' ? heapUsed : rss;
}

async function measure(server, name) {
  await wrk(server, { path: '/' }, name === 'Gyre' ? 20 : 2);
  const before = await memory(server, name);
  const idle = [];
  while (idle.length < count) {
    const batch = Array.from({ length: Math.min(AT_ONCE, count - idle.length) }, (_, i) =>
      idleConnection(server.port, i),
    );
    idle.push(...(await Promise.all(batch)));
  }
  const bytes = ((await memory(server, name)) - before) / count;
  await wrk(server, { path: '/' }, name === 'Gyre' ? 10 : 1);
  const traffic = await wrk(server, { path: '/' }, 5);
  if (idle.some((socket) => socket.closed)) throw new Error(`${name} closed an idle connection.`);
  idle.forEach((socket) => socket.resetAndDestroy());
  return { bytes, ...traffic };
}

const servers = { Gyre: runtimes.Gyre(script), Node: runtimes.Node('--expose-gc', script) };
const results = [];
for (const [name, command] of contestants(servers)) {
  results.push([name, await withServer(command, (server) => measure(server, name))]);
}
const line = (title, pick, options) =>
  report(title, Object.fromEntries(results.map(([name, result]) => [name, pick(result)])), options);

line(`beside ${count} idle connections`, ({ rate, cpu }) => ({ value: rate, cpu }), { unit: 'req/s', cpuUnit: 'µs' });
line('  p99', ({ p99 }) => ({ value: p99 }), { unit: 'ms' });
line('  memory of one', ({ bytes }) => ({ value: bytes }), { unit: 'bytes' });
