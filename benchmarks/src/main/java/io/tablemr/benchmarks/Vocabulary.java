package io.tablemr.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Distinct made-up words, drawn with Zipf's law: the nth is 1/n as common as the first. */
final class Vocabulary {
  private static final int SIZE = 200_000;

  private final List<String> words;
  private final double[] cumulativeWeights = new double[SIZE];

  Vocabulary(SplittableRandom random) {
    words = Stream.generate(() -> letters(random)).distinct().limit(SIZE).toList();
    Arrays.setAll(cumulativeWeights, rank -> 1.0 / (rank + 1));
    Arrays.parallelPrefix(cumulativeWeights, Double::sum);
  }

  String phrase(SplittableRandom random, int length) {
    StringBuilder phrase = new StringBuilder();
    for (int i = 0; i < length; i++) {
      int found =
          Arrays.binarySearch(cumulativeWeights, random.nextDouble(cumulativeWeights[SIZE - 1]));
      phrase.append(i == 0 ? "" : " ").append(words.get(found < 0 ? -found - 1 : found));
    }
    return phrase.toString();
  }

  private static String letters(SplittableRandom random) {
    int length = random.nextInt(3, 10);
    return new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length);
  }
}
