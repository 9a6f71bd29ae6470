package io.tablemr.tunnel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV files as people save them give the clean file's rows, or a message. */
class SavedFilesTest extends Bench {
  private static final String CLEAN =
      "name,price,sold,paid\nZo\u00eb,1234.50,2024-03-19,true\nAl,2.25,2024-02-01,false\n";
  private static final List<String> ROWS =
      List.of("Zo\u00eb|1234.50|2024-03-19|true", "Al|2.25|2024-02-01|false");
  private static final String CREATE =
      "create table t(name string, price decimal(9,2), sold date, paid boolean)";

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(",", ", "),
        "sep=;\n" + CLEAN.replace(',', ';'),
        CLEAN.replace(',', ';').replace("1234.50", "1.234,50").replace("2.25", "2,25"),
        CLEAN.replace("1234.50", "\"1,234.50\""),
        CLEAN.replace("2024-03-19", "19/03/2024").replace("2024-02-01", "01/02/2024"),
        CLEAN.replace("2024-03-19", "3/19/2024").replace("2024-02-01", "2/1/2024"),
        CLEAN.replace("2024-03-19", "19 Mar 2024"),
        CLEAN.replace("true", "Yes").replace("false", "NO"),
        CLEAN.replace("name,price", " NAME ,Price"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\nAl", "\n\n,,,\nAl"),
        "Sales report,,,\n\n" + CLEAN);
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingFillsOrCreatesTheSameTable(String text) throws IOException {
    sql(CREATE);
    write("in.csv", text);
    upload("in.csv", "t");
    upload("in.csv", "created", "-h", "true");
    assertThat(rows("t")).isEqualTo(ROWS);
    assertThat(rows("created")).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|Total,1236.755,,|line 5: it looks like a row of totals",
        "''|,1236.75,Grand total:,|line 5: it looks like a row of totals",
        ",EUR,,|''|line 2: it looks like a row of units",
        "text,[EUR],yyyy-mm-dd,|TOTAL,1236.75,,|line 2: it looks like a row of units"
      })
  void unitsAndTotalsAreBadRecordsOfANewTable(String units, String totals, String message)
      throws IOException {
    write("in.csv", CLEAN.replace("paid\n", "paid\n" + units + "\n") + totals + "\n");
    assertThatThrownBy(() -> upload("in.csv", "t")).hasMessageContainingAll(message, "-dbr");
    assertThat(store.find("t")).isEmpty();
    upload("in.csv", "t", "-dbr", "true");
    write("clean.csv", CLEAN);
    upload("clean.csv", "clean");
    assertThat(rows("t")).isEqualTo(ROWS);
    assertThat(store.require("t").columns()).isEqualTo(store.require("clean").columns());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Al,absent\nBo,1\nCy,2",
        ",n/a\nBo,1\nCy,2",
        "sum,3\ntotal,1\nzero,2",
        "men,1\ntotal,2\nmen,3\ntotal,4",
        ",<0.5\nBo,1\nCy,2",
        ",..\nBo,1\nCy,2",
        "Up,1\nIt,2\nTotal Recall,3"
      })
  void dataIsNotTakenForUnitsOrTotals(String records) throws IOException {
    write("in.csv", "name,n\n" + records);
    upload("in.csv", "t", "-h", "true");
    assertThat(rows("t")).containsExactly(records.replace(',', '|').split("\n", -1));
  }

  @Test
  void anEncodingIsMarkedOrNamed() throws IOException {
    sql(CREATE);
    Files.writeString(folder.resolve("wide.csv"), CLEAN, UTF_16);
    Files.writeString(folder.resolve("latin.csv"), CLEAN, ISO_8859_1);
    upload("wide.csv", "t");
    assertThat(rows("t")).isEqualTo(ROWS);
    assertThatThrownBy(() -> upload("latin.csv", "t")).hasMessageContainingAll("line 2", "-c ");
    assertThatThrownBy(() -> upload("latin.csv", "t", "-c", "US-ASCII"))
        .hasMessageContaining("latin.csv is not valid US-ASCII");
    Files.writeString(
        folder.resolve("late.csv"), "a,1,,\n".repeat(50_000) + "\u00eb,1,,\n", ISO_8859_1);
    assertThatThrownBy(() -> upload("late.csv", "t", "-c", "US-ASCII"))
        .hasMessageContaining("late.csv is not valid US-ASCII");
    upload("latin.csv", "t", "-c", "windows-1252", "-ow", "true");
    assertThat(rows("t")).isEqualTo(ROWS);
  }

  @Test
  void columnsMatchByName() throws IOException {
    sql("create table t(ab string, a_b string)");
    write("in.csv", "A B,AB\nsecond,first\n");
    upload("in.csv", "t", "-h", "true");
    assertThat(rows("t")).containsExactly("first|second");
  }

  @Test
  void anAmbiguousValueNamesTheOptionThatSettlesIt() throws IOException {
    write("dates.csv", "id,sold\n1,01/02/2024\n");
    assertThatThrownBy(() -> upload("dates.csv", "t", "-h", "true"))
        .hasMessageContainingAll("line 2", "01/02/2024", "-dfp");
    write("numbers.tsv", "id\tweight\n1\t1,234\n");
    assertThatThrownBy(() -> upload("numbers.tsv", "t", "-h", "true"))
        .hasMessageContainingAll("line 2", "1,234", "-dp");
    assertThat(store.find("t")).isEmpty();
    upload("numbers.tsv", "t", "-h", "true", "-dp", ",");
    assertThat(rows("t")).containsExactly("1|1.234");
  }

  @Test
  void inferredTypesLoseNothing() throws IOException {
    write("in.csv", "zip,phone,n,%\n007,+1555,1,x\n123,1555,-2,y\n");
    upload("in.csv", "t", "-h", "true");
    assertThat(store.require("t").columns())
        .extracting(Column::kind)
        .containsExactly(Kind.TEXT, Kind.TEXT, Kind.INTEGER, Kind.TEXT);
    assertThat(rows("t")).containsExactly("007|+1555|1|x", "123|1555|-2|y");
  }

  @Test
  void anUnclosedQuoteNamesItsLine() throws IOException {
    sql("create table t(a string, b string)");
    write("in.csv", "x,y\nx,\"y\nx,y\n");
    assertThatThrownBy(() -> upload("in.csv", "t"))
        .hasMessageContainingAll("line 2", "never closed");
    assertThat(rows("t")).isEmpty();
  }
}
