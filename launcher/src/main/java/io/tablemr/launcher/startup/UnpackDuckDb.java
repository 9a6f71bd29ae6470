package io.tablemr.launcher.startup;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * DuckDB's driver unpacks 60 MB of native code at every start, unless its jar lacks that code: then
 * it looks beside the jar. The launch script runs this once, to make such a copy.
 */
public final class UnpackDuckDb {
  private static final String LIBRARY_PREFIX = "libduckdb_java.";

  private UnpackDuckDb() {}

  /** Takes the driver's jar and the copy to make. Fails unless the copy loads. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path copy = Path.of(args[1]).toAbsolutePath();
    try (ZipFile jar = new ZipFile(args[0]);
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        try (InputStream in = jar.getInputStream(entry)) {
          if (!entry.getName().startsWith(LIBRARY_PREFIX)) {
            out.putNextEntry(new ZipEntry(entry.getName()));
            in.transferTo(out);
          } else if (entry.getName().endsWith(platform())) {
            Files.copy(in, copy.resolveSibling(Path.of(entry.getName()).getFileName()));
          }
        }
      }
    }
    try (URLClassLoader alone =
        new URLClassLoader(
            new URL[] {copy.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Class.forName("org.duckdb.DuckDBNative", true, alone);
    }
  }

  private static String platform() {
    if (System.getProperty("os.name").startsWith("Mac")) {
      return "osx_universal";
    }
    return "linux_" + System.getProperty("os.arch").replace("aarch64", "arm64");
  }
}
