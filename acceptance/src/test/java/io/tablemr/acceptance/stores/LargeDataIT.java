package io.tablemr.acceptance.stores;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Tablemr;
import io.tablemr.teststores.StoreKind;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An upload, a job that runs twice so that it replaces rows too, and a download, in a small heap.
 */
class LargeDataIT {
  private static final int MEGABYTE = 1 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(Site.EVERY_STORE)
  void aRowOfTwentyMegabytes(StoreKind kind) throws IOException {
    // To delete a row, H2 writes several copies of it at once, which this heap cannot hold.
    passThrough(kind, 1, 20 * MEGABYTE, kind == StoreKind.H2 ? 1 : 2);
  }

  /** Runs only when {@code table.megabytes} gives the size. {@code row.bytes} is optional. */
  @ParameterizedTest
  @MethodSource(Site.EVERY_STORE)
  @EnabledIfSystemProperty(named = "table.megabytes", matches = "\\d+")
  void aTableLargerThanTheHeap(StoreKind kind) throws IOException {
    int rowBytes = Integer.getInteger("row.bytes", 1024);
    passThrough(kind, Long.getLong("table.megabytes") * MEGABYTE / rowBytes, rowBytes, 2);
  }

  private void passThrough(StoreKind kind, long rows, int rowBytes, int runs) throws IOException {
    Random random = new Random(rows);
    byte[] noise = new byte[rowBytes / 4 * 3];
    try (Writer out = Files.newBufferedWriter(folder.resolve("in.txt"))) {
      out.write("first\n");
      for (long row = 0; row < rows; row++) {
        random.nextBytes(noise);
        out.write(Base64.getEncoder().encodeToString(noise) + "\n");
      }
    }
    Tablemr tablemr = Site.of(kind, folder).tablemr().withJavaOptions("-Xmx384m");
    String script =
        String.join(
            ";",
            "create table source(line string)",
            "tunnel upload in.txt source",
            (Site.copyStatement("table:/source table:/target") + ";").repeat(runs)
                + "tunnel download target out.txt");
    tablemr.command("-e", script).withTimeout(Duration.ofHours(1)).run().succeeded();

    assertThat(fingerprint("out.txt")).isEqualTo(fingerprint("in.txt"));
  }

  /** The same for the same lines in any order, since a server may reuse the space of old rows. */
  private String fingerprint(String file) throws IOException {
    try (var lines = Files.lines(folder.resolve(file))) {
      return lines.mapToLong(String::hashCode).summaryStatistics().toString();
    }
  }
}
