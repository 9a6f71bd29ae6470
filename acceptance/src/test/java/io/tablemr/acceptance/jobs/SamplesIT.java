package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Result;
import io.tablemr.acceptance.Tablemr;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each sample, run by the command that its README gives. */
@Execution(ExecutionMode.CONCURRENT)
class SamplesIT {
  private static final Folder SAMPLES = new Folder(Checkout.ROOT.resolve("samples"));

  static Stream<String> samples() {
    return SAMPLES.names().stream()
        .filter(name -> Files.exists(SAMPLES.resolve(name + "/script.sql")));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void showsTheExpectedRows(String name, @TempDir Path folder) {
    Result result = Tablemr.in(folder).through(SAMPLES.resolve("run"), name).run().succeeded();
    assertThat(words(result.out()))
        .containsSubsequence(words(SAMPLES.read(name + "/expected.txt")));
  }

  /** Each line without its table borders and padding. */
  private static List<String> words(String text) {
    return text.lines().map(line -> line.replaceAll("[|│\\s]+", " ").strip()).toList();
  }
}
