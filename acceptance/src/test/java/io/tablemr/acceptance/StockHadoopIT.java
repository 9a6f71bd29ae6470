package io.tablemr.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The oracle is only worth having if it runs, and runs on Apache's code alone. */
class StockHadoopIT {
  @Test
  void runsAJobOnFilesWithNoJarOfOurs(@TempDir Path folder) {
    StockHadoop stock = StockHadoop.in(folder);
    stock.files().write("in/words.txt", "b a\nb\n");

    stock.jar(Jars.examples("2.7.2"), "wordcount", "in", "out").succeeded();

    assertThat(stock.files().folder("out").lines("part-")).containsExactly("a\t1", "b\t2");
    assertThat(StockHadoop.classPath()).contains("hadoop-common").doesNotContain("tablemr-");
  }
}
