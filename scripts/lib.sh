# Shared by ./twinbook and scripts/test, which set $root. Everything here writes to standard error only.

dist="$root/app/target/dist"
stamp="$dist/.built"

say() { echo "twinbook: $*" >&2; }

# Homebrew does not link its JDK onto the PATH, and its Maven takes the newest JDK unless JAVA_HOME names one.
use_homebrew_jdk() {
  local home
  for home in {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/openjdk@17/libexec{/openjdk.jdk/Contents/Home,}; do
    if [ -z "${JAVA_HOME:-}" ] && [ -x "$home/bin/java" ]; then export JAVA_HOME="$home" PATH="$home/bin:$PATH"; fi
  done
}
use_homebrew_jdk

# Whether the JDK program $1 is there in version 17 or later. The release file spares starting a JVM.
has_java_program() {
  local program release
  program=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}$1") || return 1
  release="$(dirname "$(readlink -f "$program")")/../release"
  if [ -f "$release" ]; then cat "$release"; else "$program" -version 2>&1; fi |
    grep -E '(JAVA_VERSION="|version "|javac )(1[7-9]|[2-9][0-9])' >/dev/null
}

has_java() { has_java_program java; }
has_jdk() { has_java_program javac; }
has_maven() { command -v mvn >/dev/null; }
has_hledger() { command -v hledger >/dev/null; }
has_curl() { command -v curl >/dev/null; }
has_python3() { command -v python3 >/dev/null; }
has_jq() { command -v jq >/dev/null; }
has_node() { command -v node >/dev/null && command -v npm >/dev/null; }
has_promtool() { command -v promtool >/dev/null; }
# The browser tests take Chrome too, and find it in CHROMIUM.
has_chromium() {
  local program
  for program in "${CHROMIUM:-chromium}" google-chrome '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'; do
    if program=$(command -v "$program"); then export CHROMIUM="$program" && return 0; fi
  done
  return 1
}
has_pgbouncer() { PATH=$PATH:/usr/sbin command -v pgbouncer >/dev/null; }
has_redis() { command -v redis-server >/dev/null; }
has_postgres() {
  local program
  for program in /usr/lib/postgresql/*/bin/postgres {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin/postgres; do
    if [ -x "$program" ]; then return 0; fi
  done
  command -v postgres >/dev/null
}

package_of() {
  case "$1:$2" in
    apt-get:java | apt-get:jdk)
      if apt-cache show openjdk-17-jdk-headless >/dev/null 2>&1; then echo openjdk-17-jdk-headless; else echo default-jdk-headless; fi ;;
    apt-get:postgres) echo postgresql ;;
    apt-get:node) echo npm ;;
    apt-get:redis) echo redis-server ;;
    apt-get:promtool) if apt-cache show promtool >/dev/null 2>&1; then echo promtool; else echo prometheus; fi ;;
    brew:promtool) echo prometheus ;;
    # Homebrew has disabled its chromium cask.
    brew:chromium) echo google-chrome ;;
    brew:java | brew:jdk) echo openjdk@17 ;;
    brew:postgres) echo postgresql@17 ;;
    *) echo "$2" ;;
  esac
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named programs that are missing. Each has its has_ function above.
require() {
  local need missing=() packages=()
  for need in "$@"; do "has_$need" || missing+=("$need"); done
  if [ ${#missing[@]} = 0 ]; then return 0; fi

  if command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }; then
    say "installing with apt, as root: ${missing[*]}"
    as_root apt-get -qq update >&2 || true
    for need in "${missing[@]}"; do packages+=("$(package_of apt-get "$need")"); done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=600 install \
      --no-install-recommends "${packages[@]}" >&2 </dev/null || true
  elif command -v brew >/dev/null; then
    say "installing with Homebrew: ${missing[*]}"
    for need in "${missing[@]}"; do packages+=("$(package_of brew "$need")"); done
    brew install "${packages[@]}" >&2 </dev/null || true
    use_homebrew_jdk
  fi
  for need in "${missing[@]}"; do
    if ! "has_$need"; then
      say "$need is missing and could not be installed; the README lists what Twinbook and its tests need"
      exit 2
    fi
  done
}

# Folders count too: removing a source file changes its folder.
is_stale() {
  [ ! -f "$stamp" ] ||
    [ -n "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main "$root/app/src/dist" -newer "$stamp" -print -quit)" ]
}

# Runs a command while no other build of this checkout runs. The system frees the lock however the build ends.
with_build_lock() {
  (
    if command -v flock >/dev/null; then
      flock 9
    else
      perl -e 'open(my $lock, "<&=", 9) or die $!; flock($lock, 2) or die $!'
    fi
    "$@" 9<&-
  ) 9<"$root/LICENSE"
}

# Runs Maven, and marks the result as current for the sources as they were when it began.
build() {
  local began status=0
  began=$(mktemp)
  # Running programs keep the jars that they have open, as long as those are removed and not overwritten.
  rm -rf "$dist"
  (cd "$root" && MAVEN_OPTS="-Djansi.noreset=true ${MAVEN_OPTS:-}" mvn -B -ntp "$@" >&2 </dev/null) || status=$?
  if [ $status = 0 ] && [ -d "$dist/lib" ]; then
    touch -r "$began" "$stamp"
  fi
  rm -f "$began"
  return $status
}

build_if_stale() {
  is_stale || return 0
  say "building (the first time takes a few minutes)"
  # Maven would keep resources whose sources are gone.
  find "$root"/*/target/classes -type f ! -name '*.class' -delete 2>/dev/null || true
  build -q -pl app -am -Dmaven.test.skip=true -DnoArchive package || {
    say "the build failed"
    exit 2
  }
}

# Builds the module $1, which is not shipped, and runs its main class $2 against this checkout's Twinbook.
run_tool() {
  local module=$1 main=$2 jar
  shift 2
  require jdk maven postgres redis
  jar=$(find "$root/$module/target" -maxdepth 1 -name "twinbook-$module-*.jar" 2>/dev/null || true)
  if is_stale || [ -z "$jar" ] || [ -n "$(find "$root"/*/src/main -newer "$jar" -print -quit)" ]; then
    say "building"
    with_build_lock build -q -pl "$module" -am -Dmaven.test.skip=true -DnoArchive package
  fi
  # HdrHistogram comes with Micrometer, so the product's jars are all that the tools need.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -Dfile.encoding=UTF-8 \
    -cp "$root/$module/target/*:$root/bench/target/*:$dist/lib/*" \
    "-Dtwinbook.launcher=$dist/bin/twinbook" "-Dtwinbook.root=$root" "$main" "$@"
}
