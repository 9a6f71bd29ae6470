package io.tablemr.engine.classes.old;

import com.google.common.base.CharMatcher;
import com.google.common.base.MoreObjects;
import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.UnmodifiableIterator;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.io.Closeable;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.IOUtils;

/** Members of Guava 11, which Hadoop 2 gave every job. A constant's name is in lower case here. */
public final class OldGuava {
  private OldGuava() {}

  public static MoreObjects.ToStringHelper toStringHelper(Object self) {
    return MoreObjects.toStringHelper(self);
  }

  public static MoreObjects.ToStringHelper toStringHelper(Class<?> type) {
    return MoreObjects.toStringHelper(type);
  }

  public static MoreObjects.ToStringHelper toStringHelper(String name) {
    return MoreObjects.toStringHelper(name);
  }

  public static Object firstNonNull(Object first, Object second) {
    return MoreObjects.firstNonNull(first, second);
  }

  public static CharMatcher whitespace() {
    return CharMatcher.whitespace();
  }

  public static CharMatcher digit() {
    return CharMatcher.forPredicate(Character::isDigit);
  }

  public static CharMatcher javaletterordigit() {
    return CharMatcher.forPredicate(Character::isLetterOrDigit);
  }

  public static long elapsedMillis(Stopwatch watch) {
    return watch.elapsed().toMillis();
  }

  public static long elapsedTime(Stopwatch watch, TimeUnit unit) {
    return watch.elapsed(unit);
  }

  public static UnmodifiableIterator<Object> emptyIterator() {
    return ImmutableList.of().iterator();
  }

  public static void closeQuietly(Closeable stream) {
    IOUtils.closeStream(stream);
  }

  public static ListeningExecutorService sameThreadExecutor() {
    return MoreExecutors.newDirectExecutorService();
  }
}
