package io.tablemr.resolvers.typed;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.Messages;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;

/**
 * How the objects of one type go into a cell and come out again, and into and out of the JSON of
 * nested data. An instance may keep buffers, so it serves one field, on one thread.
 */
public abstract class ValueType {
  private final Column natural;

  /**
   * @param natural the column that holds this type best; its name is the type's, for messages
   */
  protected ValueType(Column natural) {
    this.natural = natural;
  }

  public static Column integer(String name, int bits) {
    String type =
        switch (bits) {
          case Byte.SIZE -> "TINYINT";
          case Short.SIZE -> "SMALLINT";
          case Integer.SIZE -> "INT";
          default -> "BIGINT";
        };
    return new Column(name, Kind.INTEGER, bits, Column.UNLIMITED, true, type);
  }

  public static Column decimal(String name, int precision, int scale) {
    return new Column(
        name, Kind.DECIMAL, precision, scale, true, "DECIMAL(" + precision + "," + scale + ")");
  }

  /** A kind with seconds, and so many digits after them. */
  public static Column withFraction(String name, Kind kind, int digits) {
    return new Column(name, kind, Column.UNLIMITED, digits, true, kind + "(" + digits + ")");
  }

  public final Column natural() {
    return natural;
  }

  /** The column that holds this type best, under a field's name. */
  public final Column column(String name) {
    return new Column(
        name, natural.kind(), natural.size(), natural.scale(), true, natural.typeName());
  }

  /**
   * Reads a cell that is not NULL.
   *
   * @param reuse an earlier result that may be filled and returned, or null
   */
  public abstract Object read(Column column, Row row, int cell, Object reuse);

  /** Writes a value that is not null. The row may borrow its bytes. */
  public abstract void write(Object value, Column column, Row row, int cell);

  /** Whether null is one of the type's values. */
  public boolean nullable() {
    return false;
  }

  /** Whether its values are JSON arrays or objects, and not scalars. */
  public boolean isNested() {
    return false;
  }

  public void toJson(Object value, JsonWriter out) {
    out.scalar(this, value);
  }

  public Object fromJson(Json json, Object reuse) {
    return read(natural, json.toCell(natural), 0, reuse);
  }

  protected final UserError wrongClass(Object value, Column column) {
    return new UserError(
        "the value for column %s is a %s, where %s is declared. Make the job write what it declares."
            .formatted(column.name(), value.getClass().getName(), natural.name()));
  }

  public final Object readOrNull(Column column, Row row, int cell, Object reuse) {
    if (!row.isNull(cell)) {
      return read(column, row, cell, reuse);
    }
    if (!nullable()) {
      throw Messages.nullInto(column, natural.name());
    }
    return null;
  }

  public final void writeOrNull(Object value, Column column, Row row, int cell) {
    if (value == null) {
      Cells.putNull(column, row, cell);
    } else {
      write(value, column, row, cell);
    }
  }

  public final Object fromJsonOrNull(Json json, Object reuse) {
    return json.isNull() && nullable() ? null : fromJson(json, reuse);
  }
}
