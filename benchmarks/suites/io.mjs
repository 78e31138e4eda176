#!/usr/bin/env node
// TCP echo, small file reads and a stream pipeline, with the same scripts on each runtime.
import { once } from 'node:events';
import { connect } from 'node:net';
import { benchmarks, compare, runJson, runtimes, warmUp, withServer } from '../lib/index.mjs';

const MEASURE_MS = Number(process.env.BENCH_MEASURE_MS ?? 2000);
const CONNECTIONS = 32;

const { Gyre, Node, Bun } = runtimes;
const peers = { Gyre, Node, Bun };
const workload = (name) => `${benchmarks}/workloads/io/${name}.mjs`;
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Each connection sends a message, and the next one when all of it has come back. */
async function echoLoad({ port, pid, cpuMs }, size) {
  const message = Buffer.alloc(size, 'x');
  const buffer = Buffer.alloc(64 * 1024);
  let trips = 0;
  const sockets = Array.from({ length: CONNECTIONS }, () => {
    let owed = size;
    const callback = (length) => {
      owed -= length;
      if (owed < 0) throw new Error('The server sent more than it was sent.');
      if (owed > 0) return;
      owed = size;
      trips++;
      socket.write(message);
    };
    const socket = connect({ port, host: '127.0.0.1', noDelay: true, onread: { buffer, callback } });
    socket.write(message);
    return socket;
  });
  await warmUp(() => sleep(500), pid);
  const before = { trips, cpu: cpuMs(), time: performance.now() };
  await sleep(MEASURE_MS);
  const done = trips - before.trips;
  const value = (1000 * done) / (performance.now() - before.time);
  const result = { value, cpu: (1e6 * (cpuMs() - before.cpu)) / done };
  await Promise.all(sockets.map((socket) => once(socket.destroy(), 'close')));
  return result;
}

for (const [name, size] of [
  ['64 B', 64],
  ['64 KB', 64 * 1024],
]) {
  await compare(
    `TCP echo, ${name}`,
    peers,
    (command) => withServer(command(workload('echo-server')), (server) => echoLoad(server, size)),
    { unit: 'trips/s', cpuUnit: 'ns/trip' },
  );
}

for (const [name, script, ...args] of [
  ['read a 1 KB file, one at a time', 'read-files', '1'],
  ['read a 1 KB file, 32 at a time', 'read-files', '32'],
  ['pipeline of four streams, per 1 KB chunk', 'pipeline', '1024'],
]) {
  await compare(name, peers, async (command) => {
    const [{ ns, cpuNs }] = await runJson(command(workload(script), ...args, `${MEASURE_MS}`));
    return { value: ns, cpu: cpuNs };
  });
}
