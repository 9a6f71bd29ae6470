package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which path means which table. */
class PathsIT extends JobFixture {
  @BeforeEach
  void makeTables() {
    tables.create("fruit", LINES, FRUIT);
    tables.create("roots", LINES, List.of("yam"));
    tables.create("totals", COUNTS, List.of());
    mapTable("out", "totals");
  }

  private void mapFuzzy(String key, String table) {
    map(key, "'matchMode': 'fuzzy', 'tableInfos': [{'tblName': '" + table + "'}]");
  }

  @Test
  void keyWithASchemeMatchesOnlyThere() {
    mapTable("file:/tablemr-test/in", "fruit");
    mapTable(CLUSTER + "/tablemr-test/in", "roots");
    Result result =
        steps("cat /tablemr-test/in/part-*", "cat " + CLUSTER + "/tablemr-test/in/part-*");
    assertThat(result.succeeded().lines()).containsExactly("pear fig", "pear", "yam");
  }

  @Test
  void keyWithNoSchemeMatchesOnAnyFileSystem() {
    mapTable("/data/in", "roots");
    Result result = steps("cat file:///data/in/part-*", "cat " + CLUSTER + "/data//in/./part-*");
    assertThat(result.succeeded().lines()).containsExactly("yam", "yam");
  }

  @Test
  void windowsPaths() {
    mapTable("H:\\data\\in.txt", "fruit");
    mapTable("H:\\data\\result", "totals");
    steps("clear H:\\data\\result", "count H:\\data\\in.txt H:\\data\\result").succeeded();
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void fuzzyKeyMatchesTheWholePathAndFillsTheTableName() {
    mapFuzzy("/data/([a-z]+)", "$1");
    Result result =
        steps("exists /more/data/fruit", "exists /data/fruit2", "count /data/fruit out");
    assertThat(result.succeeded().lines()).containsExactly("false", "false");
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void exactKeyWinsOverAFuzzyOne() {
    mapFuzzy("/data/[a-z]+", "roots");
    mapTable("/data/in", "fruit");
    steps("count /data/in out").succeeded();
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void twoFuzzyMatchesAreAnError() {
    mapFuzzy("/data/i[a-z]", "roots");
    mapFuzzy("/data/[a-z]n", "fruit");
    steps("count /data/in out").exited(2).refused("/data/i[a-z]", "/data/[a-z]n");
  }

  @Test
  void tablePathsNeedNoMappingFileAndMakeTheirOutput() {
    tablemr.run("jar", habit("Count", "table:/FRUIT", "table:/made")).succeeded();
    assertThat(tables.rows("made")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void severalTablesOnOneInputAreReadInTurn() {
    map("in", "'tableInfos': [{'tblName': 'roots'}, {'tblName': 'fruit'}]");
    Result result = steps("cat in/part-*", "count in out");
    assertThat(result.succeeded().lines()).containsExactly("yam", "pear fig", "pear");
    assertThat(tables.rows("totals")).containsExactly("fig\t1", "pear\t2", "yam\t1");
  }

  @Test
  void viewAsInput() {
    tables.execute("create view loud as select upper(line) as line from fruit");
    steps("count table:/loud out").succeeded();
    assertThat(tables.rows("totals")).containsExactly("FIG\t1", "PEAR\t2");
  }

  @Test
  void jobsMixTablesAndFiles() {
    tablemr.files().write("more/words.txt", "fig yam\n");
    steps("count table:/fruit,more out", "count table:/fruit folder").succeeded();
    assertThat(tables.rows("totals")).containsExactly("fig\t2", "pear\t2", "yam\t1");
    assertThat(tablemr.files().folder("folder").lines("part-")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void realFileOfTheSameNameIsNeverTouched() {
    tablemr.files().write("in/part-r-00000", "decoy\n");
    tablemr.files().write("out/part-r-00000", "precious\n");
    mapTable("in", "fruit");
    steps("delete out", "count in out").succeeded();
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
    assertThat(tablemr.files().folder("out").lines("")).containsExactly("precious");
  }

  @Test
  void hdfsRootStandsInForTheCluster() {
    tablemr.files().write("root/user/words/a.txt", "yam\n");
    tablemr = tablemr.withOptions("--hdfs-root", "root");
    steps("count " + CLUSTER + "/user/words out", "count table:/fruit " + CLUSTER + "/user/result")
        .succeeded();
    assertThat(tables.rows("totals")).containsExactly("yam\t1");
    assertThat(tablemr.files().folder("root/user/result").lines("part-")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void unmappedHdfsPathGoesToTheCluster() {
    steps("count " + CLUSTER + "/user/words out").refused("does not answer", "--hdfs-root");
  }
}
