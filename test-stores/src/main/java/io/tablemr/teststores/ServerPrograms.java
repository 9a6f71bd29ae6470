package io.tablemr.teststores;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the servers' programs: on the PATH, or where Debian puts them. */
public final class ServerPrograms {
  private ServerPrograms() {}

  static boolean installed(StoreKind kind) {
    return find(kind == StoreKind.POSTGRESQL ? "initdb" : "mariadbd").isPresent();
  }

  /** The path of a program such as {@code psql}. */
  public static String require(String program) {
    return find(program)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    program + " is missing. Try: apt-get install postgresql mariadb-server"))
        .toString();
  }

  private static Optional<Path> find(String program) {
    List<Path> folders = new ArrayList<>();
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    if (versions != null) {
      Arrays.stream(versions)
          .sorted(Comparator.reverseOrder())
          .forEach(version -> folders.add(version.toPath().resolve("bin")));
    }
    for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
      folders.add(Path.of(folder));
    }
    folders.add(Path.of("/usr/sbin"));
    return folders.stream().map(f -> f.resolve(program)).filter(Files::isExecutable).findFirst();
  }
}
