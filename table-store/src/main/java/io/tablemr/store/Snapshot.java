package io.tablemr.store;

/** The store as it was at one moment, whatever is written meanwhile. Threads may share it. */
public interface Snapshot extends AutoCloseable {
  Scan scan(Query query);

  @Override
  void close();
}
