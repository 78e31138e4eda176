# shellcheck shell=bash
# Chooses the JDK. Sets jdk (its folder), jdk_major and jdk_build.

# The compiler that Gyre ships works with this release only.
compiler_jdk=25
oldest_jdk=17

read_jdk() {
  local key value
  jdk=$1 jdk_major='' jdk_build=''
  [[ -x $jdk/bin/java && -r $jdk/release ]] || return 1
  while IFS='="' read -r key _ value _; do
    [[ $key == JAVA_VERSION ]] && jdk_major=${value%%[.-]*}
    case $key in
      JAVA_VERSION | JAVA_RUNTIME_VERSION | IMPLEMENTOR | OS_ARCH) jdk_build+=${value//[^A-Za-z0-9.]/_}- ;;
    esac
  done <"$jdk/release"
  [[ $jdk_major =~ ^[0-9]+$ ]]
}

# Reads the first installed JDK for which the command succeeds.
find_jdk() {
  local candidate on_path
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path") || on_path=
  for candidate in "${JAVA_HOME:-/none}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-/none}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    read_jdk "$candidate" && "$@" && return
  done
  return 1
}

can_compile() {
  ((jdk_major == compiler_jdk)) && [[ -x $jdk/bin/jlink ]]
}

is_new_enough() {
  ((jdk_major >= oldest_jdk))
}

choose_jdk() {
  if [[ -n ${GYRE_JAVA_HOME:-} ]]; then
    read_jdk "$GYRE_JAVA_HOME" || fail "GYRE_JAVA_HOME is $GYRE_JAVA_HOME, which is not a JDK. Set it to the folder that has bin/java, or unset it."
    is_new_enough || fail "GYRE_JAVA_HOME is JDK $jdk_major; Gyre needs $oldest_jdk or later. Set it to JDK $compiler_jdk, or unset it."
    return
  fi
  find_jdk can_compile || find_jdk is_new_enough ||
    fail "found no JDK $oldest_jdk or later. Install JDK $compiler_jdk, or set GYRE_JAVA_HOME."
}
