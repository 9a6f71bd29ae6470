package io.tablemr.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.store.TableWrite.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.store.fs.Recorder;
import org.h2.store.fs.rec.FilePathRec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * H2 writes pages while it commits, and its recovery must finish or undo that commit. Random kills
 * seldom land there, so this opens the file as it stood before each and every write.
 */
class H2CrashTest {
  private static final int OLD_ROWS = 50_000;
  private static final int NEW_ROWS = 70_000;

  @TempDir Path folder;

  @Test
  void aCrashBeforeAnyWriteLeavesTheOldRowsOrTheNew() {
    AtomicInteger copies = new AtomicInteger();
    FilePathRec.register();
    try (Bench bench = new Bench("jdbc:h2:rec:" + folder.resolve("live"))) {
      bench.sql("create table big (n string); create table small (n string)");
      publish(bench, OLD_ROWS, 1);
      FilePathRec.setRecorder(
          (operation, file, data, position) -> {
            if (operation == Recorder.WRITE) {
              copyTo("crash" + copies.getAndIncrement());
            }
          });
      publish(bench, NEW_ROWS, 2);
    } finally {
      FilePathRec.setRecorder(null);
    }

    Set<List<String>> states = new LinkedHashSet<>();
    for (int copy = 0; copy < copies.get(); copy++) {
      try (Bench crashed = new Bench("jdbc:h2:" + folder.resolve("crash" + copy))) {
        states.add(
            crashed.sql(
                "select count(n) from big; select count(n) from small; select count(seq) from tablemr_runs"));
      }
    }
    assertThat(states)
        .containsExactly(List.of("" + OLD_ROWS, "1", "2"), List.of("" + NEW_ROWS, "2", "4"));
  }

  private static void publish(Bench bench, int bigRows, int smallRows) {
    bench.store.publish(
        Bench.JOB,
        List.of(
            Bench.to("big", Mode.OVERWRITE, Bench.numbers(bigRows)),
            Bench.to("small", Mode.OVERWRITE, Bench.numbers(smallRows))));
  }

  private void copyTo(String name) {
    try {
      Files.copy(folder.resolve("live.mv.db"), folder.resolve(name + ".mv.db"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
