import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { run, start } from './processes.mjs';
import { benchmarks } from './runtimes.mjs';

const MILLISECONDS = { us: 0.001, ms: 1, s: 1000 };
const LOAD = ['-t1', '-c64', '--timeout', '10s'];
const TURN_MS = 200;

function requestsIn(output) {
  assert.doesNotMatch(output, /Non-2xx|Socket errors/);
  return Number(/(\d+) requests in/.exec(output)[1]);
}

/** Loads a server from 64 connections. Gives requests a second, the p99 in ms, and the server's CPU µs for each. */
export async function wrk(server, { path, body, headers = {} }, seconds) {
  const posting = body === undefined ? [] : ['-s', `${benchmarks}/workloads/http/post.lua`];
  const lines = Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
  const options = [...LOAD, `-d${seconds}s`, '--latency', ...posting, ...lines];
  const before = server.cpuMs();
  const { output } = await run(['wrk', ...options, server.url + path, '--', body ?? '']);
  const [, p99, unit] = /99%\s+([\d.]+)(\w+)/.exec(output);
  return {
    rate: Number(/Requests\/sec:\s+([\d.]+)/.exec(output)[1]),
    p99: p99 * MILLISECONDS[unit],
    cpu: (1000 * (server.cpuMs() - before)) / requestsIn(output),
  };
}

/**
 * Loads each server for that long in all, in short turns, so that a change in the machine's speed falls on all alike.
 * Connections stay open, since code that opens them would keep the compiler at work. Gives `{ rate, cpu }` for each.
 */
export async function wrkInTurns(servers, path, seconds) {
  const loads = servers.map((server) => {
    const child = start(['wrk', ...LOAD, '-d1h', server.url + path]);
    child.kill('SIGSTOP');
    return { server, child, output: text(child.stdout), cpuBefore: server.cpuMs(), ms: 0 };
  });
  for (let turn = 0; turn < (1000 * seconds) / TURN_MS; turn++) {
    for (const load of loads) {
      const began = performance.now();
      load.child.kill('SIGCONT');
      await setTimeout(TURN_MS);
      load.child.kill('SIGSTOP');
      load.ms += performance.now() - began;
    }
  }
  const results = [];
  for (const { server, child, output, cpuBefore, ms } of loads) {
    const cpuMs = server.cpuMs() - cpuBefore;
    child.kill('SIGCONT');
    // Only a signal that reaches wrk's main thread ends it.
    const interrupting = setInterval(() => child.kill('SIGINT'), 1);
    const requests = requestsIn(await output.finally(() => clearInterval(interrupting)));
    results.push({ rate: (1000 * requests) / ms, cpu: (1000 * cpuMs) / requests });
  }
  return results;
}
