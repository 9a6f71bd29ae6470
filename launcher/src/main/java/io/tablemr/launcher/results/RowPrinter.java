package io.tablemr.launcher.results;

import io.tablemr.store.Row;
import java.io.IOException;

/** Prints one result. */
interface RowPrinter {
  void print(Row row) throws IOException;

  /** Called after the last row, and not after a failure. */
  void finish() throws IOException;
}
