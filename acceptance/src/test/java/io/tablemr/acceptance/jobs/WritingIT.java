package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a job may replace rows, and what a driver's delete does. */
class WritingIT extends JobFixture {
  private static final String OLD = "old\t1";

  @BeforeEach
  void makeTables() {
    input("in", FRUIT);
    tables.create("totals", COUNTS, List.of(OLD));
    mapTable("out", "totals");
  }

  private void writeMode(String mode) {
    map("out", "'writeMode': '" + mode + "', 'tableInfos': [{'tblName': 'totals'}]");
  }

  private void letAJobWriteTheTable() {
    tables.execute("delete from totals");
    steps("count in out").succeeded();
  }

  @Test
  void tableWithRowsIsRefusedBeforeTheJobStarts() {
    tables.execute("insert into t_in values ('poison')");
    assertThat(steps("copy in out").refused("writeMode").err()).doesNotContain("digest");
    assertThat(tables.rows("totals")).containsExactly(OLD);
  }

  @Test
  void overwriteKeepsIndexesConstraintsAndViews() {
    tables.execute(
        "create unique index by_word on totals (word)",
        "alter table totals add constraint positive check (n > 0)",
        "create view total as select sum(n) as n from totals");
    writeMode("overwrite");
    steps("count in out").succeeded();
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
    assertThat(tables.query("select * from total")).containsExactly("3");
    assertThat(String.join("\n", tables.query("script nodata"))).contains("BY_WORD", "POSITIVE");
  }

  @Test
  void overwriteWithNoRowsEmptiesTheTableWhichThenExists() {
    tables.execute("update t_in set line = ''");
    writeMode("overwrite");
    steps("count in out").succeeded();
    assertThat(tables.rows("totals")).isEmpty();
    assertThat(steps("exists out").succeeded().lines()).containsExactly("true");
  }

  @Test
  void emptyTableThatNoJobWroteDoesNotExist() {
    tables.execute("delete from totals");
    assertThat(steps("exists out").succeeded().lines()).containsExactly("false");
  }

  @Test
  void overwriteThatWouldCascadeIsRefused() {
    tables.execute(
        "alter table totals add unique (word)",
        "create table notes (word varchar references totals (word) on delete cascade)",
        "insert into notes values ('old')");
    writeMode("overwrite");
    assertThat(steps("count in out").refused().err()).containsIgnoringCase("notes");
    assertThat(tables.rows("notes")).containsExactly("old");
  }

  @Test
  void jobMayOverwriteItsOwnInput() {
    writeMode("overwrite");
    steps("count out out").succeeded();
    assertThat(tables.rows("totals")).containsExactly("1\t1", "old\t1");
  }

  @Test
  void appendOutranksADelete() {
    writeMode("append");
    steps("delete out", "count in out").succeeded();
    assertThat(tables.rows("totals")).containsExactly(OLD, "fig\t1", "pear\t2");
  }

  @ParameterizedTest
  @CsvSource({"true, 2", "false, 3"})
  void vendorsOverwriteSetting(boolean overwrite, int rows) {
    jar(habit("Count", "-Dodps.mapred.output.overwrite=" + overwrite, "in", "out")).succeeded();
    assertThat(tables.rows("totals")).hasSize(rows).containsAll(FRUIT_COUNTS);
  }

  @Test
  void rerunReplacesItsOwnRowsAndEachPublishIsRecorded() {
    letAJobWriteTheTable();
    tables.execute("insert into t_in values ('fig')");
    steps("count in out").succeeded();
    assertThat(tables.rows("totals")).containsExactly("fig\t2", "pear\t2");
    assertThat(tables.query("select * from tablemr_runs"))
        .hasSize(2)
        .allMatch(run -> run.contains("habits.Steps"));
  }

  @Test
  void otherArgumentsAreNoRerun() {
    letAJobWriteTheTable();
    steps("count table:/t_in out").refused("writeMode");
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void rerunIsRefusedOnceSomeoneHasAddedRows() {
    letAJobWriteTheTable();
    tables.execute("insert into totals values ('by hand', 1)");
    steps("count in out").refused("writeMode");
    assertThat(tables.rows("totals")).hasSize(3);
  }

  @Test
  void deleteLosesNothingIfTheJobFails() {
    tables.execute(
        "update t_in set line = 'a' || char(9) || '1'", "insert into t_in values ('poison')");
    assertThat(steps("delete out", "exists out", "copy in out").exited(1).lines())
        .containsExactly("false");
    assertThat(tables.rows("totals")).containsExactly(OLD);
  }

  @Test
  void deleteAloneRemovesRowsThatAJobWroteIfTheDriverSucceeds() {
    letAJobWriteTheTable();
    steps("delete out", "exit 3").exited(3);
    assertThat(tables.rows("totals")).isEqualTo(FRUIT_COUNTS);

    steps("delete out", "exit 0").succeeded();
    assertThat(tables.rows("totals")).isEmpty();
    assertThat(steps("exists out").succeeded().lines()).containsExactly("false");
  }

  @Test
  void deleteAloneRemovesAnyRowsUnderOverwrite() {
    writeMode("overwrite");
    steps("delete out").succeeded();
    assertThat(tables.rows("totals")).isEmpty();
  }

  @Test
  void deleteAloneOfOtherRowsIsAnError() {
    steps("delete out").refused("writeMode");
    assertThat(tables.rows("totals")).containsExactly(OLD);
  }

  @Test
  void retriedTaskWritesEachRowOnce() {
    List<String> five = List.of("a", "b", "c", "d", "e");
    input("five", five);
    output("copy", LINES);
    jar(habit("Plain", mapper("Flaky"), MAP_ONLY, "five", "copy")).succeeded();
    assertThat(tables.rows("t_copy")).isEqualTo(five);
  }
}
