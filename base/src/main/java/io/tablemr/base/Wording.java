package io.tablemr.base;

import java.util.Map;
import java.util.StringJoiner;

/** Phrases that several messages share. */
public final class Wording {
  private Wording() {}

  /** "1 row", "2 rows". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** A table or partition as {@code tunnel} takes it: {@code sales/dt=20240101,region=eu}. */
  public static String table(String name, Map<String, String> partition) {
    StringJoiner values = new StringJoiner(",", "/", "").setEmptyValue("");
    partition.forEach(
        (column, value) -> values.add(column + "=" + (value == null ? "\\N" : value)));
    return name + values;
  }
}
