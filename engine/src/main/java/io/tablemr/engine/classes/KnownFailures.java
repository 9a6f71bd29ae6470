package io.tablemr.engine.classes;

import io.tablemr.base.UserError;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/** Failures of a driver or a task that come from where the job runs, not from its logic. */
public final class KnownFailures {
  private KnownFailures() {}

  public static Optional<UserError> explain(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
      String explanation = explanationOf(cause);
      if (explanation != null) {
        return Optional.of(new UserError(explanation, thrown));
      }
    }
    return Optional.empty();
  }

  private static String explanationOf(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof ClassCastException
        && message.contains("cast to class org.apache.hadoop.hdfs.DistributedFileSystem")) {
      return "The job casts its FileSystem to DistributedFileSystem%s. Under tablemr a file system also shows tables, so it is never that class. Use it as a plain FileSystem."
          .formatted(where(cause));
    }
    if (cause instanceof NoClassDefFoundError
        && cause.getCause() instanceof ClassNotFoundException missing) {
      return "The job needs the class %s, which is in none of its jars. Add the jar that has it to -classpath or -libjars."
          .formatted(missing.getMessage());
    }
    if (cause instanceof UnsupportedClassVersionError) {
      return "The job was compiled for a later Java than this one, Java %d: %s. Point JAVA_HOME at a later Java."
          .formatted(Runtime.version().feature(), message);
    }
    return null;
  }

  private static String where(Throwable cause) {
    StackTraceElement[] frames = cause.getStackTrace();
    return frames.length == 0 ? "" : ", at " + frames[0];
  }
}
