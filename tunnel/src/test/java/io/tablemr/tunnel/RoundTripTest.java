package io.tablemr.tunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.base.UserError;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random rows come back from a file as they were, and none come from a cut file. */
class RoundTripTest extends Bench {
  private static final String COLUMNS =
      "(s string, t string, n bigint, d double, m decimal(12,3), b boolean, dt date, ts datetime)";
  private static final List<String> PLAIN =
      List.of("a", " ", "\u00e9", "\ud83d\ude00", "\"", ";", "007", "\\", "\t", "\ufeff", "sep=");
  private static final List<String> AWKWARD =
      Stream.concat(PLAIN.stream(), Stream.of(",", "\n", "\r", "\r\n", "\\N")).toList();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f.txt",
        "f.txt.gz",
        "f.csv",
        "f.tsv",
        "f.csv.bz2",
        "f.csv.snappy",
        "f.csv.deflate",
        "f.avro",
        "f.orc",
        "f.seq"
      })
  void rowsSurviveAFile(String name) throws IOException {
    boolean quotes = !name.contains(".txt") && !name.endsWith(".seq");
    List<String> pieces =
        quotes ? AWKWARD : PLAIN.stream().filter(piece -> !piece.equals("\t")).toList();
    sql("create table source" + COLUMNS);
    sql("create table copied" + COLUMNS);
    Random random = new Random(name.hashCode());
    for (int rows : new int[] {1, 1, 2, 3, 5, 300}) {
      sql("delete from source");
      fill(random, pieces, rows);
      download("source", name);
      upload(name, "copied", "-ow", "true");
      assertThat(rows("copied")).isEqualTo(rows("source"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"f.csv.gz", "f.csv.bz2", "f.csv.snappy", "f.csv.deflate", "f.avro", "f.orc"})
  void aTruncatedFileNamesItselfAndLoadsNothing(String name) throws IOException {
    sql("create table source" + COLUMNS);
    sql("create table copied" + COLUMNS);
    Random random = new Random(name.hashCode());
    fill(random, AWKWARD, 300);
    download("source", name);
    byte[] whole = Files.readAllBytes(folder.resolve(name));
    for (int cut = 0; cut < 8; cut++) {
      Files.write(
          folder.resolve(name),
          Arrays.copyOf(whole, cut == 0 ? whole.length - 1 : random.nextInt(1, whole.length)));
      assertThatThrownBy(() -> upload(name, "copied", "-dbr", "true"))
          .isInstanceOf(UserError.class)
          .hasMessageContaining(name);
    }
    assertThat(rows("copied")).isEmpty();
  }

  @Test
  void oneUploadMayMixFormats() throws IOException {
    sql("create table t(s string, n bigint)");
    sql("insert into t values ('a', 1)");
    for (String extension : List.of("avro", "csv", "orc", "seq")) {
      download("t", "f." + extension);
    }
    upload("f.*", "t", "-ow", "true");
    assertThat(rows("t")).containsExactly("a|1", "a|1", "a|1", "a|1");
  }

  private void fill(Random random, List<String> pieces, int rows) throws IOException {
    StringJoiner insert = new StringJoiner(",", "insert into source values ", "");
    for (int row = 0; row < rows; row++) {
      LocalDate day = LocalDate.ofEpochDay(random.nextInt(-20_000, 40_000));
      insert.add(
          Stream.<Object>of(
                  text(random, pieces),
                  text(random, pieces),
                  random.nextLong() >> random.nextInt(64),
                  random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
                  BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), 3),
                  random.nextBoolean(),
                  day,
                  day + " 08:05:" + random.nextInt(10, 60) + "." + random.nextInt(1000))
              .map(value -> random.nextInt(5) == 0 ? "null" : "'" + value + "'")
              .collect(Collectors.joining(",", "(", ")")));
    }
    sql(insert.toString());
  }

  private static String text(Random random, List<String> pieces) {
    return random
        .ints(random.nextInt(4), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }
}
