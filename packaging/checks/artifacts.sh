# shellcheck shell=bash
# The Maven artifacts, and projects that depend on them.

check_artifacts() {
  local module name jar
  for module in "$root"/gyre-*/src/main/java; do
    module=${module%/src/*}
    name=${module##*/gyre-}
    jar=$module/target/gyre-$name-$version
    [[ $name == core ]] && name=dev.gyre || name=dev.gyre.$name
    expect "*Automatic-Module-Name: $name"$'\r*' unzip -p "$jar.jar" META-INF/MANIFEST.MF
    expect "*${name//.//}/package-info.java*" unzip -Z1 "$jar-sources.jar"
    expect "*${name//.//}/*package-summary.html*" unzip -Z1 "$jar-javadoc.jar"
    if unzip -Z1 "$jar-javadoc.jar" | grep -E '(Agenda|Binding)\.html|/(task|engine|internal|wire)/'; then
      fail "the Javadoc of $name shows internals."
    fi
    grep -q ">${module##*/}<" "$root/gyre-bom/pom.xml" || fail "the BOM lacks ${module##*/}."
  done
  passed "each module is in the BOM, and has a name, sources, and Javadoc without internals"
}

check_maven_project() {
  cp -R "$root/packaging/consumer" "$work/a Maven project"
  expect '*Hello, Ada*' mvn -B -q -f "$work/a Maven project" "-Dgyre.version=$version" compile exec:exec
  passed "a Maven project embeds a script"
}

check_gradle_project() {
  cp -R "$root/packaging/consumer" "$work/a Gradle project"
  expect '*Hello, Ada*' gradle -q --no-daemon -p "$work/a Gradle project" "-Pgyre.version=$version" run
  passed "a Gradle project embeds a script"
}
