package io.tablemr.store;

import java.io.IOException;
import java.util.List;

/** Rows that can be read more than once, as a retry needs. */
public interface RowSource {
  List<Column> columns();

  RowReader open() throws IOException;
}
