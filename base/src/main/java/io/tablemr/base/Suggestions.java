package io.tablemr.base;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that the user probably meant. */
public final class Suggestions {
  private static final int LONGEST_NAME = 512;

  private Suggestions() {}

  /** Returns {@code " Did you mean x?"} to end a message with, or nothing if no name is near. */
  public static String didYouMean(String typed, Collection<String> known) {
    return nearest(typed, known).map(name -> " Did you mean " + name + "?").orElse("");
  }

  public static Optional<String> nearest(String typed, Collection<String> known) {
    if (typed.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    String best = null;
    int bestDistance = Math.max(2, typed.length() / 3) + 1;
    for (String name : known) {
      int distance = distance(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (distance < bestDistance && distance < Math.max(typed.length(), name.length())) {
        best = name;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  private static int distance(String from, String to) {
    int[] edits = new int[to.length() + 1];
    for (int j = 0; j < edits.length; j++) {
      edits[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = edits[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = edits[j + 1];
        edits[j + 1] = Math.min(replace, Math.min(edits[j], diagonal) + 1);
      }
    }
    return edits[to.length()];
  }
}
