package io.tablemr.benchmarks;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The right outputs by plain loops, for inputs on which stock Hadoop would take minutes. */
final class Answers {
  private static final int AMOUNT = 3;

  private Answers() {}

  static Digest wordCounts(Stream<String> lines) {
    Map<String, long[]> counts = new HashMap<>();
    lines.forEach(
        line -> {
          for (String word : line.split(" ", -1)) {
            counts.computeIfAbsent(word, unused -> new long[1])[0]++;
          }
        });
    return Digest.of(
        counts.entrySet().stream().map(count -> count.getKey() + "\t" + count.getValue()[0]));
  }

  static Digest grandTotal(Stream<String> events) {
    long total = events.mapToLong(event -> Long.parseLong(event.split("\t", -1)[AMOUNT])).sum();
    return Digest.of(Stream.of("all\t" + total));
  }

  static Digest amountById(Stream<String> events) {
    return Digest.of(
        events.map(event -> event.split("\t", -1)).map(event -> event[0] + "\t" + event[AMOUNT]));
  }
}
