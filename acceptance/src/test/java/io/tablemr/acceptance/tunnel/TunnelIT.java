package io.tablemr.acceptance.tunnel;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Tablemr;
import io.tablemr.teststores.StoreKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text through the command: every store, other programs' compression, and the limits. */
@Execution(ExecutionMode.CONCURRENT)
class TunnelIT {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("io.tablemr.teststores.StoreKind#available")
  void aCsvFileCreatesItsTableAndComesBackTheSame(StoreKind kind) {
    Tablemr tablemr = Tablemr.in(folder).withStore(kind.create(folder).url());
    String csv =
        "zip,note,n,price,sold,paid\n007,\"a,\"\"b\"\"\nc\",1,12.50,2024-03-09,true\n\\N,,,0.25,,false\n";
    tablemr.files().write("in.csv", csv);
    tablemr.files().write("bad.csv", csv + "1,x,three,1,2024-03-09,true\n");
    tablemr
        .script("tunnel upload in.csv t -h true", "tunnel upload bad.csv t -h true -ow true")
        .failed("bad.csv, line 5", "'three'");
    tablemr.run("tunnel", "download", "t", "out.csv", "-h", "true").succeeded();
    assertThat(tablemr.files().read("out.csv")).isEqualTo(csv);
  }

  @Test
  void compressedFilesGoToAndFromTheUsualPrograms() {
    Tablemr tablemr = Tablemr.in(folder);
    String text = "one line\n".repeat(40_000);
    for (String program : List.of("gzip", "bzip2", "lzop")) {
      tablemr.files().write("in/" + program, text);
      Command.of(folder, program, "-f", "in/" + program).run().succeeded();
    }
    tablemr
        .script(
            "create table t(line string)",
            "tunnel upload in/*.* t",
            "tunnel download t gzip.gz",
            "tunnel download t bzip2.bz2",
            "tunnel download t lzop.lzo")
        .succeeded();
    for (String name : List.of("gzip.gz", "bzip2.bz2", "lzop.lzo")) {
      String program = name.substring(0, name.indexOf('.'));
      Command.of(folder, program, "-d", name).run().succeeded();
      assertThat(tablemr.files().read(program)).isEqualTo(text.repeat(3));
    }
  }

  @Test
  void aRowOfTotalsOrAnOddValueIsPointedOut() {
    Tablemr tablemr = Tablemr.in(folder);
    tablemr.files().write("in.csv", "id,n\n1,5\n2,?\n3,6\nTotal,11\n");
    tablemr
        .script(
            "tunnel upload in.csv t -dbr true",
            "create table u(id string, n string)",
            "tunnel upload in.csv u")
        .succeeded()
        .said("Skipped in.csv, line 5: it looks like a row of totals")
        .said("Column n is text only because of '?' on line 3")
        .said("in.csv, line 5 looks like a row of totals, but is read as data");
  }

  @Test
  void hdfsPathsLieUnderTheGivenRoot() {
    Tablemr tablemr = Tablemr.in(folder).withOptions("--hdfs-root", "root");
    tablemr.files().write("root/in/p=a/part-0", "x\n");
    tablemr.files().write("root/in/_SUCCESS", "");
    tablemr
        .script(
            "create table t(line string) partitioned by (p string)",
            "tunnel upload hdfs://127.0.0.1:1/in t",
            "tunnel download t hdfs://127.0.0.1:1/out/")
        .succeeded();
    assertThat(tablemr.files().read("root/out/p=a/part-00000")).isEqualTo("x\n");
  }

  @Test
  void memoryIsBoundedByTheLongestRecord() throws IOException {
    Tablemr tablemr = Tablemr.in(folder).withJavaOptions("-Xmx384m");
    String wide = "x".repeat(20_000_000);
    tablemr.files().write("wide.csv", "1," + wide + "\n");
    tablemr
        .script(
            "create table t(n bigint, s string)",
            "tunnel upload wide.csv t",
            "tunnel download t out.csv")
        .succeeded();
    assertThat(Files.mismatch(folder.resolve("wide.csv"), folder.resolve("out.csv"))).isEqualTo(-1);
    tablemr.files().write("open.csv", "1,a\n2,\"" + wide + wide);
    tablemr.run("tunnel", "upload", "open.csv", "t").refused("open.csv, line 2", "32 MB");
  }
}
