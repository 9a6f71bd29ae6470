package io.tablemr.benchmarks;

import io.tablemr.teststores.StoreKind;
import java.util.Locale;
import java.util.Optional;

/** One line of the report. */
record Comparison(
    String work,
    long rows,
    StoreKind store,
    double seconds,
    Peer peer,
    double peerSeconds,
    Optional<Profile> profile) {
  String storeName() {
    return switch (store) {
      case H2 -> "H2";
      case POSTGRESQL -> "PostgreSQL";
      case MARIADB -> "MariaDB";
      case DUCKDB -> "DuckDB";
      case SQLITE -> "SQLite";
    };
  }

  String rowsText() {
    return rows == 0 ? "" : String.format(Locale.ROOT, "%,d", rows);
  }

  /** Above 1, tablemr is the faster. */
  double ratio() {
    return peerSeconds / seconds;
  }
}
