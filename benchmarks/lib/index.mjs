export { run, runJson, withDriver, withServer } from './processes.mjs';
export { compare, contestants, isWanted, median, report } from './report.mjs';
export { warmUp } from './warm.mjs';
export { benchmarks, compilerOptions, java, jdkTool, peer, root, runtimes } from './runtimes.mjs';
