package io.tablemr.benchmarks;

import io.tablemr.acceptance.Checkout;
import io.tablemr.acceptance.Command;
import io.tablemr.acceptance.Folder;
import io.tablemr.acceptance.Jdks;
import io.tablemr.acceptance.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A store's own way to move tab-separated lines in and out, with no tablemr. */
interface OwnTools extends AutoCloseable {
  String url();

  Command load(String table, int columns, Path file);

  Command export(String table, Path file);

  @Override
  default void close() {}

  /** A driver's jar among those that tablemr ships. */
  static Path driverJar(String prefix) {
    Folder lib = new Folder(Checkout.ROOT.resolve("launcher/target/lib"));
    return lib.resolve(
        lib.names().stream().filter(name -> name.startsWith(prefix)).findFirst().orElseThrow());
  }

  /** H2's shell, which serves any JDBC driver. */
  static Command shell(Path folder, String driver, String url, String sql) {
    String classPath = driverJar("h2") + File.pathSeparator + driverJar(driver);
    String shell = "org.h2.tools.Shell";
    return Command.of(
        folder, Words.flatten(Jdks.java(), "-cp", classPath, shell, "-url", url, "-sql", sql));
  }

  static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  record H2(Path folder) implements OwnTools {
    private static final String FORMAT = "fieldSeparator=\t fieldDelimiter= charset=UTF-8";

    @Override
    public String url() {
      return "jdbc:h2:" + folder.resolve("store");
    }

    @Override
    public Command load(String table, int columns, Path file) {
      String names =
          IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(Collectors.joining("\t"));
      return run(
          "insert into %s select * from csvread(%s, '%s', '%s')"
              .formatted(table, quoted(file), names, FORMAT));
    }

    @Override
    public Command export(String table, Path file) {
      return run(
          "call csvwrite(%s, 'select * from %s', '%s writeColumnHeader=false')"
              .formatted(quoted(file), table, FORMAT));
    }

    private Command run(String sql) {
      return shell(folder, "h2", url() + ";LAZY_QUERY_EXECUTION=TRUE", sql);
    }
  }

  record DuckDb(Path folder) implements OwnTools {
    @Override
    public String url() {
      return "jdbc:duckdb:" + folder.resolve("store.duckdb");
    }

    @Override
    public Command load(String table, int columns, Path file) {
      return copy(table + " from " + quoted(file));
    }

    @Override
    public Command export(String table, Path file) {
      return copy(table + " to " + quoted(file));
    }

    private Command copy(String what) {
      return shell(
          folder, "duckdb", url(), "copy " + what + " (format csv, delimiter '\t', header false)");
    }
  }

  record Sqlite(Path folder) implements OwnTools {
    @Override
    public String url() {
      return "jdbc:sqlite:" + folder.resolve("store.db");
    }

    @Override
    public Command load(String table, int columns, Path file) {
      return Command.of(
          folder, "sqlite3", "store.db", ".mode tabs", ".import " + quoted(file) + " " + table);
    }

    @Override
    public Command export(String table, Path file) {
      return Command.of(
          folder,
          "sqlite3",
          "store.db",
          ".mode tabs",
          ".once " + quoted(file),
          "select * from " + table);
    }
  }
}
