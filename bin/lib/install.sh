# shellcheck shell=bash
# Sets jars, the folder that holds lib/ and compiler/, and setup, which jvm.sh prepares for the chosen JDK.
# The archive comes with its jars; a checkout builds them. What is made goes in a store:
#
#   build/           a checkout's jars; `started` dates the sources that they came from
#   JDK-setup/       `java`, its options and the class cache
#   JDK-runtime/     a JDK 25 linked for the compiler
#
# A folder counts only while it matches its seal, which is written last. So one that is half made, out of date or
# damaged is made anew.

ensure_installed() {
  [[ $root != *:* ]] || fail "Java cannot load Gyre from $root, whose name has a colon. Move it."
  local own_name=${root//[^A-Za-z0-9]/_}
  stores=("$root/.gyre" "${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/gyre/$own_name" "$shared_store/$own_name")
  jars=$root
  if [[ -e $root/pom.xml ]]; then
    find_or_make is_built build_jars || fail "could not build in $root/.gyre, or in a cache or temporary folder."
  fi
  find_or_make is_prepared make_setup && return
  setup=
  echo "gyre: cannot write to $root/.gyre, or to a cache or temporary folder, so scripts run slowly." >&2
}

shared_store=${TMPDIR:-/tmp}/gyre-$EUID

# Another user could have made the folder in the temporary directory, and put programs in it.
is_trusted() {
  [[ $store != "$shared_store"/* ]] || [[ -O $shared_store && ! -L $shared_store ]]
}

# Takes the first store that passes the test, even a read-only one, or else makes the first that can be written pass it.
find_or_make() {
  local is_done=$1 make=$2
  for store in "${stores[@]}"; do
    is_trusted && "$is_done" && return
  done
  # The JVM turns Ctrl+C into a status, which would pass for a failed check of the compiler and be sealed as one.
  trap 'exit 130' INT
  for store in "${stores[@]}"; do
    [[ $store != "$shared_store"/* ]] || mkdir -m 700 "$shared_store" 2>/dev/null || true
    if is_trusted && mkdir -p "$store" 2>/dev/null && [[ -w $store ]] && touch "$store/lock" 2>/dev/null; then
      { take_lock && { "$is_done" || "$make"; }; } 9>>"$store/lock" && "$is_done" && return
    fi
  done
  return 1
}

# The system frees the lock when its holder and that one's children have ended, however they end. macOS has no flock.
take_lock() {
  if command -v flock >/dev/null; then
    flock 9
  else
    perl -e 'flock(STDOUT, 2) or die "gyre: cannot lock: $!\n"' >&9
  fi
}

# Sets files to those that the named folder (jars, setup or runtime) consists of or depends on.
list_files() {
  local LC_ALL=C
  case $1 in
    jars) files=("$jars"/{lib,compiler}/*.jar) ;;
    runtime) files=("$runtime"/{bin,lib,lib/server}/*) ;;
    setup) files=("$jdk/release" "$root"/bin/lib/* "$jars"/{lib,compiler}/*.jar "$setup"/* "$runtime"/{bin,lib,lib/server}/*) ;;
  esac
}

# The JVM crashes on a class cache that was cut short, as by a power cut. wc fails on folders and goes on.
sizes_and_names() {
  LC_ALL=C wc -c "${files[@]}" 2>/dev/null || true
}

# A seal lists the files with their sizes, and is dated like the newest of them.
seal() {
  local seal=${!1}/.seal files file newest
  list_files "$1"
  newest=${files[0]}
  for file in "${files[@]}"; do
    [[ $file -nt $newest ]] && newest=$file
  done
  sizes_and_names >"$seal.new" && touch -r "$newest" "$seal.new" && mv "$seal.new" "$seal"
}

is_sealed() {
  local seal=${!1}/.seal files file listed=''
  list_files "$1"
  { IFS= read -rd '' listed <"$seal"; } 2>/dev/null
  [[ $listed == "$(sizes_and_names)"$'\n' ]] || return 1
  for file in "${files[@]}"; do
    [[ ! $file -nt $seal ]] || return 1
  done
}

is_built() {
  jars=$store/build
  is_sealed jars &&
    [[ -e $jars/started && -z $(find "$root"/pom.xml "$root"/gyre-*/{pom.xml,src/main} -newer "$jars/started" -print -quit) ]]
}

# In a copy of the sources, so that it never disturbs a Maven or IDE build of the checkout.
build_jars() {
  command -v mvn >/dev/null ||
    fail "a checkout is built with Maven 3.6.3 or later, and mvn is not on the PATH. Install Maven, or use Gyre's archive, which needs none."
  local work=$store/work
  { rm -rf "$work" "$jars" && mkdir -p "$work/next" && touch "$work/next/started"; } 2>/dev/null || return 1
  echo "gyre: building. This takes about a minute, once." >&2
  (cd "$root" && tar cf - pom.xml gyre-*/pom.xml gyre-*/src/main) | tar xf - -C "$work" && chmod -R u+w "$work" || return 1
  if ! JAVA_HOME=$jdk mvn -B -q -f "$work/pom.xml" -pl gyre-cli -am -Pdist -Dmaven.test.skip package \
    >"$store/build.log" 2>&1 </dev/null; then
    tail -n 30 "$store/build.log" >&2
    fail "the build failed. The whole log is $store/build.log."
  fi
  mv "$work"/gyre-cli/target/{lib,compiler} "$work/next" && mv "$work"/gyre-cli/target/gyre-cli-*.jar "$work/next/lib" &&
    mv "$work/next" "$jars" && rm -rf "$work" && seal jars
}

is_prepared() {
  setup=$store/${jdk_build}setup runtime=$store/${jdk_build}runtime
  # An archive that is unpacked over another keeps its own dates, which may be older than the seal.
  local command_jar=("$jars"/lib/gyre-cli-*.jar)
  is_sealed setup && [[ -s $setup/options && -x $setup/java ]] &&
    [[ ! ${command_jar[0]} -nt $setup/jar-date && ! ${command_jar[0]} -ot $setup/jar-date ]]
}

make_setup() {
  local command_jar=("$jars"/lib/gyre-cli-*.jar)
  [[ -e ${command_jar[0]} ]] || fail "found no jars in $jars/lib. Unpack the archive again."
  { rm -rf "$setup" && mkdir "$setup" && touch -r "${command_jar[0]}" "$setup/jar-date"; } 2>/dev/null || return 1
  [[ ! -t 2 ]] || echo "gyre: preparing for JDK $jdk_major. This takes up to a minute, once." >&2
  prepare_setup
  seal setup
}

ensure_runtime() {
  is_sealed runtime || { rm -rf "$runtime" && link_runtime && seal runtime; }
}
