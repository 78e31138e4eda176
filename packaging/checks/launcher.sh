# shellcheck shell=bash
# The two ways to get the command: a clone and the archive.

awkward_name="a user's é"

# Makes ./link/gyre, a relative link to the launcher in the given folder, and a script for it.
link_and_script() {
  mkdir link 'my scripts'
  ln -s "../$1/bin/gyre" link/gyre
  cp "$root/packaging/consumer/src/main/resources/app/greet.mjs" 'my scripts'
  echo "import { greet } from './greet.mjs'; console.log(await greet(process.argv[2]));" >'my scripts/main.mjs'
}

greet() (
  cd 'my scripts' && as_user ../link/gyre run main.mjs 'Ada L'
)

check_clone() {
  enter_new_folder "$awkward_name"
  git clone -q --depth 1 "file://$root" 'a clone'
  link_and_script 'a clone'
  export GYRE_JAVA_HOME=$1

  mkdir 'no maven'
  ln -s "$(type -P bash)" "$(type -P readlink)" "$(type -P dirname)" "$(type -P mkdir)" "$(type -P touch)" "$(type -P flock)" 'no maven'
  PATH="$PWD/no maven" link/gyre --version 2>refusal && fail "a clone ran without Maven."
  expect 'gyre: a checkout is built with Maven *' cat refusal
  passed "a clone says that it needs Maven"

  started=()
  start greet >first 2>&1
  start greet >second 2>&1
  finish
  expect $'Hello, Ada L\nHello, Ada L\ngyre: building. *, once.' env LC_ALL=C sort first second
  expect "gyre $version"$'\nJava *' link/gyre --version
  expect '' git -C 'a clone' status --porcelain
  passed "two first runs of a clone build it once and run, on $1"
}

check_archive() {
  enter_new_folder "$awkward_name"
  unpack 'an archive'
  chmod -R a-w 'an archive'
  link_and_script 'an archive'
  export GYRE_JAVA_HOME=$1 LC_ALL=C
  # If the launcher called Maven, it would get this.
  ln -s "$(type -P false)" link/mvn
  PATH=$PWD/link:$PATH

  expect 'Hello, Ada L' greet
  [[ ! -e 'an archive/.gyre' ]] || fail "the read-only folder was written to, so this check shows nothing."
  read_jdk "$1"
  ((jdk_major != compiler_jdk)) || expect '*JavaScript: compiled' as_user link/gyre --version
  passed "the archive runs from a read-only folder, on $1"

  # shellcheck disable=SC2016
  expect --browser bash -c 'source "an archive/completion/gyre.bash"
    compopt() { :; } # It works only at a prompt.
    COMP_WORDS=(gyre run --bro) COMP_CWORD=2 COMP_LINE="gyre run --bro"; _complete_gyre; echo ${COMPREPLY[*]}'
  expect '*Apache License*' cat 'an archive/LICENSE'
  local group artifact release jar unlisted=()
  for jar in 'an archive'/{lib,compiler}/*.jar; do
    jar=${jar##*/}
    while IFS=: read -r group artifact release; do
      [[ $group && $release && $jar == "$artifact-$release"* ]] && continue 2
    done <'an archive/THIRD-PARTY.txt'
    [[ $jar == gyre-* ]] || unlisted+=("$jar")
  done
  ((${#unlisted[@]} == 0)) || fail "THIRD-PARTY.txt lacks ${unlisted[*]}."
  passed "the archive's completion works, and each of its libraries has a licence"
}
