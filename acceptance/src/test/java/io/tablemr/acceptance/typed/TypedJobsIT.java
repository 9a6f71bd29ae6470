package io.tablemr.acceptance.typed;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.StockHadoop;
import io.tablemr.acceptance.Tablemr;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Jobs that read and write SequenceFiles, Avro and ORC get typed columns. */
@Execution(ExecutionMode.CONCURRENT)
class TypedJobsIT {
  private static final String MAPPED = "jar -DODPS_HADOOPMR_TABLE_RES_CONF=tables.json ";

  @TempDir Path folder;
  private Tablemr tablemr;
  private Path jar;

  @BeforeEach
  void start() {
    tablemr = Tablemr.in(folder);
    jar = Jars.job("hadoop3/typed");
  }

  @Test
  void writablesPassThroughTablesAsThroughSequenceFiles() {
    tablemr.files().write("calls.txt", "139 100\n150 7\n139 5000000000\n");
    StockHadoop stock = StockHadoop.in(folder);
    stock.jar(jar, "typed.Traffic", "calls.txt", "flows", "maps", "means").succeeded();
    tablemr
        .script(
            "create table calls (line string)",
            "create table flows (calls int, phone string, up_bytes bigint)",
            "create table packed (phone string, flow binary)",
            "fs -put calls.txt table:/calls",
            "jar " + jar + " typed.Traffic table:/calls table:/flows table:/maps table:/means",
            "jar " + jar + " typed.Traffic table:/calls table:/packed table:/maps2 table:/means2")
        .succeeded();
    assertThat(tablemr.sql("select * from flows order by phone; select * from maps order by 1"))
        .containsExactly(
            "2\t139\t5000000100",
            "1\t150\t7",
            "139\t{\"bytes\":5000000100,\"calls\":2}",
            "150\t{\"bytes\":7,\"calls\":1}");
    List<String> means = stock.files().folder("means").lines("part-");
    assertThat(tablemr.sql("select * from means")).hasSize(2).isEqualTo(means);
    assertThat(tablemr.sql("select * from means2")).isEqualTo(means);
  }

  @Test
  void avroMultipleOutputsFillATableEach() {
    tablemr
        .files()
        .write(
            "tables.json",
            """
            {"/out": {"tableInfos": [
              {"tblName": "shops"},
              {"tblName": "totals", "label": "totals"},
              {"tblName": "names", "label": "names"}]}}""");
    tablemr
        .script(
            "create table sales (shop string, amount int)",
            "create table totals (shop string, total bigint)",
            "insert into sales values ('b', 5), ('a', 2), ('b', 1)",
            MAPPED + jar + " typed.SplitSales table:/sales /out",
            "jar " + jar + " typed.SplitSales$Sizes table:/shops table:/sizes")
        .succeeded();
    assertThat(
            tablemr.sql(
                "select shop, amounts from shops; select * from totals; select * from names"))
        .containsExactly("a\t[2]", "b\t[1,5]", "a\t2", "b\t6", "a", "b");
    assertThat(tablemr.sql("select * from sizes")).containsExactly("a\t1", "b\t2");
  }

  @Test
  void aFieldWithNoColumnStopsTheJobAndLosesNothing() {
    tablemr.sql(
        "create table sales (shop string, amount int); insert into sales values ('a', 1);"
            + " create table shops (shop string, amonts string)");
    tablemr
        .run("jar", jar, "typed.SplitSales", "table:/sales", "table:/shops")
        .refused("field amounts", "Did you mean amonts?");
    assertThat(tablemr.sql("select count(*) from shops")).containsExactly("0");
  }

  @Test
  void avrosOldApiReadsAndWritesPairs() {
    tablemr
        .files()
        .write(
            "tables.json",
            """
            {"/lengths": {"tableInfos": [{"tblName": "lengths"}, {"tblName": "rare", "label": "rare"}]}}""");
    tablemr
        .script(
            "create table lines (line string)",
            "create table words (word string, n bigint)",
            "insert into lines values ('to be or not'), ('to be')",
            MAPPED
                + Jars.job("hadoop1/avro")
                + " oldavro.WordLengths table:/lines table:/words /lengths")
        .succeeded();
    assertThat(tablemr.sql("select * from words; select * from lengths; select * from rare"))
        .containsExactly("be\t2", "not\t1", "or\t1", "to\t2", "2\t5", "3\t1", "not", "or");
  }

  @Test
  void orcJobsGiveWhatStockHadoopGivesOnTheTablesFile() {
    tablemr
        .script(
            "create table sales (sold date, shop string, price decimal(9,2))",
            "insert into sales values ('2024-03-09', 'a', 1.10), ('2024-01-02', 'a', 2.40),"
                + " ('1999-12-31', 'b', -7)",
            "fs -get table:/sales/part-r-00000.orc sales.orc",
            "jar " + jar + " typed.OrcTotals table:/sales table:/totals table:/copy")
        .succeeded();
    StockHadoop.in(folder).jar(jar, "typed.OrcTotals", "sales.orc", "totals", "copy").succeeded();
    tablemr.run("fs", "-put", "copy/part-00000", "table:/from_stock").succeeded();
    assertThat(tablemr.sql("select * from copy"))
        .containsExactly("a\t3.50\t[\"2024-01-02\",\"2024-03-09\"]", "b\t-7.00\t[\"1999-12-31\"]")
        .isEqualTo(tablemr.sql("select * from from_stock"));
  }

  @Test
  void driversOpenATableWithEachFormatsOwnReader() {
    tablemr.sql("create table t (\"w\" string, \"n\" int); insert into t values ('a', 1)");
    String part = "table:/t/part-r-00000";
    List<String> words =
        List.of("sequence", part, "orc", part, "avro", part, "avro-stream", part + ".avro");
    assertThat(tablemr.run("jar", jar, "typed.Peek", words).succeeded().lines())
        .containsExactly(
            "a IntWritable 1", "{a, 1}", "{\"w\": \"a\", \"n\": 1}", "{\"w\": \"a\", \"n\": 1}");
  }

  @Test
  void customFormatsReadAndWriteTypedTablesAsFiles() {
    tablemr
        .script(
            "create table pairs (w string, n int)",
            "create table twice (w string, n bigint)",
            "insert into pairs values ('b', 2), ('a', 1)",
            "jar " + jar + " typed.OwnFormats table:/pairs table:/avro_copy table:/twice")
        .succeeded();
    assertThat(tablemr.sql("select key, value + 10 from avro_copy; select * from twice"))
        .containsExactly("a\t11", "b\t12", "a\t2", "b\t4");
    assertThat(
            tablemr.run("jar", jar, "typed.Peek", "sequence", "table:/twice/part-r-00000").lines())
        .containsExactly("a IntWritable 2", "b IntWritable 4");
  }

  @Test
  void aTextJobLoadsNoAvroOrOrcClass() {
    tablemr.sql("create table lines (line string); insert into lines values ('a b a')");
    tablemr
        .withJavaOptions("-Xlog:class+load:file=classes.log")
        .run("jar", Jars.examples("2.7.2"), "wordcount", "table:/lines", "table:/counts")
        .succeeded();
    List<String> loaded =
        tablemr.files().read("classes.log").lines().map(line -> line.split(" ", -1)[1]).toList();
    assertThat(loaded).contains("io.tablemr.resolvers.text.TextEncoder");
    assertThat(loaded)
        .filteredOn(name -> name.matches("org.apache.(avro|orc).*|com.fasterxml.*ObjectMapper"))
        .isEmpty();
  }
}
