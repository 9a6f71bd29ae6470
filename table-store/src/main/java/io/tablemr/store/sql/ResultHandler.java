package io.tablemr.store.sql;

import io.tablemr.store.Column;
import io.tablemr.store.RowReader;
import java.io.IOException;
import java.util.List;

/** Takes what a statement gives back. */
public interface ResultHandler {
  /** A query's rows, which can be read only during this call. */
  void rows(List<Column> columns, RowReader rows) throws IOException;

  /** The rows that an INSERT, UPDATE, DELETE or MERGE changed. Other statements report nothing. */
  default void updated(long count) {}
}
