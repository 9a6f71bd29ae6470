package io.tablemr.resolvers;

import io.tablemr.store.Row;

/**
 * Turns rows into a mapper's keys and values, for one thread. They are filled in place, so one
 * decoder serves both of Hadoop's APIs.
 */
public interface RowDecoder {
  Object createKey();

  Object createValue();

  /** Fills in the header record, and returns its bytes in the exported file: 0 if there is none. */
  default int header(Object key, Object value) {
    return 0;
  }

  /**
   * Fills in the record for a row.
   *
   * @param offset where the record starts in the exported file
   * @return the bytes that it takes there: exact for text, an estimate otherwise
   */
  int decode(Row row, long offset, Object key, Object value);

  /** Returns what {@link #decode} would. */
  int measure(Row row);
}
