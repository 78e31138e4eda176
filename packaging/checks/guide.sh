# shellcheck shell=bash
# Follows docs/installing.md and docs/shipping.md, with those pages' own blocks.

# print_block PAGE LANGUAGE [N]: the page's first or Nth block in that language.
print_block() {
  awk -v fence='```'"$2" -v n="${3:-1}" 'inside && /^```/ { exit } inside { print } $1 == fence && !--n { inside = 1 }' "$root/docs/$1.md" |
    grep '' || fail "docs/$1.md has no such block of $2."
}

# block LANGUAGE FILE: writes one of the service's files.
block() {
  mkdir -p "$(dirname "$2")"
  print_block shipping "$1" >"$2"
}

check_installing() (
  enter_new_folder 'a home'
  ln -s "$archive" .
  expect "gyre $version"$'\nJava *' env HOME="$PWD" GYRE_JAVA_HOME="$1" bash -ec "$(print_block installing sh 2)"
  passed "the command is installed in an empty home folder"
)

# The consumer projects are built by other checks, and take the version from a property.
check_dependency_blocks() {
  local pom gradle
  pom=$(sed "s/\${gyre.version}/$version/" "$root/packaging/consumer/pom.xml" | tr -d ' \n')
  gradle=$(sed "s/\${property('gyre.version')}/$version/" "$root/packaging/consumer/build.gradle" | tr \" \' | tr -d ' \n')
  [[ $pom == *"$(print_block installing xml | tr -d ' \n')"* ]] || fail "docs/installing.md differs from the consumer's pom.xml."
  [[ $gradle == *"$(print_block installing groovy | tr -d ' \n')"* ]] || fail "docs/installing.md differs from the consumer's build.gradle."
  passed "the manual's dependencies are those of the consumer projects"
}

enter_guides_project() {
  enter_new_folder 'a service'
  block json package.json
  block js src/main/resources/scripts/greetings.js
  block java src/main/java/example/Greeter.java
  block properties src/main/resources/application.properties
  export SERVER_ADDRESS=127.0.0.1 SERVER_PORT=0
}

# expect_greeter COMMAND...: it starts the service, which greets, and compiles if the JDK can.
expect_greeter() (
  local port='' reply
  # In a process group of its own, as a build tool starts the service as a child.
  set -m
  "$@" >service.log 2>&1 </dev/null &
  service=$!
  trap 'kill -- -$service 2>/dev/null; wait' EXIT
  until [[ $port ]]; do
    kill -0 $service 2>/dev/null || fail "$* ended:"$'\n'"$(<service.log)"
    sleep 0.2
    port=$(sed -nE 's/.*started on port ([0-9]+).*/\1/p' service.log)
  done
  exec 3<>"/dev/tcp/127.0.0.1/$port"
  printf 'GET /hello/%%3CAda HTTP/1.0\r\n\r\n' >&3
  reply=$(cat <&3)
  [[ $reply == *'<p>Hello, &lt;Ada.</p>' ]] || fail "$* answered $reply"
  ! can_compile || ! grep 'only interpreted' service.log || fail "$* left the compiler off."
)

check_guide_with_maven() (
  local options=(-B -Dspring-boot.run.jvmArguments=-Xmx300m)
  choose_jdk
  can_compile || options+=(-Dgyre.interpreted)
  enter_guides_project
  block xml pom.xml
  expect_greeter mvn "${options[@]}" package spring-boot:run
  expect '*scripts/node_modules/mustache/package.json*' unzip -Z1 target/dist/lib/greeter-1.jar
  passed "the guide's service is packaged, and runs under spring-boot:run"
)

# Needs no Docker: the Dockerfile's commands run here, with a folder for /app.
check_guide_as_written() (
  local dockerfile
  choose_jdk
  can_compile || { echo "NOT RUN: the guide's commands, as they need JDK $compiler_jdk." && exit; }
  enter_guides_project
  block xml pom.xml
  expect_greeter bash -ec "$(print_block shipping sh 1)"
  expect_greeter bash -ec "$(print_block shipping sh 2)"

  dockerfile=$(print_block shipping dockerfile | sed 's|/app|./app|')
  instruction() { sed -n "s/^$1 //p" <<<"$dockerfile" | tr -d '[]"'; }
  expect '' bash -c "cp -R $(instruction COPY)"
  expect '*' bash -c "$(instruction RUN)"
  chmod -R a-w app
  expect_greeter as_user env "$(instruction ENV)" "$(instruction ENTRYPOINT)"
  passed "the guide's commands, and its Dockerfile's, start the service"
)

check_guide_with_gradle() (
  choose_jdk
  enter_guides_project
  block groovy build.gradle
  echo "rootProject.name = 'greeter'" >settings.gradle
  expect '*' npm install --no-audit --no-fund
  expect '*' gradle -q --no-daemon "-Porg.gradle.java.installations.paths=$jdk" dist gyreOptions
  expect '*EnableJVMCI*' cat build/gyre/options
  expect_greeter build/dist/bin/greeter
  passed "Gradle builds the guide's service"
)
