package io.tablemr.tunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A table large enough to be downloaded on several threads. */
class SlicedTextTest extends Bench {
  private static final int ROWS = 210_000;

  @BeforeEach
  void fill() throws IOException {
    sql("create table t as select x as n, 'r' || x as s from system_range(1, " + ROWS + ")");
  }

  @Test
  void rowsComeInOrderUnderOneHeader() throws IOException {
    download("t", "t.csv", "-h", "true");

    String rows =
        IntStream.rangeClosed(1, ROWS)
            .mapToObj(n -> n + ",r" + n + "\n")
            .collect(Collectors.joining());
    assertThat(read("t.csv").equals("n,s\n" + rows)).as("the whole file").isTrue();
  }

  @Test
  void theEarliestBadRowIsNamedAndTheOldFileStays() throws IOException {
    sql("update t set s = 'a,b' where n in (150000, 160000)");
    write("t.txt", "old");

    assertThatThrownBy(() -> download("t", "t.txt")).hasMessageContaining("row 150000 ");
    assertThat(read("t.txt")).isEqualTo("old");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void badRowsInEverySliceEndADownloadOnManyThreads() throws IOException {
    sql("create table bad as select x as n, 'a,b' as s from system_range(1, 400000)");

    assertThatThrownBy(() -> download(8, "bad", "t.txt")).hasMessageContaining("row 1 ");
  }
}
