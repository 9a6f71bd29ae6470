package io.tablemr.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Folder;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestTest {
  private static Digest digest(String... lines) {
    return Digest.of(Stream.of(lines));
  }

  @Test
  void ignoresOrderAndHowLinesAreCutIntoParts(@TempDir Path path) {
    Folder parts = new Folder(path);
    parts.write("part-r-00000", "b\t2\n");
    parts.write("part-r-00001", "c\t3\na\t1\n");
    parts.write("_SUCCESS", "not a record\n");
    assertThat(Digest.of(path)).isEqualTo(digest("a\t1", "b\t2", "c\t3"));
  }

  @Test
  void seesAMovedCountAndARepeatedLine() {
    assertThat(digest("a\t1", "b\t2")).isNotEqualTo(digest("a\t2", "b\t1"));
    assertThat(digest("a", "a", "b")).isNotEqualTo(digest("a", "b", "b"));
  }
}
