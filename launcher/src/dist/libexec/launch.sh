# Starts tablemr's JVM, for bin/tablemr and for ./tablemr in a checkout. The caller sets $self (its
# own path), $home (which holds lib/) and $libexec, reads this file, and calls launch.
# Every fork here delays every command, so the usual path has none.

main_jar=$home/lib/tablemr-launcher.jar

fail() {
  echo "tablemr: $1" >&2
  exit 1
}

# Other users can read a command line, and a store's URL may hold a password: start again with the
# URL in the environment.
expect=option moved='' left=$#
while [ $left -gt 0 ]; do
  case $expect:$1 in
    option:--store) if [ $left -gt 1 ]; then expect=url; else set -- "$@" "$1"; fi ;;
    option:--store=*) export TABLEMR_STORE="${1#*=}"; moved=yes ;;
    url:*) export TABLEMR_STORE="$1"; moved=yes expect=option ;;
    option:--verbose | option:--*=* | value:*) set -- "$@" "$1"; expect=option ;;
    option:-*) set -- "$@" "$1"; expect=value ;;
    *) set -- "$@" "$1"; expect=arguments ;;
  esac
  shift
  left=$((left - 1))
done
if [ -n "$moved" ]; then
  [ -n "$TABLEMR_STORE" ] || { echo "tablemr: --store is empty. Give it a JDBC URL." >&2; exit 2; }
  exec /bin/sh "$self" "$@"
fi

# A lock is a link to its owner's process id, so one left by a killed process can be taken over.
# On a file system that has no links, everyone gets it.
lock() {
  if owner=$(readlink "$1") && { [ "$owner" = $$ ] || ! kill -0 "$owner" 2>/dev/null; }; then
    rm -f "$1"
  fi
  ln -s $$ "$1" 2>/dev/null || [ ! -L "$1" ] || return 1
  held=$1
  trap 'rm -f "$held"' EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
}

unlock() {
  rm -f "$held"
  trap - EXIT INT TERM HUP
}

find_java() {
  if [ -n "${JAVA_HOME:-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at Java 17 or later."
    case $java in /*) ;; *) java=$PWD/$java ;; esac
    return
  fi
  folders=$PATH:
  while [ -n "$folders" ]; do
    java=${folders%%:*}/java folders=${folders#*:}
    [ -f "$java" ] && [ -x "$java" ] && return
  done
  fail "tablemr needs Java 17 or later. Put java on the PATH, or set JAVA_HOME."
}

# Java decodes arguments and file names as ASCII in the C locale, and in one that is not installed.
choose_locale() {
  locale=${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}
  case $locale in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
    *.[Uu][Tt][Ff]-8 | *.utf8)
      if [ -d /usr/lib/locale ] && [ ! -f /usr/lib/locale/locale-archive ] &&
        [ ! -d "/usr/lib/locale/${locale%.*}.utf8" ] && [ ! -d "/usr/lib/locale/$locale" ]; then
        export LC_ALL=C.UTF-8
      fi
      ;;
  esac
}

# tablemr-hooks stands in for a few of Hadoop's classes, so tablemr's jars come first.
list_jars() {
  ours='' others=''
  for jar in "$home"/lib/*.jar; do
    name=${jar##*/}
    case $name in
      tablemr-*) ours=$ours:$jar ;;
      duckdb*)
        [ -n "$cache" ] && [ -f "$cache/unpacked/$name" ] && jar=$cache/unpacked/$name
        others=$others:$jar
        ;;
      *) others=$others:$jar ;;
    esac
  done
  jars=${ours#:}$others
}

launch() {
  find_java
  choose_locale
  collector=-XX:+UseParallelGC
  case "${TABLEMR_JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}" in
    *+Use*GC\ *) collector='' ;;
  esac
  terminals=''
  [ -t 0 ] && terminals=in
  [ -t 1 ] && terminals=$terminals,out
  [ -t 2 ] && terminals=$terminals,err
  . "$libexec/cache.sh"
  prepare_cache
  list_jars
  set -f
  exec "$java" "@$libexec/jvm.options" $collector ${archive:+"-XX:SharedArchiveFile=$archive"} \
    "-Dtablemr.terminals=$terminals" ${TABLEMR_JAVA_OPTS:-} \
    -cp "$jars${TABLEMR_CLASSPATH:+:$TABLEMR_CLASSPATH}" io.tablemr.launcher.Main "$@"
}
