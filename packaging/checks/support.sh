# shellcheck shell=bash
# What the checks share: a scratch folder, running side by side, and assertions.

start_work() {
  work=$(mktemp -d)
  started=()
  trap 'wait; chmod -R u+w "$work"; rm -rf "$work"' EXIT
}

start() {
  "$@" &
  started+=($!)
}

finish() {
  local job
  for job in "${started[@]}"; do
    wait "$job"
  done
  started=()
}

passed() {
  echo "ok, at $SECONDS s: $*"
}

# expect PATTERN COMMAND...: the command succeeds, and all that it prints matches the glob.
expect() {
  local pattern=$1 printed
  shift
  printed=$("$@" 2>&1) || fail "$* failed:"$'\n'"$printed"
  # shellcheck disable=SC2053
  [[ $printed == $pattern ]] || fail "$* printed"$'\n'"$printed"$'\n'"and not"$'\n'"$pattern"
}

# Root could write to a read-only folder, so it gives that power up.
as_user() {
  if ((EUID == 0)); then
    setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
  else
    "$@"
  fi
}

# enter_new_folder NAME: goes to a new folder, and keeps the launcher's caches in it.
enter_new_folder() {
  cd "$(mktemp -d "$work/$1.XXXX")" || exit
  mkdir cache tmp
  export XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/tmp
}

# unpack FOLDER: puts the archive's contents there.
unpack() {
  mkdir "$1"
  tar -xzf "$archive" -C "$1" --strip-components=1
}
