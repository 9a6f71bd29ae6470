package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a MaxCompute user types first, with a mapping file in the vendor's full spelling. */
class WalkThroughIT extends JobFixture {
  private static final String RESOLVERS = "com.aliyun.odps.mapred.hadoop2openmr.resolver.";
  private static final List<String> EXPECTED = List.of("hello\t2", "mapreduce\t1", "maxcompute\t1");

  @Test
  void countsWordsRerunsAndRefusesSwappedPaths() {
    String text =
        "'text.resolver.columns.combine.enable': 'true', 'text.resolver.seperator': '\\t'";
    String binary =
        "'binary.resolver.input.key.class': 'org.apache.hadoop.io.Text',"
            + " 'binary.resolver.input.value.class': 'org.apache.hadoop.io.LongWritable'";
    String mapping =
        "{'file:/foo': %s, 'file:/bar': %s}"
            .formatted(
                entry("TextFileResolver", text, "wc_in", "exact"),
                entry("BinaryFileResolver", binary, "wc_out", "fuzzy"));
    tablemr.files().write("wordcount-table-res.conf", mapping.replace('\'', '"'));
    tablemr.files().write("data.txt", "hello maxcompute\nhello mapreduce\n");
    Jars.pack(tablemr.files().resolve("wordcount_test.jar"), null, List.of(Jars.examples("2.7.2")));
    String job =
        "jar -DODPS_HADOOPMR_TABLE_RES_CONF=./wordcount-table-res.conf"
            + " -classpath hadoop2openmr-1.0.jar,wordcount_test.jar"
            + " org.apache.hadoop.examples.WordCount ";

    Result first =
        tablemr.script(
            "create table if not exists wc_in(line string)",
            "create table if not exists wc_out(key string, cnt bigint)",
            "tunnel upload data.txt wc_in",
            job + "/foo /bar",
            "select * from wc_out");
    assertThat(first.succeeded().out()).containsSubsequence("hello", "mapreduce", "maxcompute");
    assertThat(tablemr.sql("select * from wc_out")).isEqualTo(EXPECTED);

    tablemr.script(job + "/foo /bar").succeeded().said("wc_in", "wc_out");
    tablemr.script(job + "/bar /foo").refused("wc_in", "writeMode");

    assertThat(tables.rows("wc_out")).isEqualTo(EXPECTED);
    assertThat(tables.rows("wc_in")).containsExactly("hello maxcompute", "hello mapreduce");
  }

  private static String entry(String resolver, String properties, String table, String matchMode) {
    return """
        {'resolver': {'resolver': '%s', 'properties': {%s}},
         'tableInfos': [{'tblName': '%s', 'partSpec': {}, 'label': '__default__'}],
         'matchMode': '%s'}"""
        .formatted(RESOLVERS + resolver, properties, table, matchMode);
  }
}
