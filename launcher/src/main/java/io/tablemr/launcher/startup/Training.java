package io.tablemr.launcher.startup;

import io.tablemr.launcher.Main;
import java.util.List;

/**
 * What the launch script runs, in a scratch folder, to learn which classes belong in the class-data
 * archive: one script on each embedded store.
 */
public final class Training {
  private Training() {}

  public static void main(String[] args) {
    int worst = 0;
    for (String store : List.of("jdbc:h2:./h2", "jdbc:duckdb:duck.db", "jdbc:sqlite:sqlite.db")) {
      int status = Main.run(List.of("--store", store, "--report", "run.json", "-f", "script.sql"));
      worst = Math.max(worst, status);
    }
    System.exit(worst);
  }
}
