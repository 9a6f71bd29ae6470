package io.tablemr.benchmarks;

import io.tablemr.teststores.StoreKind;

/** One line of the report. */
record Comparison(
    String work, long rows, StoreKind store, double seconds, Peer peer, double peerSeconds) {
  String storeName() {
    return switch (store) {
      case H2 -> "H2";
      case POSTGRESQL -> "PostgreSQL";
      case MARIADB -> "MariaDB";
      case DUCKDB -> "DuckDB";
      case SQLITE -> "SQLite";
    };
  }

  /** Above 1, tablemr is the faster. */
  double ratio() {
    return peerSeconds / seconds;
  }
}
