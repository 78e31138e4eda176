// The commands that start Gyre, its peers and Java benchmark classes. A command is an array: program, then arguments.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const benchmarks = join(import.meta.dirname, '..');
export const root = join(benchmarks, '..');

export const peer = (name) => join(benchmarks, 'node_modules', '.bin', name);

/** Each takes a script and its arguments. */
export const runtimes = {
  Gyre: (...script) => [process.env.GYRE ?? join(root, 'bin', 'gyre'), 'run', ...script],
  Node: (...script) => [peer('node'), ...script],
  Bun: (...script) => [peer('bun'), 'run', ...script],
  Deno: (...script) => [peer('deno'), 'run', '--allow-all', '--no-lock', '--quiet', ...script],
};

let jdk;
let classPath;

export function jdkTool(name) {
  jdk ??= process.env.GYRE_JAVA_HOME ?? launchersJdk();
  return join(jdk, 'bin', name);
}

/** Runs a class of the Maven module, which is built on first use. */
export function java(mainClass, args = [], jvmOptions = []) {
  const program = jdkTool('java');
  classPath ??= process.env.BENCH_CLASSPATH ?? build();
  return [program, ...quietOptions(), ...jvmOptions, '-cp', classPath, mainClass, ...args];
}

/** What docs/embedding.md tells an embedder to pass. The launcher's build has the jars. */
export function compilerOptions() {
  if (!execFileSync(join(root, 'bin', 'gyre'), ['--version'], { encoding: 'utf8' }).includes('compiled')) return [];
  const jars = globSync(
    join(root, '.gyre/build/{compiler/compiler,lib/collections,lib/word,lib/truffle-compiler}-*.jar'),
  );
  const flags = ['-XX:+UnlockExperimentalVMOptions', '-XX:+EnableJVMCI', '-Ddebug.jdk.graal.jvmciConfigCheck=ignore'];
  return [...flags, '--upgrade-module-path', jars.join(delimiter)];
}

function launchersJdk() {
  const script = 'fail() { echo "bench: $*" >&2; exit 1; }; source bin/lib/jdk.sh; choose_jdk; echo "$jdk"';
  return execFileSync('bash', ['-c', script], { cwd: root, encoding: 'utf8' }).trim();
}

/** From JDK 24 on, Netty and JMH draw warnings without these. */
function quietOptions() {
  const major = Number(/^JAVA_VERSION="(\d+)/m.exec(readFileSync(join(jdk, 'release'), 'utf8'))[1]);
  return major < 24 ? [] : ['--enable-native-access=ALL-UNNAMED', '--sun-misc-unsafe-memory-access=allow'];
}

function build() {
  console.error('bench: building with Maven.');
  execFileSync('mvn', ['-B', '-q', '-Pbench', '-pl', 'benchmarks', '-am', '-Dmaven.test.skip', 'compile'], {
    cwd: root,
    env: { ...process.env, JAVA_HOME: jdk },
    stdio: ['ignore', 2, 2],
  });
  const target = join(benchmarks, 'target');
  return join(target, 'classes') + delimiter + readFileSync(join(target, 'classpath.txt'), 'utf8').trim();
}
