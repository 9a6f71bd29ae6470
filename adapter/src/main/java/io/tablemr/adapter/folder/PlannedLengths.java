package io.tablemr.adapter.folder;

import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The lengths of the tables that a job reads with no file made. While a thread computes that job's
 * splits, they answer in place of an export.
 */
public final class PlannedLengths {
  private static final ThreadLocal<Map<String, Long>> LENGTHS = new ThreadLocal<>();

  private PlannedLengths() {}

  /** The keys are qualified paths. */
  public static void set(Map<String, Long> lengths) {
    LENGTHS.set(lengths);
  }

  public static void clear() {
    LENGTHS.remove();
  }

  static Optional<Long> of(Path path) {
    return Optional.ofNullable(LENGTHS.get()).map(lengths -> lengths.get(path.toString()));
  }
}
