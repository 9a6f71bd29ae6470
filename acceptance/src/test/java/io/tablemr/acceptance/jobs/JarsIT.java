package io.tablemr.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Jdks;
import io.tablemr.acceptance.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jars of each generation and shape, and the options that add to them. */
class JarsIT extends JobFixture {
  @Test
  void hadoop1JobWithCountersAndItsOwnInputFormat() {
    input("in", List.of("fig", "a", "b", "", "pear", "", "fig", "c"));
    output("out", COUNTS);
    Result result = jar(Jars.job("hadoop1/legacy"), "legacy.Paragraphs", "in", "out").succeeded();
    assertThat(result.lines())
        .containsExactly("paragraphs 3", "lines fig 5", "lines pear 1", "records 3");
    assertThat(tables.rows("t_out")).containsExactly("fig\t5", "pear\t1");
  }

  @Test
  void hadoop1JobOnTheOldApi() {
    input("in", FRUIT);
    output("out", COUNTS);
    Result result = jar(Jars.job("hadoop1/legacy"), "legacy.OldCounters", "in", "out").succeeded();
    assertThat(result.lines()).containsExactly("words 3", "lines 2", "lines 2");
    assertThat(tables.rows("t_out")).isEqualTo(FRUIT_COUNTS);
  }

  @Test
  void hadoop3JobInJava17() {
    input("in", PROSE);
    output("out", COUNTS);
    assertSameAsStock(Jars.job("hadoop3/modern"), "modern.Lengths", "in", "out");
  }

  @Test
  void fatJarKeepsItsGuavaAndJacksonButNotItsHadoop() {
    input("in", List.of("fig"));
    output("out", PAIRS);
    List<Path> parts = new ArrayList<>(List.of(Jars.job("hadoop2/fat")));
    Stream.of(
            "hadoop2/guava-11.0.2.jar",
            "hadoop2/jackson-core-2.2.3.jar",
            "hadoop2/hadoop-common-2.7.2.jar",
            "hadoop2/hadoop-mapreduce-client-core-2.7.2.jar",
            "hadoop2/log4j-1.2.17.jar",
            "hadoop1/avro-1.7.7.jar")
        .map(Jars::fetched)
        .forEach(parts::add);
    Path fat = Jars.pack(tablemr.files().resolve("fat.jar"), "fat.Versions", parts);

    assertThat(jar(fat, "in", "out").succeeded().out()).startsWith("Hadoop 3.");
    assertThat(tables.rows("t_out")).containsExactly("Line{text=fig}\tJackson 2.2.3");
  }

  @Test
  void jarWithALibFolder() throws IOException {
    input("in", FRUIT);
    output("out", LINES);
    Folder inside = stock.files().folder("inside");
    inside.write("lib/library.jar", Files.readAllBytes(Jars.job("hadoop2/library")));
    List<Path> parts = List.of(Jars.job("hadoop2/habits"), inside.path());
    Path nested = Jars.pack(stock.files().resolve("nested.jar"), "habits.Plain", parts);
    assertSameAsStock(nested, "-Dmapreduce.job.map.class=library.Shout", "in", "out");
  }

  @Test
  void thinJarBorrowsHadoopsLibraries() {
    input("in", List.of("pear fig"));
    output("out", PAIRS);
    jar(habit("Plain", mapper("Borrower"), MAP_ONLY, "in", "out")).succeeded();
    assertThat(tables.rows("t_out")).containsExactly("pear\tPear", "fig\tFig");
  }

  @Test
  void libjarsOption() {
    input("in", FRUIT);
    output("out", LINES);
    String shout = "-Dmapreduce.job.map.class=library.Shout";
    assertSameAsStock(habit("Plain", "-libjars", Jars.job("hadoop2/library"), shout, "in", "out"));
  }

  @Test
  void filesAndArchivesOptions() {
    input("in", FRUIT);
    output("out", PAIRS);
    Folder side = stock.files().folder("side");
    Path note = side.write("note.txt", "from a file\n");
    side.write("packed/inner/note.txt", "from an archive\n");
    Path archive = Jars.pack(side.resolve("notes.zip"), null, List.of(side.resolve("packed")));
    List<String> options =
        List.of(
            "-files",
            note + "#first",
            "-archives",
            archive + "#second",
            "-D",
            "local.files=first,second/inner/note.txt");
    assertSameAsStock(habit("Plain", options, mapper("ReadsLocalFiles"), MAP_ONLY, "in", "out"));
  }

  @Test
  void classpathFormWithSeveralJars() {
    input("in", FRUIT);
    output("out", LINES);
    String classpath = Jars.job("hadoop2/habits") + "," + Jars.job("hadoop2/library");
    jar(
            "-classpath",
            classpath,
            "habits.Plain",
            "-Dmapreduce.job.map.class=library.Shout",
            "in",
            "out")
        .succeeded();
    assertThat(tables.rows("t_out")).containsExactly("0\tPEAR FIG", "9\tPEAR");
  }

  @ParameterizedTest
  @CsvSource({"hadoop1/legacy, legacy.OldCounters", "hadoop2/habits, habits.Count"})
  void runsOnJdk25WithNoWarning(String jar, String driver) {
    Optional<Path> jdk = Jdks.find(25);
    assumeTrue(jdk.isPresent(), "JDK 25 is not installed");
    tablemr = tablemr.withJdk(jdk.orElseThrow());
    input("in", FRUIT);
    output("out", COUNTS);
    assertThat(jar(Jars.job(jar), driver, "in", "out").succeeded().err()).doesNotContain("WARNING");
    assertThat(tables.rows("t_out")).isEqualTo(FRUIT_COUNTS);
  }
}
