package io.tablemr.acceptance.jobs;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import java.nio.file.Files;
import io.tablemr.acceptance.Folder;
import java.util.List;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import io.tablemr.acceptance.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import static org.assertj.core.api.Assertions.assertThat;

/** Each sample, run by the command that its README gives. */
@Execution(ExecutionMode.CONCURRENT)
class SamplesIT {
  private static final Folder SAMPLES = new Folder(Checkout.ROOT.resolve("samples"));

  static Stream<String> samples() {
    return SAMPLES.names().stream().filter(name -> Files.exists(SAMPLES.resolve(name + "/script.sql")));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void showsTheExpectedRows(String name, @TempDir Path folder) {
    Command run = Command.of(folder, SAMPLES.resolve("run").toString(), name);
    Result result = run.withEnv("TABLEMR_NO_BUILD", "1").run().succeeded();
    assertThat(words(result.out())).containsSubsequence(words(SAMPLES.read(name + "/expected.txt")));
  }

  /** Each line without its table borders and padding. */
  private static List<String> words(String text) {
    return text.lines().map(line -> line.replaceAll("[|│\\s]+", " ").strip()).toList();
  }
}
