package io.tablemr.base;

import java.util.Optional;
import java.util.function.Supplier;

/** Where this thread's task is in its input, for the report of a failure. */
public final class TaskPosition {
  private static final ThreadLocal<Supplier<String>> CURRENT = new ThreadLocal<>();

  private TaskPosition() {}

  /** Called by a reader as it opens. The supplier says, for instance, "row 7 of table t". */
  public static void track(Supplier<String> position) {
    CURRENT.set(position);
  }

  /** Returns the position, if a reader gave one, and forgets it. */
  public static Optional<String> take() {
    Supplier<String> position = CURRENT.get();
    CURRENT.remove();
    return Optional.ofNullable(position).map(Supplier::get);
  }
}
