package io.tablemr.acceptance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Lets a command line mix strings, paths and lists of them. */
public final class Words {
  private Words() {}

  public static List<String> flatten(Object... words) {
    return Arrays.stream(words).flatMap(Words::expand).toList();
  }

  private static Stream<String> expand(Object word) {
    return word instanceof List<?> list
        ? list.stream().flatMap(Words::expand)
        : Stream.of(word.toString());
  }
}
