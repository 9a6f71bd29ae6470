package io.tablemr.adapter.folder;

import io.tablemr.store.Snapshot;
import java.util.function.Supplier;

/** A snapshot that is taken only if something reads the store. */
public final class LazySnapshot implements Supplier<Snapshot>, AutoCloseable {
  private final Catalog catalog;
  private Snapshot snapshot;

  public LazySnapshot(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public synchronized Snapshot get() {
    if (snapshot == null) {
      snapshot = catalog.store().snapshot();
    }
    return snapshot;
  }

  @Override
  public synchronized void close() {
    if (snapshot != null) {
      snapshot.close();
      snapshot = null;
    }
  }
}
