package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Command lines as tutorials print them, with deprecated names, into tables and into files. */
class CompressionOptionsIT extends JobFixture {
  private static final String COMPRESS = "-Dmapred.output.compress=true";
  private static final String CODEC = "-Dmapred.output.compression.codec=";
  private static final String APACHE_CODEC = CODEC + "org.apache.hadoop.io.compress.";
  private static final String TWO_REDUCERS = "-Dmapred.reduce.tasks=2";

  /** A driver, its codec and other options, and the program that reads the files. */
  record Line(String driver, String codec, List<String> options, String tool, String extension) {}

  static Stream<Line> commandLines() {
    String gzip = APACHE_CODEC + "GzipCodec";
    String partitioner = "-Dmapreduce.job.partitioner.class=habits.Count$ByInitial";
    return Stream.of(
        new Line(
            "Count", CODEC + "com.hadoop.compression.lzo.LzopCodec", List.of(), "lzop", ".lzo"),
        new Line("Count", APACHE_CODEC + "BZip2Codec", List.of(), "bzip2", ".bz2"),
        new Line("Count", gzip, List.of(TWO_REDUCERS), "gzip", ".gz"),
        new Line("Count$Partitioned", gzip, List.of(TWO_REDUCERS), "gzip", ".gz"),
        new Line("Count", gzip, List.of(TWO_REDUCERS, partitioner), "gzip", ".gz"));
  }

  @ParameterizedTest
  @MethodSource("commandLines")
  void writesTablesAndFilesThatTheSystemsToolsRead(Line line) {
    input("in", PROSE);
    output("out", COUNTS);
    stock.jar(habit(line.driver(), line.options(), "in", "out")).succeeded();

    for (String output : List.of("out", "files")) {
      jar(habit(line.driver(), COMPRESS, line.codec(), line.options(), "in", output)).succeeded();
    }

    assertSameOutputs();
    Folder files = tablemr.files().folder("files");
    List<String> parts = stock.files().folder("out").names();
    assertThat(files.names())
        .isEqualTo(parts.stream().map(part -> part + line.extension()).toList());
    for (String part : parts) {
      Result text = Command.of(files.path(), line.tool(), "-dc", part + line.extension()).run();
      assertThat(text.succeeded().out()).isEqualTo(stock.files().read("out/" + part));
    }
  }

  @Test
  void readsWhatTheSystemsToolsWrite() {
    output("out", COUNTS);
    Folder packed = tablemr.files().folder("in");
    for (String tool : List.of("lzop", "gzip", "bzip2")) {
      List<String> text = Texts.prose(tool.hashCode(), 20_000);
      stock.files().write("in/" + tool, text);
      packed.write(tool, text);
      Command.of(packed.path(), tool, tool.equals("lzop") ? "-U" : "-f", tool).run().succeeded();
    }
    assertThat(packed.names()).containsExactly("bzip2.bz2", "gzip.gz", "lzop.lzo");
    assertSameAsStock(habit("Count", "in", "out"));
  }
}
