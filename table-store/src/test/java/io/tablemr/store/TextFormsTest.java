package io.tablemr.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.store.sql.SqlScript;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses, scripts and the history's spellings: the text that is taken apart with no store. */
class TextFormsTest {
  private final Random random = new Random(8);

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://h/d?password=pw%26one&user=u, jdbc:postgresql://h/d?user=u, , pw&one",
    "jdbc:mysql://h/d?user=u@x&password=pw;two, jdbc:mysql://h/d?user=u@x, , pw;two",
    "postgres://u:pw@three@h:5432/d, jdbc:postgresql://h:5432/d, u, pw@three",
    "jdbc:h2:./f;PASSWORD=pw-four;USER=u, jdbc:h2:./f;USER=u, , pw-four",
    "jdbc:sqlserver://h:1;user=u@x;password={pw;five}, jdbc:sqlserver://h:1;user=u@x, , pw;five",
    "jdbc:oracle:thin:u/pw-six@//h:1/d, jdbc:oracle:thin:@//h:1/d, u, pw-six",
    "jdbc:postgresql://h/d?sslpassword=pw-seven, jdbc:postgresql://h/d, , ",
    "postgres://me:wh?y-n0t@localhost/d, jdbc:postgresql://localhost/d, me, wh?y-n0t",
    "jdbc:postgresql://[::1]:5432/d?user=a@b, jdbc:postgresql://[::1]:5432/d?user=a@b, , ",
    "jdbc:sqlite:/a@b/f.db, jdbc:sqlite:/a@b/f.db, , "
  })
  void passwordsLeaveTheUrl(String typed, String url, String user, String password) {
    StoreAddress address = StoreAddress.of(typed, null, null);
    assertThat(address.url()).isEqualTo(url);
    assertThat(address.user()).isEqualTo(user);
    assertThat(address.password()).isEqualTo(password);
  }

  @Test
  void aStoreMustBeAUrl() {
    assertThatThrownBy(() -> StoreAddress.of("my.db", null, null))
        .hasMessageContaining("jdbc:sqlite:");
  }

  @Test
  void semicolonsInsideAnythingEndNothing() {
    List<String> pieces =
        List.of(
            "x",
            "';''\\'",
            "\";\"",
            "`;`",
            "E'\\';'",
            "$$;$$",
            "$a$;$$;$a$",
            "$1",
            "/*;*/y",
            "-- ;'\ny",
            "\n #;'\ny");
    for (int i = 0; i < 2000; i++) {
      List<String> statements =
          Stream.generate(() -> "s " + pick(pieces, " ") + " e")
              .limit(1 + random.nextInt(3))
              .toList();
      assertThat(Bench.split(String.join(";", statements))).isEqualTo(statements);
    }
  }

  @Test
  void bodiesOpenQuotesAndMySqlEscapes() {
    String trigger =
        "create trigger t before insert on x begin if a then b; end if; select case when c then 1 end; end";
    assertThat(Bench.split(trigger + "; begin; end")).containsExactly(trigger, "begin", "end");
    assertThat(Bench.split(";select ';")).containsExactly("", "select ';");
    assertThat(SqlScript.end("'\\';';", 0, StoreAddress.of("jdbc:mysql://h/d", null, null)))
        .isEqualTo(5);
  }

  private String pick(List<String> pieces, String between) {
    return random
        .ints(random.nextInt(4), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining(between));
  }
}
