package io.tablemr.resolvers.typed;

import io.tablemr.store.Row;

/** The size of a row in a binary file, where only splits and progress depend on it. */
public final class RowBytes {
  private static final int BYTES_PER_CELL = 4;

  private RowBytes() {}

  public static int estimate(Row row) {
    int bytes = 0;
    for (int cell = 0; cell < row.width(); cell++) {
      bytes += row.isNull(cell) ? 1 : BYTES_PER_CELL + row.length(cell);
    }
    return bytes;
  }
}
