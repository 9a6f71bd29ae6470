package io.tablemr.acceptance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The JDKs on this machine. */
public final class Jdks {
  public static final Path CURRENT = Path.of(System.getProperty("java.home"));

  private Jdks() {}

  /** A JDK of that feature release, if one is installed beside the current one. */
  public static Optional<Path> find(int release) {
    Folder installed = new Folder(CURRENT.getParent());
    return installed.names().stream()
        .filter(name -> Files.isRegularFile(installed.resolve(name + "/release")))
        .filter(name -> installed.read(name + "/release").contains("JAVA_VERSION=\"" + release))
        .map(installed::resolve)
        .findFirst();
  }

  public static Path java() {
    return CURRENT.resolve("bin/java");
  }
}
