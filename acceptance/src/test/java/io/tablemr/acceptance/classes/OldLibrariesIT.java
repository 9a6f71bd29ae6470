package io.tablemr.acceptance.classes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Jdks;
import io.tablemr.acceptance.Tablemr;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Jars that call what their libraries have since removed. */
@Execution(ExecutionMode.CONCURRENT)
public class OldLibrariesIT {
  /** A job with classes from Avro 1.7's own generator, built for Hadoop 1. */
  public static synchronized Path avro17Job() {
    Folder sources = new Folder(Checkout.ROOT.resolve("acceptance/src/jobs/avro17"));
    Folder generated =
        new Folder(Checkout.ROOT.resolve("acceptance/target/avro17/src/jobs/hadoop1/visits"));
    Command.of(
            generated.path(),
            Jdks.java().toString(),
            "-jar",
            Jars.fetched("avro-tools-1.7.7.jar").toString(),
            "compile",
            "schema",
            sources.resolve("visit.avsc").toString(),
            ".")
        .run()
        .succeeded();
    generated.write("visits/Longest.java", sources.read("Longest.java"));
    return Jars.job("acceptance/target/avro17", "hadoop1/visits");
  }

  @Test
  void hadoop1ClassesAndMethods(@TempDir Path folder) {
    Tablemr tablemr = Tablemr.in(folder);
    assertThat(tablemr.run("jar", Jars.job("hadoop1/removed"), "removed.Calls").succeeded().lines())
        .containsExactly("reducers 3", "[g] 8");
    assertThat(tablemr.files().read("merged")).isEqualTo("a;b;");
    assertThat(tablemr.files().resolve("parts")).doesNotExist();
  }

  @Test
  void guava11(@TempDir Path folder) {
    Path jar = Jars.job("hadoop2/guava");
    assertThat(Tablemr.in(folder).run("jar", jar, "guava.Calls", " a ").succeeded().lines())
        .containsExactly("Seen{arg=a, any=false, timed=true}");
  }

  @Test
  void classesGeneratedByAvro17(@TempDir Path folder) {
    Tablemr tablemr = Tablemr.in(folder);
    tablemr.files().write("in.txt", "b\na\nb\n");
    // Twice in one process, since Avro remembers the first run's classes.
    String job = "jar " + avro17Job() + " visits.Longest in.txt ";
    assertThat(tablemr.script(job + "first", job + "out").succeeded().lines())
        .containsExactly("3", "null", "3", "null");
    assertThat(tablemr.files().folder("out").lines("part-"))
        .containsExactly("a DESK 2 5", "b DESK 2 10");
  }
}
