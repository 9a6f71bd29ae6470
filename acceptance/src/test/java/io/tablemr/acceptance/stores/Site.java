package io.tablemr.acceptance.stores;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Jars;
import io.tablemr.acceptance.Running;
import io.tablemr.acceptance.Tablemr;
import io.tablemr.teststores.StoreKind;
import io.tablemr.teststores.TestStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A folder, an empty database, and the command set up for both. */
record Site(Tablemr tablemr, TestStore store) {
  static final String EVERY_STORE = "io.tablemr.teststores.StoreKind#available";
  static final String SERVERS = "io.tablemr.teststores.StoreKind#servers";

  static Site of(StoreKind kind, Path folder) {
    assumeTrue(kind.isAvailable());
    return of(kind.create(folder), folder);
  }

  static Site of(TestStore store, Path folder) {
    return new Site(Tablemr.in(folder).withStore(store.url()), store);
  }

  static Path jar() {
    return Jars.job("hadoop2/stores");
  }

  /** The console's statement for the Copy job. */
  static String copyStatement(String arguments) {
    return "jar '" + jar() + "' stores.Copy " + arguments;
  }

  Site withEnv(String name, String value) {
    return new Site(tablemr.withEnv(name, value), store);
  }

  Site mapped(String json) {
    return withEnv(
        "ODPS_HADOOPMR_TABLE_RES_CONF", tablemr.files().write("mapping.json", json).toString());
  }

  Command copy(String arguments) {
    return tablemr.command("jar", jar(), "stores.Copy", List.of(arguments.split(" ")));
  }

  /** Starts a Copy job that pauses, and returns when it has. */
  Running startPaused(String arguments) {
    Running job = copy(arguments).start();
    job.await("the task to pause", () -> Files.exists(tablemr.files().resolve("paused")));
    return job;
  }

  void resume() {
    tablemr.files().write("resume", "");
  }

  /** Fills a new table with the lines 0, 1, 2... and not through tablemr. */
  void createLines(String table, int count) {
    store.execute(
        "create table " + table + "(line varchar(40))",
        "insert into "
            + table
            + " values "
            + String.join(",", IntStream.range(0, count).mapToObj(n -> "('" + n + "')").toList()));
  }
}
