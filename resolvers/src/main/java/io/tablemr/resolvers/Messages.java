package io.tablemr.resolvers;

import io.tablemr.base.UserError;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.hadoop.io.NullWritable;

/** The parts that error messages share. */
public final class Messages {
  private static final int MOST_CELLS = 4;

  private Messages() {}

  /** Adds the table, and enough of the row to find it by. */
  public static UserError inRow(String table, List<Column> columns, Row row, UserError cause) {
    StringJoiner cells = new StringJoiner(", ", "(", columns.size() > MOST_CELLS ? ", ...)" : ")");
    for (int i = 0; i < Math.min(columns.size(), MOST_CELLS); i++) {
      Column column = columns.get(i);
      cells.add(column.name() + "=" + (row.isNull(i) ? "NULL" : quote(Cells.text(column, row, i))));
    }
    return new UserError("Table " + table + ", row " + cells + ": " + cause.getMessage(), cause);
  }

  /** Adds the table, and the record that was on its way there. */
  public static UserError inRecord(String table, Object key, Object value, UserError cause) {
    StringJoiner record = new StringJoiner(", ", "(", ")");
    for (Object side : new Object[] {key, value}) {
      if (side != null && !(side instanceof NullWritable)) {
        record.add(quote(spell(side)));
      }
    }
    return new UserError(
        "Table " + table + ", record " + record + ": " + cause.getMessage(), cause);
  }

  /** Quotes a value on one short line. */
  public static String quote(String value) {
    return "'" + Cells.show(value) + "'";
  }

  public static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.joining(", ", "(", ")"));
  }

  public static String typed(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.typeName())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  public static UserError nullInto(Column column, String type) {
    return new UserError(
        "column %s is NULL, which %s cannot hold. Read a view that leaves such rows out, or fills them in with coalesce."
            .formatted(column.name(), type));
  }

  public static UserError corrupt(String file, String why, Throwable cause) {
    return new UserError(
        "%s is truncated, corrupt or unreadable (%s). Copy or write it again.".formatted(file, why),
        cause);
  }

  private static String spell(Object side) {
    try {
      return String.valueOf(side);
    } catch (RuntimeException | StackOverflowError unprintable) {
      return side.getClass().getName();
    }
  }
}
