package io.tablemr.benchmarks;

import java.nio.file.Path;
import java.util.Locale;

/** The stores that can be timed. */
enum StoreKind {
  H2,
  DUCKDB,
  SQLITE;

  OwnTools open(Path folder) {
    return switch (this) {
      case H2 -> new OwnTools.H2(folder);
      case DUCKDB -> new OwnTools.DuckDb(folder);
      case SQLITE -> new OwnTools.Sqlite(folder);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
