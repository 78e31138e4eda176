# shellcheck shell=bash
# The JVM's options, the compiler's check and the training of the class cache. install.sh says when and where.

collector=-XX:+UseParallelGC

# Sets java_command: all that comes before the user's options. There is no $setup if no folder could be written.
choose_java_command() {
  if [[ -n $setup ]]; then
    java_command=("$setup/java" "@$setup/options" "@$setup/cache-options")
  else
    choose_plain_options
    java_command=("$jdk/bin/java" "${plain_options[@]}")
  fi
  [[ ${GYRE_JAVA_OPTS:-} =~ -XX:\+Use[A-Za-z0-9]*GC ]] || java_command+=("$collector")
}

# Sets plain_options: those that need nothing prepared.
choose_plain_options() {
  # A stale cache only costs time, so the JVM need not say so on standard output.
  plain_options=(-Xlog:disable -XX:-UsePerfData -cp "$(joined "$jars"/lib/*.jar)")
  # Netty would take a stack trace for one buffer in 128, which costs a server 2%. The tests look for leaks.
  plain_options+=(-Dio.netty.leakDetection.level=disabled)
  [[ $OSTYPE != linux* ]] || plain_options+=(-XX:+UseTransparentHugePages)
  ((jdk_major < 22)) || plain_options+=(--enable-native-access=ALL-UNNAMED)
  ((jdk_major < 23)) || plain_options+=(--sun-misc-unsafe-memory-access=allow)
}

# One argument to a line, quoted as the java command reads an @file.
java_arguments() {
  printf '%s\n' "$@" | sed 's/[\\"]/\\&/g; s/.*/"&"/'
}

joined() {
  local IFS=:
  echo "$*"
}

# Fills the empty folder $setup. Nothing in it may change afterwards, or it counts as damaged.
prepare_setup() {
  ln -s "$jdk/bin/java" "$setup/java"
  choose_plain_options
  java_arguments "${plain_options[@]}" >"$setup/options"
  ((jdk_major != compiler_jdk)) || enable_compiler
  train_cache >"$setup/cache-options"
}

# Makes $runtime: this JDK without its own empty compiler module. It is kept from one setup to the next.
link_runtime() {
  local modules
  modules=$("$jdk/bin/java" --list-modules | sed 's/@.*//' | grep -vE '^jdk\.(graal|jlink|jpackage|incubator)' | paste -sd, -)
  "$jdk/bin/jlink" --add-modules "$modules" --output "$runtime"
}

# Leaves the setup as it is, interpreting, unless the compiler is known to fit this JVM.
enable_compiler() {
  local flags
  ensure_runtime >"$setup/compiler.log" 2>&1 || return 0
  flags=(-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI --add-modules jdk.graal.compiler -p
    "$(joined "$jars"/compiler/*.jar "$jars"/lib/{collections,word,truffle-compiler}-*.jar)")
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
  # The compiler's own methods fill HotSpot's queue, which would otherwise keep the program's in the interpreter for longer.
  java_arguments -XX:Tier3LoadFeedback=1000 >>"$setup/options"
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
