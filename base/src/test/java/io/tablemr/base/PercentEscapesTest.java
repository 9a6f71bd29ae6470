package io.tablemr.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PercentEscapesTest {
  @Test
  void anyWritersEscapesAreRead() {
    assertThat(PercentEscapes.escape("a/b\t%41'", "/")).isEqualTo("a%2Fb%09%2541'");
    assertThat(PercentEscapes.unescape("a%2fb%09%2541%27")).isEqualTo("a/b\t%41'");
  }

  @Test
  void aStrayPercentSignStays() {
    assertThat(PercentEscapes.unescape("5%off, %E9, 5%4")).isEqualTo("5%off, %E9, 5%4");
  }
}
