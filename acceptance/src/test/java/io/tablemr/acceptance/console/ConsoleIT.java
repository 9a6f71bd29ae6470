package io.tablemr.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jars;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ConsoleIT {
  @TempDir Path folder;

  @Test
  void editsCompletesAndRemembers() {
    try (Tmux console = new Tmux(folder)) {
      console.enter("create table cities (name string,");
      console.await("\\.\\.\\.>");
      console.type("population bigint); insert into cities values ('北京', 7), ('a\\b!', 12);");
      console.press("Enter");
      console.await("1 row|2 rows");
      console.enter("selct 1;");
      console.await("Did you mean select\\?");

      console.awaitPrompt();
      console.type("sele\tname, popu\tfrom cit\t");
      console.await("select name, population from cities");
      console.type(";");
      console.press("Enter");
      console.await("\\| a.b! .*\n\\+");
      assertThat(console.screen()).contains("| 北京 |          7 |\n| a\\b! |         12 |");

      console.awaitPrompt();
      console.type("drop table cities");
      console.await("drop table cities");
      console.press("C-c");
      console.enter("set db.password=hunter2;");
      console.quit();
    }
    assertThat(new Folder(folder).read(".tablemr_history")).doesNotContain("hunter2");
    try (Tmux console = new Tmux(folder)) {
      console.awaitPrompt();
      console.press("Up");
      console.press("Up");
      console.press("Enter");
      console.await("\\| 北京 \\|");
      console.awaitPrompt();
      console.press("C-d");
      console.await("ended with 0");
    }
  }

  @Test
  void showsProgressAndSurvivesCancellingAJob() {
    Path jar = Jars.job("hadoop2/slow");
    try (Tmux console = new Tmux(folder)) {
      console.enter(
          "create table a as select cast(x as varchar) line from system_range(1, 100000);"
              + " create table b (line string); insert into b values ('old');");
      console.await("1 row");
      console.enter("jar " + jar + " slow.SlowCopy table:/a table:/b 1;");
      console.await("\\[[#.]+] \\d+% .*rows .*/s");
      console.press("C-c");
      console.await("Cancelled");
      console.enter("select concat(line, count(*)) from b group by line;");
      console.await("\\| old1 ");
      assertThat(console.screen()).doesNotContain("/s ", "\tat ");

      console.enter(
          "jar " + jar + " slow.SlowCopy table:/b table:/c 0; select upper(line) from c;");
      console.await("\\| OLD ");
      console.quit();
    }
  }
}
