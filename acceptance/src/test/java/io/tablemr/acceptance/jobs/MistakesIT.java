package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each mistake gets a short message with the fix, and changes no table. */
class MistakesIT extends JobFixture {
  private static final List<String> OLD_ROWS = List.of("old\t1");

  @BeforeEach
  void makeTables() {
    input("in", FRUIT);
    tables.create("totals", COUNTS, OLD_ROWS);
    map("out", "'writeMode': 'overwrite', 'tableInfos': [{'tblName': 'totals'}]");
  }

  private void assertRefused(Result result, String... texts) {
    result.refused(texts);
    assertThat(tables.rows("totals")).isEqualTo(OLD_ROWS);
    assertThat(tables.rows("t_in")).isEqualTo(FRUIT);
  }

  private Result count() {
    return jar(habit("Count", "in", "out"));
  }

  @Test
  void malformedJson() {
    map("in", "'tableInfos': [{'tblName' 't_in'}]");
    assertRefused(count().exited(2), "tables.json", "line 2");
  }

  @Test
  void misspeltProperty() {
    map(
        "in",
        "'resolver': {'properties': {'text.resolver.seprator': ','}}, 'tableInfos': [{'tblName': 't_in'}]");
    assertRefused(count().exited(2), "text.resolver.seprator", "text.resolver.separator");
  }

  @Test
  void misspeltField() {
    map("in", "'tableInfos': [{'tabName': 't_in'}]");
    assertRefused(count().exited(2), "tabName", "tblName");
  }

  @Test
  void missingTable() {
    mapTable("in", "t_inn");
    Result result = count();
    assertRefused(result, "t_inn");
    assertThat(result.err()).containsPattern("(?i)\\bt_in\\b");
  }

  @Test
  void missingMappingFile() {
    Result result =
        tablemr.run("jar", "-DODPS_HADOOPMR_TABLE_RES_CONF=absent.json", habit("Count"));
    assertRefused(result.exited(2), "absent.json");
  }

  @Test
  void missingJar() {
    assertRefused(jar("absent.jar", "habits.Count", "in", "out").exited(2), "absent.jar");
  }

  @Test
  void missingClass() {
    assertRefused(jar(habit("Cuont", "in", "out")).exited(2), "habits.Cuont", "habits.Count");
  }

  @Test
  void inputThatIsNeitherMappedNorAFile() {
    // The output would be refused too, but the input is the mistake.
    mapTable("out", "totals");
    assertRefused(jar(habit("Count", "nowhere", "out")), "nowhere", "mapping");
  }

  @Test
  void valueThatDoesNotFitItsColumn() {
    tables.execute("alter table totals alter column word varchar(3)");
    Result result = count();
    assertRefused(result, "pear");
    assertThat(result.err()).containsIgnoringCase("totals").containsIgnoringCase("word");
  }

  @Test
  void recordWithTooFewFields() {
    tables.create("wide", "word varchar, n bigint, extra bigint", List.of());
    mapTable("out", "wide");
    assertThat(count().refused("fig").err()).containsIgnoringCase("wide");
    assertThat(tables.rows("wide")).isEmpty();
  }

  @Test
  void taskThatThrowsShowsItsOwnExceptionAndRow() {
    tables.create("meals", LINES, List.of("a\t1", "b\t2", "poison"));
    mapTable("in", "meals");
    Result result = steps("copy in out").exited(1);
    result.said("IllegalStateException", "cannot digest this line", "Mappers$Fragile.map", "row 3");
    assertThat(tables.rows("totals")).isEqualTo(OLD_ROWS);
  }

  @Test
  void castToDistributedFileSystem() {
    steps("cast " + CLUSTER + "/in").failed("DistributedFileSystem", "plain FileSystem");
  }
}
