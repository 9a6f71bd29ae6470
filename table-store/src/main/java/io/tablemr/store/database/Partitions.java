package io.tablemr.store.database;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** How canonical partitions relate. The empty one is the whole table. */
public final class Partitions {
  private Partitions() {}

  /** Whether every row of {@code inner} is in {@code outer}. */
  public static boolean contains(Map<String, String> outer, Map<String, String> inner) {
    return inner.keySet().containsAll(outer.keySet()) && overlap(outer, inner);
  }

  /** Whether one row could be in both. */
  public static boolean overlap(Map<String, String> one, Map<String, String> other) {
    for (Map.Entry<String, String> entry : one.entrySet()) {
      if (other.containsKey(entry.getKey())
          && !Objects.equals(entry.getValue(), other.get(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }

  public static String show(Map<String, String> partition) {
    return partition.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + Objects.toString(entry.getValue(), "NULL"))
        .collect(Collectors.joining("/"));
  }
}
