// What users meet first: the time to print a line, to give a first reply, and to come near full speed.
import {
  benchmarks,
  compare,
  compilerOptions,
  contestants,
  isWanted,
  java,
  median,
  report,
  run,
  runtimes,
} from '../lib/index.mjs';
import { warmUp, withServer } from '../lib/index.mjs';
import { wrk } from '../lib/wrk.mjs';

const { Gyre, Node, Bun } = runtimes;
const STARTS = 9;
const bare = (script) => java('dev.gyre.bench.BareGraalJs', [script], compilerOptions());

for (const [title, file] of [
  ['print a line', 'hello.cjs'],
  ['print a line from an ES module', 'hello.mjs'],
]) {
  await compare(
    title,
    { Gyre, Node, Bun, 'bare GraalJS': bare },
    async (command) => {
      const line = command(`${benchmarks}/workloads/start/${file}`);
      const runs = [];
      while (runs.length < STARTS) runs.push(await run(line));
      return { value: median(runs.map((each) => each.elapsedMs)), cpu: median(runs.map((each) => each.cpuMs)) };
    },
    { unit: 'ms', against: ['bare GraalJS'] },
  );
}

/** The server is under full load from its first reply, so its compiler has to share the cores. */
async function rise(command, path) {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  return withServer(command, async (server) => {
    await (await fetch(server.url + path)).text();
    const firstReply = seconds();
    const curve = [];
    const load = async () => curve.push({ rate: (await wrk(server, { path }, 2)).rate, at: seconds() });
    await warmUp(load, server.pid);
    await load();
    const peak = median(curve.slice(-3).map(({ rate }) => rate));
    const reached = (share) => curve.find(({ rate }) => rate >= share * peak).at;
    return { firstReply, half: reached(0.5), most: reached(0.8), peak };
  });
}

for (const [name, path, ...script] of [
  ['Express', '/customers/1', `${benchmarks}/workloads/wide/server.mjs`, 'express'],
  ['React', '/', `${benchmarks}/workloads/start/react-server.cjs`],
]) {
  if (!isWanted(name)) continue;
  const results = [];
  for (const [runtime, command] of contestants({ Gyre, Node, Bun }))
    results.push([runtime, await rise(command(...script), path)]);
  const line = (title, key, unit) =>
    report(
      `${name}: ${title}`,
      Object.fromEntries(results.map(([runtime, result]) => [runtime, { value: result[key] }])),
      { unit },
    );
  line('first reply', 'firstReply', 's');
  line('half of peak', 'half', 's');
  line('80% of peak', 'most', 's');
  line('peak', 'peak', 'req/s');
}
