package io.tablemr.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** MaxCompute's options, on text with no quoting. */
class PlainTextTest extends Bench {
  @Test
  void oneColumnTakesWholeLines() throws IOException {
    sql("create table t(line string)");
    write("in.txt", "\ufeff\ufeff a,b \r\n\n\\N\n\"last");
    upload("in.txt", "t");
    assertThat(rows("t")).containsExactly("\ufeff a,b ", "", "\\N", "\"last");
    download("t", "out.txt");
    upload("out.txt", "t", "-ow", "true");
    assertThat(rows("t")).containsExactly("\ufeff a,b ", "", "\\N", "\"last");
  }

  @Test
  void nullDiffersFromEmptyText() throws IOException {
    sql("create table t(s string, n bigint)");
    write("in.txt", "\\N,\n,\\N\n");
    upload("in.txt", "t");
    assertThat(rows("t")).containsExactly("<null>|<null>", "|<null>");
    download("t", "out.txt");
    assertThat(read("out.txt")).isEqualTo("\\N,\n,\n");
  }

  @Test
  void optionsMeanTheSameInBothDirections() throws IOException {
    sql("create table t(s string, d datetime) partitioned by (p string, q string)");
    byte[] bytes = "s||d##\u4e2d||01/02/2024 08:05##NIL||NIL##".getBytes(Charset.forName("GBK"));
    Files.write(folder.resolve("in.txt"), bytes);
    String[] options = {
      "-fd",
      "||",
      "-rd",
      "##",
      "-c",
      "gbk",
      "-h",
      "true",
      "-ni",
      "NIL",
      "-dfp",
      "dd/MM/yyyy HH:mm",
      "-acp",
      "true"
    };
    upload("in.txt", "t/p=v,q=w", options);
    assertThat(rows("t")).containsExactly("\u4e2d|2024-02-01 08:05:00|v|w", "<null>|<null>|v|w");
    download("t/p=v,q=w", "out.txt", options);
    assertThat(folder.resolve("out.txt")).hasBinaryContent(bytes);
  }

  @Test
  void aBadRecordLoadsNothingUnlessItMayBeSkipped() throws IOException {
    sql("create table t(s string, n bigint)");
    sql("insert into t values ('old', 0)");
    write("in.txt", "a,1\nb,two\nc\nd,4\n");
    assertThatThrownBy(() -> upload("in.txt", "t", "-ow", "true"))
        .hasMessageContainingAll("in.txt, line 2", "column n", "'two'", "-dbr");
    assertThatThrownBy(() -> upload("in.txt", "t", "-dbr", "true", "-mbr", "1"))
        .hasMessageContainingAll("line 3", "-mbr");
    assertThat(rows("t")).containsExactly("old|0");
    assertThat(upload("in.txt", "t", "-dbr", "true").get(0).badRecords()).isEqualTo(2);
    assertThat(rows("t")).containsExactly("old|0", "a|1", "d|4");
  }

  @Test
  void aFailedDownloadKeepsTheOldFile() throws IOException {
    sql("create table t(s string, n bigint)");
    sql("insert into t values ('a', 1), ('b,c', 2)");
    write("out/t.txt", "old");
    assertThatThrownBy(() -> download("t", "out/t.txt"))
        .hasMessageContainingAll("row 2", "'b,c'", "-fd");
    assertThatThrownBy(() -> download("t", "out/t.txt", "-c", "ISO-2022-CN"))
        .hasMessageContaining("can only be read");
    assertThat(read("out/t.txt")).isEqualTo("old");
    assertThat(folder.resolve("out").toFile().list()).containsExactly("t.txt");
  }

  @Test
  void aSeparatorInsideANumberIsRefused() throws IOException {
    sql("create table t(m decimal(3,1), n bigint)");
    sql("insert into t values (1.5, -2)");
    assertThatThrownBy(() -> download("t", "out", "-dp", ",")).hasMessageContaining("'1,5'");
    assertThatThrownBy(() -> download("t", "out", "-fd", "-")).hasMessageContaining("'-2'");
  }

  @Test
  void foldersAndPartitionsMirrorEachOther() throws IOException {
    sql("create table t(line string) partitioned by (p string)");
    write("in/p=a%2Fb/part-1", "second\n");
    write("in/p=a%2Fb/part-0", "first\n");
    write("in/p=c/part-0", "third\n");
    write("in/_SUCCESS", "marker");
    write("in/p=c/.hidden", "hidden");
    upload("in", "t");
    assertThat(rows("t")).containsExactly("first|a/b", "second|a/b", "third|c");
    download("t", "out/");
    assertThat(read("out/p=a%2Fb/part-00000")).isEqualTo("first\nsecond\n");
    assertThatThrownBy(() -> download("t", "out/")).hasMessageContaining("-ow true");
    upload("in/p=a*/part-[1]", "t", "-ow", "true");
    assertThat(rows("t")).containsExactlyInAnyOrder("second|a/b", "third|c");
  }

  @Test
  void aNullPartitionHasHivesFolder() throws IOException {
    sql("create table t(line string) partitioned by (p string)");
    write("in/p=__HIVE_DEFAULT_PARTITION__/part-0", "a\n");
    write("in/p=%5F_HIVE_DEFAULT_PARTITION__/part-0", "b\n");
    upload("in", "t");
    download("t", "out/");
    upload("out", "t", "-ow", "true");
    assertThat(rows("t")).containsExactlyInAnyOrder("a|<null>", "b|__HIVE_DEFAULT_PARTITION__");
  }

  @Test
  void hadoopReadsAFolderThatReplacedItsOwnOutput() throws IOException {
    sql("create table t as select 'new' as line");
    FileSystem local = FileSystem.getLocal(new Configuration(true));
    Path part = new Path(folder.resolve("out/part-00000").toUri());
    try (OutputStream old = local.create(part)) {
      old.write("old\n".getBytes(UTF_8));
    }
    download("t", "out/", "-ow", "true");
    try (InputStream in = local.open(part)) {
      assertThat(in).hasContent("new");
    }
  }

  @Test
  void oneBadFileStopsAllOfAFolder() throws IOException {
    sql("create table t(n bigint)");
    write("in/a", "1\n");
    write("in/b", "x2\n");
    assertThatThrownBy(() -> upload("in", "t")).hasMessageContaining("in/b, line 1");
    assertThat(rows("t")).isEmpty();
  }

  @Test
  void aShortFirstRecordDoesNotShiftTheColumns() throws IOException {
    sql("create table t(id bigint default 0, a string, b string)");
    write("in.txt", "1,cut\n2,x,y\n3,x,y\n");
    upload("in.txt", "t", "-dbr", "true");
    assertThat(rows("t")).containsExactly("2|x|y", "3|x|y");
  }

  @Test
  void aValueThatIsAColumnsNameMakesNoHeader() throws IOException {
    sql("create table t(word string, n bigint)");
    write("in.txt", "term,hits\nfig,1\nword,\nplum,\n");
    upload("in.txt", "t", "-h", "true");
    assertThat(rows("t")).containsExactly("fig|1", "word|<null>", "plum|<null>");
  }
}
