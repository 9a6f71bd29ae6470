package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What real mappers, reducers and formats do. */
class TaskHabitsIT extends JobFixture {
  private static final String INPUT_FORMATS = "org.apache.hadoop.mapreduce.lib.input.";

  @Test
  void nullKeysAndValuesAddNoSeparator() {
    input("in", PROSE);
    output("out", LINES);
    assertSameAsStock(habit("Plain", mapper("Nulls"), MAP_ONLY, "in", "out"));
  }

  @Test
  void nullValueAddsNoColumn() {
    String columns = "id bigint, price numeric(8,2), note varchar, seen date";
    input("in", columns, List.of("1\t12.50\t\\N\t2024-03-09", "2\t0.00\t\t2024-12-31"));
    output("out", columns);
    assertSameAsStock(habit("Plain", mapper("Copy"), MAP_ONLY, "in", "out"));
  }

  @Test
  void writesFromCleanup() {
    input("in", PROSE);
    output("out", PAIRS);
    assertSameAsStock(habit("Plain", mapper("Tally"), MAP_ONLY, "in", "out"));
  }

  @Test
  void ownClassSplitsIntoColumnsByToString() {
    input("in", PROSE);
    output("out", "line varchar, bytes int, parity varchar");
    assertSameAsStock(habit("Plain", mapper("Describes"), MAP_ONLY, "in", "out"));
  }

  @Test
  void ownClassWithNoToStringIsAnError() {
    input("in", PROSE);
    output("out", PAIRS);
    jar(habit("Plain", mapper("Mumbles"), MAP_ONLY, "in", "out")).refused("Measure", "toString");
    assertThat(tables.rows("t_out")).isEmpty();
  }

  @Test
  void ownKeyPartitionerAndComparators() {
    input("in", Texts.prose(6, 2000));
    output("out", PAIRS);
    assertSameAsStock(habit("SecondarySort", "in", "out"));
  }

  @Test
  void manyReducersWriteInPartOrder() {
    input("in", PROSE);
    output("out", COUNTS);
    assertSameAsStock(habit("Count", "-Dmapred.reduce.tasks=13", "in", "out"));
  }

  @Test
  void chainMapperAndChainReducer() {
    input("in", PROSE);
    output("out", "n bigint, word varchar");
    assertSameAsStock(habit("Chained", "in", "out"));
  }

  @Test
  void keyValueFormatSplitsOnTheFirstSeparator() {
    input("in", List.of("b=1=2", "a\tx=3", "no separator", "=empty key"));
    output("out", LINES);
    String separator = "-Dkey.value.separator.in.input.line==";
    assertSameAsStock(
        habit(
            "Plain",
            inputFormat(INPUT_FORMATS + "KeyValueTextInputFormat"),
            separator,
            TEXT_KEYS,
            "in",
            "out"));
  }

  @Test
  void nLineFormatGivesNRowsToEachMapper() {
    input("in", PAIRS, Texts.pairs(7, 23));
    output("out", LINES);
    String format = inputFormat(INPUT_FORMATS + "NLineInputFormat");
    String five = "-Dmapreduce.input.lineinputformat.linespermap=5";
    assertSameAsStock(habit("Plain", format, five, mapper("Tally"), TEXT_KEYS, "in", "out"));
    assertThat(tables.rows("t_out")).hasSize(5);
  }

  @Test
  void combiningFormatReadsSeveralTablesInOneTask() {
    input("a", FRUIT);
    input("b", List.of("a much longer first line", "yam"));
    output("out", "place bigint, line varchar");
    List<Object> job =
        habit(
            "Plain",
            inputFormat(INPUT_FORMATS + "CombineTextInputFormat"),
            mapper("CountTasks"),
            "a,b",
            "out");
    assertThat(jar(job).succeeded().out()).isEqualTo(stock.jar(job).succeeded().out());
    assertThat(tables.rows("t_out"))
        .containsExactlyInAnyOrderElementsOf(stockLines("out", "part-"));
  }

  @Test
  void multipleInputs() {
    input("lines", PROSE);
    input("pairs", PAIRS, List.of("pear\tgreen", "fig\tpurple"));
    output("out", PAIRS);
    assertSameAsStock(habit("TwoInputs", "lines", "pairs", "out"));
  }

  @Test
  void ownInputFormatSeeksInBytesOfTrueLength() {
    input("in", PAIRS, Texts.pairs(8, 100));
    output("out", "place bigint, k varchar, v varchar");
    assertSameAsStock(habit("Plain", inputFormat("habits.Formats$SecondHalf"), "in", "out"));
  }

  @Test
  void subclassesOfStockFormatsRunTheirOwnCode() {
    input("in", List.of("pear fig yam "));
    output("out", LINES);
    String swapped = "-Dmapreduce.job.outputformat.class=habits.Formats$Swapped";
    assertSameAsStock(
        habit("Plain", inputFormat("habits.Formats$WordByWord"), swapped, "in", "out"));
  }

  @Test
  void ownOutputFormatFillsColumns() {
    input("in", PROSE);
    output("out", "n bigint, word varchar");
    String swapped = "-Dmapreduce.job.outputformat.class=habits.Formats$Swapped";
    assertSameAsStock(habit("Count", swapped, "-Dmapreduce.job.reduces=2", "in", "out"));
  }

  @Test
  void ownOutputFormatOfUnknownBytesFailsTheJob() {
    input("in", PROSE);
    output("out", LINES);
    String opaque = "-Dmapreduce.job.outputformat.class=habits.Formats$Opaque";
    jar(habit("Count", opaque, "in", "out")).refused("part-r-00000");
    assertThat(tables.rows("t_out")).isEmpty();
  }

  @Test
  void branchesOnItsFolderAndFileName() {
    input("data/left", FRUIT);
    input("data/right", List.of("yam"));
    output("out", PAIRS);
    assertSameAsStock(habit("Plain", mapper("ByFile"), TEXT_KEYS, "data/left,data/right", "out"));
  }

  @Test
  void countersEndALoop() {
    input("in", "n bigint", List.of("70", "3", "41"));
    output("out", "n bigint");
    assertSameAsStock(habit("Halving", "in", "out"));
  }

  @Test
  void keyZeroComesOnceAFile() {
    input("in", Texts.prose(9, 5000));
    output("out", PAIRS);
    Result result =
        assertSameAsStock(
            habit("Plain", mapper("SkipFirst"), TEXT_KEYS, SMALL_SPLITS, "in", "out"));
    assertThat(result.lines()).contains("lines.skipped=1");
  }

  @Test
  void headerIsTheLineAtKeyZero() {
    input("in", "\"k\" varchar, \"v\" varchar", List.of("a\t1", "b\t2"));
    stock.files().write("in/part-r-00000", "k\tv\na\t1\nb\t2\n");
    map(
        "in",
        "'resolver': {'properties': {'text.resolver.header': 'true'}}, 'tableInfos': [{'tblName': 't_in'}]");
    output("out", LINES);
    assertSameAsStock(habit("Plain", "in", "out"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3"})
  void offsetsAreTrueOverSeveralSplitsOnAnyNumberOfThreads(String threads) {
    input("in", PAIRS, Texts.pairs(10, 8000));
    output("out", "place bigint, k varchar, v varchar");
    tablemr = tablemr.withOptions("--threads", threads);
    List<Object> job = habit("Plain", mapper("CountTasks"), SMALL_SPLITS, "in", "out");
    stock.jar(job).succeeded();
    assertThat(jar(job).succeeded().out()).containsPattern("tasks.map=[3-9]");
    assertSameOutputs();
  }

  @Test
  void staticScratchObjectsAreNotShared() {
    input("in", Texts.prose(11, 20_000));
    output("out", COUNTS);
    tablemr = tablemr.withOptions("--threads", "4");
    assertSameAsStock(habit("Statics$Scratch", SMALL_SPLITS, "in", "out"));
  }

  @Test
  void staticsFilledByTheDriverReachTheTasks() {
    input("in", Texts.prose(12, 5000));
    output("out", COUNTS);
    tablemr = tablemr.withOptions("--threads", "4");
    assertSameAsStock(habit("Statics$Wanted", SMALL_SPLITS, "-Dwanted=fig,yam", "in", "out"));
  }

  @Test
  void offsetsAreTrueForAMapperWithItsOwnLoop() {
    input("in", Texts.prose(13, 4000));
    output("out", "place bigint, line varchar");
    assertSameAsStock(habit("Plain", mapper("OwnLoop"), SMALL_SPLITS, "in", "out"));
  }

  @Test
  void multithreadedMapper() {
    input("in", Texts.prose(14, 4000));
    output("out", "place bigint, line varchar");
    String threaded =
        "-Dmapreduce.job.map.class=org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper";
    assertSameAsStock(habit("Plain", threaded, SMALL_SPLITS, "in", "out"));
  }

  @Test
  void taskOpensAnotherTableItself() {
    input("in", FRUIT);
    input("side", List.of("ripe"));
    output("out", PAIRS);
    assertSameAsStock(
        habit(
            "Plain",
            mapper("OpensSideFile"),
            "-Dside.path=side/part-r-00000",
            MAP_ONLY,
            "in",
            "out"));
  }
}
