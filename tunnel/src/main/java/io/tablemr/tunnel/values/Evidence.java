package io.tablemr.tunnel.values;

import java.util.Optional;

/** Which of two conventions some values follow, as shown by those that only one can read. */
final class Evidence {
  private boolean first;
  private boolean second;

  void add(Readings readings) {
    first |= readings.first() != null && readings.second() == null;
    second |= readings.first() == null && readings.second() != null;
  }

  void add(Evidence other) {
    first |= other.first;
    second |= other.second;
  }

  void addFirst() {
    first = true;
  }

  boolean isEmpty() {
    return !first && !second;
  }

  /** True for the first convention; empty if neither has shown itself, or both have. */
  Optional<Boolean> verdict() {
    return first == second ? Optional.empty() : Optional.of(first);
  }
}
