package io.tablemr.launcher.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void estimatesTheTimeLeft() {
    ProgressLine line = new ProgressLine("map", 3_000_000, 0.25, 30);
    assertThat(line.plain()).isEqualTo("map: 25%, 3.0M rows, 100k/s, 1:30 left");
    assertThat(line.withBar())
        .isEqualTo("map  [####............] 25%  3.0M rows  100k/s  1:30 left");
  }

  @Test
  void claimsNothingThatItDoesNotKnow() {
    assertThat(new ProgressLine("load", 12, Double.NaN, 0.1).withBar())
        .isEqualTo("load  12 rows  0:00 so far");
    assertThat(new ProgressLine("load", 0, 1.2, 3700).plain())
        .isEqualTo("load: 100%, 1:01:40 so far");
  }
}
