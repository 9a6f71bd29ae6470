package io.tablemr.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Jdks;
import io.tablemr.acceptance.Result;
import io.tablemr.acceptance.Running;
import io.tablemr.acceptance.Tablemr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the scripts do before, and for, the JVM. */
@Execution(ExecutionMode.CONCURRENT)
class LaunchIT {
  @TempDir Path folder;

  @Test
  void textSurvivesTheCLocaleAndOneThatIsNotInstalled() {
    // The shell writes the name, since this JVM's own locale may not be able to.
    new Folder(folder)
        .write(
            "run.sh",
            """
            echo 词 >é.txt
            "$1" --store jdbc:h2:mem:a --format tsv -e \\
              "create table t (s string); tunnel upload é.txt t; select concat(s, 'ß') from t"
            """);
    for (String locale : new String[] {"C", "xx_XX.UTF-8"}) {
      Result result =
          Tablemr.in(folder)
              .through("sh", "run.sh", Checkout.ROOT.resolve("tablemr"))
              .withEnv("LC_ALL", locale)
              .run();
      assertThat(result.succeeded().said("é.txt").lines()).containsExactly("词ß");
    }
  }

  @Test
  void aPasswordLeavesTheCommandLineButStillOpensTheStore() {
    String url = "jdbc:h2:./safe;USER=me;PASSWORD=hunter2";
    Tablemr tablemr = Tablemr.in(folder);
    tablemr.withStore(url).sql("create table t (s string)");
    Path jar = Jars.job("hadoop2/slow");
    try (Running running =
        tablemr.command("--store", url, "-e", "desc t; jar " + jar + " slow.SlowCopy").start()) {
      running.awaitOutput("hanging");
      String pid = Long.toString(running.process().pid());
      assertThat(Command.of(folder, "ps", "-ww", "-o", "args=", "-p", pid).run().out())
          .contains("slow.SlowCopy")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void sqlStartsFromTheClassArchiveAndLoadsNoHadoop() {
    Tablemr tablemr = Tablemr.in(folder);

    tablemr.withJavaOptions("-Xlog:class+load:file=log").sql("select 1");

    List<String> loaded = tablemr.files().lines("log");
    assertThat(loaded).filteredOn(line -> line.contains("] org.apache.hadoop")).isEmpty();
    // Java 17 archives no class from a path that needs escaping in a URL.
    if (Checkout.ROOT.toString().matches("[\\w/.-]+")) {
      assertThat(loaded)
          .filteredOn(line -> line.matches(".*] (io.tablemr.launcher.Main|org.h2.Driver) .*"))
          .hasSize(2)
          .allMatch(line -> line.endsWith("shared objects file"));
    }
  }

  @Test
  void theNewestJavaHasNothingToWarnOf() {
    Optional<Path> newest = Jdks.find(25);
    assumeTrue(newest.isPresent(), "JDK 25 is not installed");
    Result result =
        Tablemr.in(folder)
            .withJdk(newest.orElseThrow())
            .withStore("jdbc:sqlite:a.db")
            .script(
                "create table a (line string)",
                "insert into a values ('b a b')",
                "jar " + Jars.examples("2.7.2") + " wordcount table:/a table:/b",
                "select count(*) as words from b");
    assertThat(result.succeeded().out()).contains("|     2 |");
    assertThat(result.out() + result.err()).doesNotContainIgnoringCase("warning");
  }

  @Test
  void aCheckoutBuildsOnceForTwoAndAgainAfterAChange() throws IOException {
    // Maven and Java are stand-ins here, since the real build takes minutes.
    Folder checkout = new Folder(folder).folder("my checkout");
    Path source = checkout.write("base/src/main/A.java", "");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().minusSeconds(60)));
    checkout.write(
        "tools/mvn",
        """
        #!/bin/sh
        echo built | tee -a builds
        sleep 1
        mkdir -p launcher/target/lib && : >launcher/target/lib/tablemr-launcher.jar
        """);
    checkout.write("jdk/bin/java", "#!/bin/sh\necho ran\n");
    String setUp =
        """
        mkdir -p launcher/src && cp -R "$0/launcher/src/dist" launcher/src && cp "$0/tablemr" . &&
        chmod +x tools/mvn jdk/bin/java && ln -s "my checkout/tablemr" ../link
        """;
    Command.of(checkout.path(), "sh", "-c", setUp, Checkout.ROOT.toString()).run().succeeded();
    Command tablemr =
        Command.of(folder, folder.resolve("link").toString())
            .withEnv("PATH", checkout.resolve("tools") + ":" + System.getenv("PATH"))
            .withEnv("JAVA_HOME", checkout.resolve("jdk").toString())
            .withEnv("TABLEMR_CACHE", "off");

    try (Running first = tablemr.start();
        Running second = tablemr.start()) {
      assertThat(first.finish().succeeded().out()).isEqualTo("ran\n");
      assertThat(second.finish().succeeded().out()).isEqualTo("ran\n");
    }
    tablemr.run().succeeded();
    assertThat(checkout.read("builds")).isEqualTo("built\n");
    Files.delete(source);
    tablemr.run().succeeded().said("built");
  }
}
