package io.tablemr.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Result;
import io.tablemr.acceptance.Running;
import io.tablemr.acceptance.Tablemr;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ScriptsIT {
  private Tablemr tablemr;

  @BeforeEach
  void start(@TempDir Path folder) {
    tablemr = Tablemr.in(folder);
  }

  @Test
  void aWindowsScriptRunsUpToItsFirstFailureAndIsReported() throws IOException {
    tablemr.files().write("my data.txt", "a\nb\n");
    String script =
        """
        \uFEFF# it's a comment; and so is this
        create table a (line string); -- don't stop
        TUNNEL U "my data.txt" a;
        set greeting=to all;
        add jar %s as job.jar;
        jar -classpath job.jar \\
            slow.SlowCopy table:/a table:/b 0;
        select count(*) from b;
        tunel upload x y;
        drop table b;
        """
            .formatted(Jars.job("hadoop2/slow"));
    tablemr.files().write("run.sql", script.replace("\n", "\r\n"));

    Result result = tablemr.run("--format", "tsv", "--report", "run.json", "-f", "run.sql");

    result.exited(2).refused("copying to all", "run.sql, line 9", "Did you mean tunnel?");
    assertThat(result.lines()).containsExactly("2");
    JsonNode report = new ObjectMapper().readTree(tablemr.files().read("run.json"));
    assertThat(report.get("exitStatus").intValue()).isEqualTo(2);
    assertThat(report.get("error").textValue()).contains("line 9");
    assertThat(report.at("/transfers/0/rows").intValue()).isEqualTo(2);
    assertThat(report.at("/tables/0/rows").intValue()).isEqualTo(2);
    assertThat(report.at("/jobs/0").findValue("MAP_INPUT_RECORDS").intValue()).isEqualTo(2);
    assertThat(tablemr.run("history", "--format", "tsv", "1").succeeded().out())
        .containsPattern("^[-0-9]+ [:0-9]+\tb\t\\w+\t2\t[.0-9]+\t.*\tslow.SlowCopy\t");
    assertThat(tablemr.sql("select * from b")).containsExactly("a", "b");
  }

  @Test
  void pipedInputIsAScript() {
    try (Running running = tablemr.command("--format", "csv").start()) {
      running.type("select 'a,b' as v, '' as e, null as n; quit; select 2");
      assertThat(running.finish().succeeded().out()).isEqualTo("v,e,n\n\"a,b\",\"\",\n");
    }
  }

  @Test
  void mistakesGetShortAnswersAndMakeNoStore() {
    tablemr.run("histroy").exited(2).refused("Did you mean history?");
    tablemr.run("--thread", "2", "history").exited(2).refused("Did you mean --threads?");
    tablemr.run("sql", "--format", "jsn", "select 1").exited(2).refused("Did you mean json?");
    tablemr.run("tunnel", "upload", "a", "b", "-fdd", ",").exited(2).refused("Did you mean -fd?");
    tablemr.run("-f", "none.sql").exited(2).refused("none.sql", "no such file");
    tablemr.run("--report", "none/r.json", "history").exited(2).refused("none/r.json");
    assertThat(tablemr.run("--help").succeeded().out()).contains("tunnel upload", "--store");
    assertThat(tablemr.files().names()).isEmpty();
  }

  @Test
  void everyFormatStreamsInLittleMemory() {
    Tablemr small = tablemr.withJavaOptions("-Xmx48m");
    String query = "select x, repeat('v', 400) from system_range(1, 250000)";
    for (String format : List.of("table", "tsv", "csv", "json")) {
      Result result = piped(small, "grep -c vvvvvvvv.*v", format, query);
      assertThat(result.err()).isEqualTo("status 0\n");
      assertThat(Integer.parseInt(result.out().strip())).isBetween(250_000, 250_001);
    }
  }

  @Test
  void stopsQuietlyWhenItsReaderLeaves() {
    Result result =
        piped(tablemr, "head -1", "tsv", "select x from system_range(1, 1000000000000)");
    assertThat(result.out()).isEqualTo("1\n");
    assertThat(result.err()).isEqualTo("status 141\n");
  }

  @Test
  void sigtermCancelsAJobAndLeavesTheOldRows() {
    tablemr.sql(
        "create table a as select cast(x as varchar) line from system_range(1, 100000);"
            + "create table b (line string); insert into b values ('old')");
    Path jar = Jars.job("hadoop2/slow");
    try (Running job =
        tablemr.command("jar", jar, "slow.SlowCopy", "table:/a", "table:/b", "1").start()) {
      job.awaitOutput("copying");
      job.signal("TERM");
      assertThat(job.finish().exited(143).refused("Cancelled").err()).doesNotContain("by force");
    }
    assertThat(tablemr.sql("select * from b")).containsExactly("old");
  }

  @Test
  void aSecondSignalEndsADriverThatHeedsNothing() {
    try (Running job = tablemr.command("jar", Jars.job("hadoop2/slow"), "slow.SlowCopy").start()) {
      job.awaitOutput("hanging");
      job.signal("TERM");
      job.awaitOutput("Cancelled");
      job.signal("TERM");
      job.finish().exited(143).said("second signal");
    }
  }

  @Test
  void aDriverThatClosesOrReplacesItsOutputSilencesNothingAfterIt() {
    tablemr.files().write("a.txt", "shown\n");
    String steps = "jar " + Jars.job("hadoop2/habits") + " habits.Steps ";
    Result result =
        tablemr
            .withOptions("--format", "tsv")
            .script(
                steps + "'open-and-close a.txt'",
                "select 1",
                steps + "'log-to log'",
                steps + "'exists a.txt'",
                "selct 2");
    assertThat(result.refused("Did you mean select?").lines())
        .containsExactly("shown", "1", "true");
  }

  private static Result piped(Tablemr writer, String reader, String format, String query) {
    List<String> sql = writer.command("sql", "--format", format, query).words();
    return writer
        .through("sh", "-c", "{ \"$@\"; echo status $? >&2; } | " + reader, "sh", sql)
        .run();
  }
}
