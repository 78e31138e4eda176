# shellcheck shell=bash
# The service that docs/shipping.md writes, made from that page's own blocks.

# block LANGUAGE FILE: writes the page's first block in that language.
block() {
  mkdir -p "$(dirname "$2")"
  awk -v fence='```'"$1" 'inside && /^```/ { exit } inside { print } tolower($1) == fence { inside = 1 }' "$root/docs/shipping.md" >"$2"
  [[ -s $2 ]] || fail "docs/shipping.md has no block of $1."
}

enter_guides_project() {
  enter_new_folder 'a service'
  block json package.json
  block javascript src/main/resources/scripts/greetings.js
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
