package io.tablemr.store;

import java.io.Closeable;
import java.io.IOException;

/** A stream of rows, for one thread. */
public interface RowReader extends Closeable {
  /** Returns the next row, valid until the next call, or null at the end. */
  Row next() throws IOException;
}
