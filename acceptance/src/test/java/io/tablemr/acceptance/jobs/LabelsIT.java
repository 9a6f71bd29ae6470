package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs with several outputs. */
class LabelsIT extends JobFixture {
  private static final String ROUTES = "target varchar, k varchar, v varchar";
  private static final String DEFAULT = "{'tblName': 'good', 'label': '__default__'}";
  private static final String ERRORS = "{'tblName': 'bad', 'label': 'errors'}";
  private static final String BY_DAY =
      "{'tblName': 'daily', 'label': 'day-(\\\\d+)/.*', 'partSpec': {'dt': '$1'}}";

  @BeforeEach
  void makeTables() {
    tables.create("good", PAIRS, List.of());
    tables.create("bad", PAIRS, List.of());
    tables.create("daily", PAIRS + ", dt varchar", List.of());
  }

  private void mapOutput(String mode, String... items) {
    map("out", "'writeMode': '" + mode + "', 'tableInfos': [" + String.join(",", items) + "]");
  }

  private List<String> day(String dt) {
    return tables.query("select k, v from daily where dt = '" + dt + "' order by _rowid_");
  }

  @Test
  void namedOutputsAndBasePathsGoToTheirTables() {
    input(
        "in",
        ROUTES,
        List.of("-\ta\t1", "errors\tb\t2", "day-1/x\tc\t3", "day-2/x\td\t4", "day-1/x\te\t5"));
    mapOutput("overwrite", DEFAULT, ERRORS, BY_DAY);
    assertSameAsStock(habit("Router", "in", "out"));
    assertThat(tables.rows("good")).isEqualTo(stockLines("out", "part-"));
    assertThat(tables.rows("bad")).isEqualTo(stockLines("out", "errors-"));
    assertThat(day("1")).isEqualTo(stockLines("out/day-1", "x-"));
    assertThat(day("2")).isEqualTo(stockLines("out/day-2", "x-"));
  }

  @Test
  void lazyOutputNeedsNoDefaultTable() {
    input("in", ROUTES, List.of("errors\tb\t2"));
    mapOutput("overwrite", ERRORS);
    assertSameAsStock(habit("Router", "in", "out", "lazily"));
    assertThat(tables.rows("bad")).isEqualTo(stockLines("out", "errors-"));
  }

  @Test
  void basePathsThatAreColumnValueFoldersArePartitions() {
    input("in", ROUTES, List.of("dt=1/part\ta\t1", "dt=2/part\tb\t2"));
    mapTable("out", "daily");
    jar(habit("Router", "in", "out", "lazily")).succeeded();
    assertThat(tables.rows("daily")).containsExactlyInAnyOrder("a\t1\t1", "b\t2\t2");
  }

  @Test
  void recordWithNoTableFailsTheJob() {
    input("in", ROUTES, List.of("-\ta\t1", "stray\tb\t2"));
    mapOutput("overwrite", DEFAULT, ERRORS);
    jar(habit("Router", "in", "out")).refused("stray", "label");
    assertThat(tables.rows("good")).isEmpty();
  }

  @Test
  void overwriteEmptiesWhatIsNamedOutrightAndSparesWhatDataDidNotName() {
    tables.execute(
        "insert into bad values ('old', '0')",
        "insert into daily values ('old', '0', '1'), ('old', '0', '2')");
    input("in", ROUTES, List.of("-\ta\t1", "day-1/x\tc\t3"));
    mapOutput("overwrite", DEFAULT, ERRORS, BY_DAY);
    jar(habit("Router", "in", "out")).succeeded();
    assertThat(tables.rows("bad")).isEmpty();
    assertThat(day("1")).containsExactly("c\t3");
    assertThat(day("2")).containsExactly("old\t0");
  }

  @Test
  void allTablesChangeOrNoneDoes() {
    tables.execute("insert into good values ('old', '0')", "alter table bad add check (k <> 'b')");
    input("in", ROUTES, List.of("-\ta\t1", "errors\tb\t2"));
    mapOutput("overwrite", DEFAULT, ERRORS);
    jar(habit("Router", "in", "out")).refused();
    assertThat(tables.rows("good")).containsExactly("old\t0");
  }

  @Test
  void oldApiNamedOutputs() {
    input("in", PAIRS, List.of("a\t1", "errors\t2", "b\t3"));
    mapOutput("append", DEFAULT, ERRORS);
    assertSameAsStock(habit("OldApi", "divert", "in", "out"));
    assertThat(tables.rows("good")).isEqualTo(stockLines("out", "part-"));
    assertThat(tables.rows("bad")).isEqualTo(stockLines("out", "errors-"));
  }

  @Test
  void multipleTextOutputFormat() {
    input("in", ROUTES, List.of("day-1\ta\t1", "day-2\tb\t2", "day-1\tc\t3"));
    mapOutput("append", BY_DAY);
    assertSameAsStock(habit("OldApi", "by-key", "in", "out"));
    assertThat(day("1")).isEqualTo(stockLines("out/day-1", "part-"));
    assertThat(day("2")).isEqualTo(stockLines("out/day-2", "part-"));
  }

  @Test
  void mappedPathsBelowAnUnmappedOutputChangeTogether() {
    input("routed", List.of("a/part\tfig\t1", "b/part\tpear\tmany"));
    tables.create("tree_a", COUNTS, List.of());
    tables.create("tree_b", COUNTS, List.of());
    map("tree/([a-z_]+)", "'matchMode': 'fuzzy', 'tableInfos': [{'tblName': 'tree_$1'}]");
    jar(habit("Router", "routed", "tree", "lazy")).failed("many");
    assertThat(tables.rows("tree_a")).isEmpty();
    tables.execute("alter table tree_b alter column n varchar");
    jar(habit("Steps", "delete tree")).succeeded();
    jar(habit("Router", "routed", "tree", "lazy")).succeeded();
    assertThat(tables.rows("tree_a")).containsExactly("fig\t1");
    assertThat(tables.rows("tree_b")).containsExactly("pear\tmany");
  }
}
