package io.tablemr.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunTextTest {
  private static final List<String> PIECES =
      List.of("a", " ", "%", "%20", "/", "=", "\n", "\0", "é");

  private final Random random = new Random(8);

  @Test
  void argumentsAndPartitionsSurviveTheirStoredSpelling() {
    for (int i = 0; i < 2000; i++) {
      List<String> arguments = Stream.generate(this::word).limit(random.nextInt(4)).toList();
      Map<String, String> partition = new LinkedHashMap<>();
      arguments.forEach(
          value -> partition.put("c" + word(), random.nextInt(5) == 0 ? null : value));
      assertThat(RunText.toArguments(RunText.ofArguments(arguments))).isEqualTo(arguments);
      assertThat(RunText.toPartition(RunText.ofPartition(partition))).isEqualTo(partition);
    }
  }

  private String word() {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
