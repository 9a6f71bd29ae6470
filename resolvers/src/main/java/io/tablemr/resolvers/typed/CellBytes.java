package io.tablemr.resolvers.typed;

import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.util.Arrays;

/** The bytes of a cell of any kind, with no copy where the row holds them already. */
public final class CellBytes {
  private static final Column TEXT = Column.of("text", Kind.TEXT);

  private final Row spelt = new Row(1);

  /** Points at a cell that is not NULL: at its raw bytes, or at the text of a number. */
  public CellBytes of(Column column, Row row, int cell) {
    switch (column.kind()) {
      case BOOLEAN, INTEGER, FLOAT, DOUBLE -> spelt.setString(0, Cells.text(column, row, cell));
      default -> spelt.set(0, row, cell);
    }
    return this;
  }

  /** Likewise, and checks that binary data is UTF-8. */
  public CellBytes textOf(Column column, Row row, int cell) {
    if (column.kind() != Kind.BINARY) {
      return of(column, row, cell);
    }
    Column named = new Column(column.name(), Kind.TEXT, TEXT.size(), TEXT.scale(), true, "as text");
    Cells.convert(column, row, cell, named, spelt, 0);
    return this;
  }

  public byte[] array() {
    return spelt.array(0);
  }

  public int offset() {
    return spelt.offset(0);
  }

  public int length() {
    return spelt.length(0);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array(), offset(), offset() + length());
  }

  public String string() {
    return spelt.getString(0);
  }
}
