export { run, runJson, withServer } from './processes.mjs';
export { compare, contestants, isWanted, median, report } from './report.mjs';
export { benchmarks, compilerOptions, java, jdkTool, root, runtimes } from './runtimes.mjs';
