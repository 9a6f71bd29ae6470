package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jars;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache's own example jars, unchanged, beside stock Hadoop. */
class ApacheExamplesIT {
  /** The examples of one release. */
  abstract static class Examples extends JobFixture {
    private final Path jar;

    Examples(String version) {
      jar = Jars.examples(version);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wordmean", "wordmedian", "wordstandarddeviation", "multifilewc"})
    void textStatistics(String program) {
      input("in", PROSE);
      output("out", COUNTS);
      assertSameAsStockByLog(jar, program, "in", "out");
    }

    @Test
    void wordCountOnRealAndGeneratedText() {
      input("licence", new Folder(Checkout.ROOT).read("LICENSE").lines().toList());
      input("generated", Texts.prose(2, 5000));
      output("out", COUNTS);
      assertSameAsStockByLog(jar, "wordcount", SMALL_SPLITS, "licence", "generated", "out");
    }

    @Test
    void grep() {
      input("in", PROSE);
      output("out", "n bigint, word varchar");
      assertSameAsStockByLog(jar, "grep", "in", "out", "[a-z]{3,}");
    }

    @Test
    void secondarySort() {
      Random random = new Random(3);
      List<String> numbers =
          Stream.generate(() -> random.nextInt(-9, 9) + "\t" + random.nextInt())
              .limit(200)
              .toList();
      input("in", "a int, b int", numbers);
      output("out", LINES);
      assertSameAsStockByLog(jar, "secondarysort", "in", "out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aggregatewordcount", "aggregatewordhist"})
    void aggregates(String program) {
      input("in", PROSE);
      output("out", LINES);
      assertSameAsStockByLog(jar, program, "in", "out", "2", "textinputformat");
    }

    /** Its text is random, so sizes are compared: it stops within one record of its goal. */
    @Test
    void randomTextWriter() {
      output("out", PAIRS);
      String option = "-Dmapreduce.randomtextwriter.";
      List<Object> job =
          List.of(
              jar,
              "randomtextwriter",
              option + "totalbytes=40000",
              option + "bytespermap=40000",
              "-outFormat",
              "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat",
              "out");
      stock.jar(job).succeeded();
      jar(job).succeeded();
      for (List<String> rows : List.of(stockLines("out", "part-"), tables.rows("t_out"))) {
        assertThat(rows.stream().mapToInt(row -> row.length() - 1).sum()).isBetween(40_000, 43_000);
      }
    }

    @Test
    void piWithNoTable() {
      assertThat(assertSameAsStockByLog(jar, "pi", "3", "1000").out()).contains("Pi is 3.1");
    }
  }

  @Nested
  class Hadoop2 extends Examples {
    Hadoop2() {
      super("2.7.2");
    }
  }

  @Nested
  class Hadoop3 extends Examples {
    Hadoop3() {
      super("3.4.2");
    }
  }
}
