# What is made once for a build and a Java, so that every command starts fast: a class-data archive,
# which holds classes ready parsed, and DuckDB's native library, unpacked. The JVM checks the
# archive against the jars itself, so a stale one can only cost time.

same_time() {
  [ -e "$2" ] && ! [ "$1" -nt "$2" ] && ! [ "$1" -ot "$2" ]
}

cache_is_current() {
  same_time "$main_jar" "$cache/build" && same_time "$java" "$cache/java" &&
    IFS= read -r made_for <"$cache/paths" && [ "$made_for" = "$home:$java" ]
}

unpack_duckdb() {
  set -- "$home"/lib/duckdb*.jar
  [ -f "$cache/unpacked/${1##*/}" ] && return
  rm -rf "$cache/unpacked"
  mkdir unpacked
  "$java" -cp "$main_jar" io.tablemr.launcher.startup.UnpackDuckDb "$1" "unpacked/${1##*/}" &&
    mv unpacked "$cache/"
}

# Runs a few small jobs, which none of the user's settings reach, and lists the classes that load.
list_classes() {
  unset TABLEMR_USER TABLEMR_PASSWORD ODPS_HADOOPMR_TABLE_RES_CONF HADOOP_CONF_DIR
  cp "$libexec"/training/* "$home"/lib/training/* .
  "$java" "$@" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=loaded.txt \
    io.tablemr.launcher.startup.Training
  grep -v ' source: ' loaded.txt >"$cache/classes.txt"
}

# The list holds only names, so for an hour it serves the builds of someone who is editing sources.
dump_classes() {
  list_jars
  set -- "@$libexec/jvm.options" -XX:+UseParallelGC -cp "$jars"
  [ -n "$(find "$cache/classes.txt" -mmin -60 -size +0 2>/dev/null)" ] || list_classes "$@"
  "$java" "$@" -Xshare:dump "-XX:SharedClassListFile=$cache/classes.txt" \
    -XX:SharedArchiveFile=classes.jsa && mv -f classes.jsa "$cache/"
}

# Others who start meanwhile go without. A failure counts as done, so that it is not repeated.
fill_cache() {
  mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ] && lock "$cache/lock" || return
  if cache_is_current; then unlock; return; fi
  "$java" "@$libexec/jvm.options" -version >/dev/null 2>&1 ||
    fail "tablemr needs Java 17 or later, and $java is older or does not run. Set JAVA_HOME."
  [ -t 2 ] && echo "Preparing tablemr to start fast. This takes a few seconds, once." >&2
  rm -rf "$cache/work" "$cache/build" "$cache/classes.jsa"
  mkdir "$cache/work" && touch -r "$main_jar" "$cache/work/build" && {
    (cd "$cache/work" && { unpack_duckdb; dump_classes; }) </dev/null >"$cache/log" 2>&1
    printf '%s\n' "$home:$java" >"$cache/paths"
    touch -r "$java" "$cache/java"
    mv -f "$cache/work/build" "$cache/"
  }
  rm -rf "$cache/work"
  unlock
}

# Sets $cache to a folder that is ready and $archive to the archive in it, or either to nothing.
prepare_cache() {
  archive='' cache=''
  jdk=${java%/bin/java}
  jdk=jdk-${jdk##*/}
  case ${TABLEMR_CACHE:-} in
    off) return ;;
    '')
      cache=$home/cache/$jdk
      if [ ! -w "$home" ] && ! cache_is_current; then
        [ -n "${XDG_CACHE_HOME:-${HOME:-}}" ] || { cache=''; return; }
        cache=${XDG_CACHE_HOME:-$HOME/.cache}/tablemr$home/$jdk
      fi
      ;;
    /*) cache=$TABLEMR_CACHE$home/$jdk ;;
    *) cache=$PWD/$TABLEMR_CACHE$home/$jdk ;;
  esac
  cache_is_current || [ -n "${skip_training:-}" ] || fill_cache
  if ! cache_is_current; then
    cache=''
  elif [ -f "$cache/classes.jsa" ]; then
    archive=$cache/classes.jsa
  fi
}
