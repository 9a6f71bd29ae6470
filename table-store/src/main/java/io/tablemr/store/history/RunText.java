package io.tablemr.store.history;

import static io.tablemr.base.PercentEscapes.escape;
import static io.tablemr.base.PercentEscapes.unescape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How {@code tablemr_runs} spells partitions and arguments: readably, with {@code %XX} for a
 * separator, a control character or a percent sign that is part of a value.
 */
final class RunText {
  private static final String EMPTY_ARGUMENT = "%";

  private RunText() {}

  /** {@code dt=20240101/region=eu}. A column with no {@code =} is NULL. */
  static String ofPartition(Map<String, String> partition) {
    return partition.entrySet().stream()
        .map(
            entry ->
                escape(entry.getKey(), "/=")
                    + (entry.getValue() == null ? "" : "=" + escape(entry.getValue(), "/")))
        .collect(Collectors.joining("/"));
  }

  static Map<String, String> toPartition(String text) {
    Map<String, String> partition = new LinkedHashMap<>();
    for (String step : split(text, "/")) {
      String[] sides = step.split("=", 2);
      partition.put(unescape(sides[0]), sides.length == 1 ? null : unescape(sides[1]));
    }
    return Collections.unmodifiableMap(partition);
  }

  /** Joined by spaces. A lone percent sign is an empty argument. */
  static String ofArguments(List<String> arguments) {
    return arguments.stream()
        .map(argument -> argument.isEmpty() ? EMPTY_ARGUMENT : escape(argument, " "))
        .collect(Collectors.joining(" "));
  }

  static List<String> toArguments(String text) {
    List<String> arguments = new ArrayList<>();
    for (String word : split(text, " ")) {
      arguments.add(word.equals(EMPTY_ARGUMENT) ? "" : unescape(word));
    }
    return List.copyOf(arguments);
  }

  private static List<String> split(String text, String separator) {
    return text.isEmpty() ? List.of() : List.of(text.split(separator, -1));
  }
}
