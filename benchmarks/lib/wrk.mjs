import assert from 'node:assert/strict';
import { run } from './processes.mjs';
import { benchmarks } from './runtimes.mjs';

const MILLISECONDS = { us: 0.001, ms: 1, s: 1000 };

/** Loads a server from 64 connections. Gives requests a second, the p99 in ms, and the server's CPU µs for each. */
export async function wrk(server, { path, body }, seconds) {
  const posting = body === undefined ? [] : ['-s', `${benchmarks}/workloads/http/post.lua`];
  const options = ['-t1', '-c64', `-d${seconds}s`, '--latency', '--timeout', '10s', ...posting];
  const before = server.cpuMs();
  const { output } = await run(['wrk', ...options, server.url + path, '--', body ?? '']);
  assert.doesNotMatch(output, /Non-2xx|Socket errors/);
  const [, p99, unit] = /99%\s+([\d.]+)(\w+)/.exec(output);
  return {
    rate: Number(/Requests\/sec:\s+([\d.]+)/.exec(output)[1]),
    p99: p99 * MILLISECONDS[unit],
    cpu: (1000 * (server.cpuMs() - before)) / /(\d+) requests in/.exec(output)[1],
  };
}
