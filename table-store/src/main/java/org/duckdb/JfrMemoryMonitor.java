package org.duckdb;

/**
 * Stands in for the driver's class of this name, which loads all of the flight recorder at every
 * start to offer it memory statistics. That takes longer than opening the database.
 */
final class JfrMemoryMonitor {
  private JfrMemoryMonitor() {}

  static void init() {}

  static void connectionOpened(DuckDBConnection connection) {}

  static void connectionClosed(long address) {}
}
