package io.tablemr.acceptance.jobs;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded input. */
final class Texts {
  private static final List<String> COMMON =
      List.of("pear", "Pear", "fig", "Fig", "quince", "yam", "zest", "crème", "梨", "🍐", "a,b");

  private Texts() {}

  /** Lines of one to eight words: some common, in several scripts, and some rare. */
  static List<String> prose(long seed, int lines) {
    Random random = new Random(seed);
    return Stream.generate(
            () ->
                Stream.generate(() -> word(random))
                    .limit(1 + random.nextInt(8))
                    .collect(Collectors.joining(" ")))
        .limit(lines)
        .toList();
  }

  /** Lines of a distinct key, a tab and a word. */
  static List<String> pairs(long seed, int lines) {
    Random random = new Random(seed);
    return IntStream.range(0, lines).mapToObj(i -> word(random) + i + "\t" + word(random)).toList();
  }

  private static String word(Random random) {
    return random.nextBoolean()
        ? COMMON.get(random.nextInt(COMMON.size()))
        : Integer.toString(random.nextInt(2000), 36);
  }
}
