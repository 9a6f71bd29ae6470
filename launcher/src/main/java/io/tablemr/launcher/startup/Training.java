package io.tablemr.launcher.startup;

import io.tablemr.launcher.Main;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * What the launch script runs, in a scratch folder, to learn which classes belong in the class-data
 * archive: one script on each embedded store, and then the jars that no script can exercise.
 */
public final class Training {
  private static final Pattern WHOLE_JARS = Pattern.compile("(tablemr|avro|postgresql|mariadb)-.*");

  private Training() {}

  public static void main(String[] args) throws IOException {
    int worst = 0;
    for (String store : List.of("jdbc:h2:./h2", "jdbc:duckdb:duck.db", "jdbc:sqlite:sqlite.db")) {
      int status = Main.run(List.of("--store", store, "--report", "run.json", "-f", "script.sql"));
      worst = Math.max(worst, status);
    }
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      File jar = new File(entry);
      if (WHOLE_JARS.matcher(jar.getName()).matches()) {
        loadAll(jar);
      }
    }
    System.exit(worst);
  }

  private static void loadAll(File jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .forEach(name -> load(name.substring(0, name.lastIndexOf('.')).replace('/', '.')));
    }
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, Training.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError needsOptionalLibrary) {
      System.err.println("Left out " + name);
    }
  }
}
