package io.tablemr.adapter.input;

import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.RowReader;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;

/** A table's rows, addressed by the bytes that they would take in a file. */
interface SplitRows extends Serializable {
  /** For a row number or count that only reading would tell. */
  long UNKNOWN = -1;

  /**
   * Some consecutive rows.
   *
   * @param offset where the first of them starts in the file
   * @param firstRow how many rows come before it
   */
  record Range(RowReader rows, long offset, long firstRow, long count) {}

  /** The length of the file. */
  long length();

  /** The rows that start at or after the byte {@code from}, and before the byte {@code to}. */
  Range open(long from, long to, RowDecoder decoder, Configuration conf, Credentials credentials)
      throws IOException;
}
