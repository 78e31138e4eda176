# shellcheck shell=bash
# Builds the jars when the sources have changed, and prepares them for the chosen JDK.
#
#   $store/build/            lib/ and compiler/ hold the jars; `started` dates the sources that they came from
#   $store/build/JDK/        the setup: `java`, its `options`, and `cache-options`, which is written last
#   $store/runtime-JDK/      a JDK 25 linked without its own empty compiler module

collector=-XX:+UseParallelGC
sources=("$root"/pom.xml "$root"/bin/lib "$root"/gyre-*/pom.xml "$root"/gyre-*/src/main)

is_built() {
  [[ -e $build/started && -z $(find "${sources[@]}" -newer "$build/started" -print -quit) ]]
}

# The options name jars by their full paths, so a checkout that has moved needs them anew.
is_prepared() {
  [[ -e $setup/cache-options && -x $setup/java && $(<"$setup/root") == "$root" ]]
}

ensure_installed() {
  store=$root/.gyre
  [[ -w $root ]] || store=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/gyre/${root//[^A-Za-z0-9]/_}
  build=$store/build
  setup=$build/${jdk_build}setup
  is_built && is_prepared && return
  mkdir -p "$store"
  take_lock
  is_built || build_jars
  is_prepared || prepare_setup
  rm -f "$store/lock"
  trap - EXIT
}

# A symbolic link is made atomically, and can name its holder, so a lock that a killed run left is taken over.
take_lock() {
  local holder
  until ln -sn $$ "$store/lock" 2>/dev/null; do
    [[ -w $store ]] || fail "cannot write to $store."
    holder=$(readlink "$store/lock") && ! kill -0 "$holder" 2>/dev/null && rm -f "$store/lock"
    sleep 0.2
  done
  trap 'rm -f "$store/lock"' EXIT
}

# In a copy of the sources, so that it never disturbs a Maven or IDE build of the checkout.
build_jars() {
  command -v mvn >/dev/null || fail "the first run builds Gyre with Maven, and mvn is not on the PATH."
  echo "gyre: building. This takes about a minute, once." >&2
  local work=$store/work module
  rm -rf "$work"
  mkdir -p "$work/next"
  touch "$work/next/started"
  cp "$root/pom.xml" "$work"
  for module in "$root"/gyre-*; do
    mkdir -p "$work/${module##*/}/src"
    cp "$module/pom.xml" "$work/${module##*/}"
    cp -R "$module/src/main" "$work/${module##*/}/src"
  done
  if ! JAVA_HOME=$jdk mvn -B -q -f "$work/pom.xml" -Pdist -Dmaven.test.skip package >"$store/build.log" 2>&1 </dev/null; then
    tail -n 30 "$store/build.log" >&2
    fail "the build failed. The whole log is $store/build.log."
  fi
  mv "$work"/gyre-cli/target/{lib,compiler} "$work/next"
  mv "$work"/gyre-cli/target/gyre-cli-*.jar "$work/next/lib"
  rm -rf "$build"
  mv "$work/next" "$build"
  rm -rf "$work"
}

# One argument to a line, quoted as the java command reads an @file.
java_arguments() {
  printf '%s\n' "$@" | sed 's/[\\"]/\\&/g; s/.*/"&"/'
}

joined() {
  local IFS=:
  echo "$*"
}

prepare_setup() {
  rm -rf "$setup"
  mkdir -p "$setup"
  ln -s "$jdk/bin/java" "$setup/java"
  echo "$root" >"$setup/root"
  # A stale cache only costs time, so the JVM need not say so on standard output.
  java_arguments -Xlog:disable -XX:-UsePerfData -cp "$(joined "$build"/lib/*.jar)" >"$setup/options"
  [[ $OSTYPE != linux* ]] || java_arguments -XX:+UseTransparentHugePages >>"$setup/options"
  ((jdk_major < 22)) || java_arguments --enable-native-access=ALL-UNNAMED >>"$setup/options"
  ((jdk_major < 23)) || java_arguments --sun-misc-unsafe-memory-access=allow >>"$setup/options"
  ((jdk_major != compiler_jdk)) || enable_compiler
  train_cache >"$setup/cache-options.new"
  mv "$setup/cache-options.new" "$setup/cache-options"
}

# Leaves the setup as it is, interpreting, unless the compiler is known to fit this JVM.
enable_compiler() {
  local runtime=$store/runtime-${jdk_build}linked modules flags
  if [[ ! -d $runtime ]]; then
    modules=$("$jdk/bin/java" --list-modules | sed 's/@.*//' | grep -vE '^jdk\.(graal|jlink|jpackage|incubator)' | paste -sd, -)
    rm -rf "$runtime.new"
    "$jdk/bin/jlink" --add-modules "$modules" --output "$runtime.new" >"$setup/compiler.log" 2>&1 || return 0
    mv "$runtime.new" "$runtime"
  fi
  flags=(-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI --add-modules jdk.graal.compiler -p
    "$(joined "$build"/compiler/*.jar "$build"/lib/{collections,word,truffle-compiler}-*.jar)")
  "$runtime/bin/java" "@$setup/options" "${flags[@]}" "$collector" -Ddebug.jdk.graal.jvmciConfigCheck=warn \
    -Dpolyglot.engine.BackgroundCompilation=false -Dpolyglot.engine.CompilationFailureAction=ExitVM \
    dev.gyre.cli.Main run -e 'for (let i = 0; i < 5000; i++) Math.abs(i); (f => [...Array(2000)].map(f))(x => x)' \
    >"$setup/compiler.log" 2>&1 </dev/null || return 0
  # `ignore` would hide any mismatch. This one is harmless: only Shenandoah used it, and the compiler refuses that.
  if grep -E '^ +[^ ]' "$setup/compiler.log" | grep -qv 'NMethodPatchingType::conc_data_patch'; then
    return 0
  fi
  java_arguments "${flags[@]}" -Ddebug.jdk.graal.jvmciConfigCheck=ignore >>"$setup/options"
  # Replaying the training run's profiles would also hold up the first seconds.
  java_arguments -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining -XX:-DisplayVMOutput \
    "-XX:CompilerDirectivesFile=$root/bin/lib/compiler-directives.json" >>"$setup/options"
  ln -sf "$runtime/bin/java" "$setup/java"
}

# Records the classes that a typical run loads, and prints the options that use the record.
train_cache() {
  local record=-XX:ArchiveClassesAtExit use=-XX:SharedArchiveFile
  ((jdk_major < 25)) || record=-XX:AOTCacheOutput use=-XX:AOTCache
  if "$setup/java" "@$setup/options" "$collector" "$record=$setup/classes" dev.gyre.cli.Main run "$root/bin/lib/training.mjs" \
    >"$setup/training.log" 2>&1 </dev/null; then
    java_arguments "$use=$setup/classes"
  fi
}
