package io.tablemr.launcher.script;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.base.UserError;
import io.tablemr.launcher.script.Statement.Kind;
import io.tablemr.store.StoreAddress;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
  private static final StoreAddress STORE = StoreAddress.of(null, null, null);

  @TempDir Path folder;

  @Test
  void keepsBackslashesAndDropsQuotes() {
    assertThat(words("tunnel upload H:\\data\\in.txt t -fd \\t -ni '' -dfp \"d M y\" -rd \\;"))
        .containsExactly(
            "tunnel",
            "upload",
            "H:\\data\\in.txt",
            "t",
            "-fd",
            "\\t",
            "-ni",
            "",
            "-dfp",
            "d M y",
            "-rd",
            ";");
    assertThat(words("jar a.jar \"C:\\my files\\\" C:\\out\\; select 1"))
        .containsExactly("jar", "a.jar", "C:\\my files\\", "C:\\out\\");
  }

  @Test
  void tellsCommentsFromLongOptions() {
    assertThat(words("jar a.jar --input x -- it's; a note\n  # so's this\n --n=1 \\\n a#b --注释\n;"))
        .containsExactly("jar", "a.jar", "--input", "x", "--n=1", "a#b");
  }

  @Test
  void leavesTheStoreItsOwnSetAndExplain() {
    Script script =
        new Script(
            "",
            """
            /* first */ EXPLAIN JAR a.jar; explain select ';'; set a.b=1; set search_path to x;
            set; history_of(); QUIT
            """);
    assertThat(all(script))
        .extracting(Statement::kind)
        .containsExactly(Kind.COMMAND, Kind.SQL, Kind.SET, Kind.SQL, Kind.SET, Kind.SQL, Kind.QUIT);
  }

  @Test
  void takesASettingsValueAsItStands() {
    assertThat(words("set schema = {\"type\": \"it's\"} ;"))
        .containsExactly("schema", "{\"type\": \"it's\"}");
    assertThat(words("set sep=';';")).containsExactly("sep", ";");
    assertThat(words("set a=;")).containsExactly("a", "");
    assertThat(words("set a=1 -- note\n;")).containsExactly("a", "1");
    assertThatThrownBy(() -> words("set a=1\nselect 1;")).hasMessageContaining("semicolon");
  }

  @Test
  void anyWordsSurviveQuoting() {
    Random random = new Random(7);
    String alphabet = "ab \t\n;\\'\"-#$*词";
    for (int round = 0; round < 2000; round++) {
      List<String> words = new ArrayList<>(List.of("jar"));
      for (int count = random.nextInt(5); count > 0; count--) {
        words.add(
            random
                .ints(random.nextInt(8), 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining()));
      }
      String quoted =
          words.stream()
              .skip(1)
              .map(word -> "'" + word.replace("'", "'\"'\"'") + "'")
              .collect(Collectors.joining(" "));
      assertThat(words("jar " + quoted + "; select 1")).isEqualTo(words);
    }
  }

  @Test
  void readsAScriptAsWindowsSavesIt() throws IOException {
    String clean = "-- 词\nselect 'a\nb';\n\nfs -ls 词;\n";
    String saved = "\uFEFF" + clean.replace("\n", "\r\n");
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      assertThat(all(read(saved.getBytes(charset)))).isEqualTo(all(new Script("", clean)));
    }
  }

  @Test
  void refusesAnotherEncoding() {
    assertThatThrownBy(() -> read("select '词'".getBytes("GBK")))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> read("select 1".getBytes(UTF_16LE))).hasMessageContaining("not UTF-8");
  }

  @Test
  void knowsTheLineOfEachStatement() {
    Script script = new Script("s.sql", "select\n1;\n\n-- note\njar 'open");
    script.next(STORE);
    assertThat(script.next(STORE).kind()).isEqualTo(Kind.OPEN_QUOTE);
    assertThat(script.where()).isEqualTo("s.sql, line 5: ");
  }

  private Script read(byte[] bytes) throws IOException {
    return Script.read(Files.write(folder.resolve("script.sql"), bytes).toString());
  }

  private static List<String> words(String text) {
    return new Script("", text).next(STORE).words();
  }

  private static List<Statement> all(Script script) {
    List<Statement> statements = new ArrayList<>();
    for (Statement next = script.next(STORE); next != null; next = script.next(STORE)) {
      statements.add(next);
    }
    return statements;
  }
}
