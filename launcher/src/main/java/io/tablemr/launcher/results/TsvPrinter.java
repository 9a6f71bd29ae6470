package io.tablemr.launcher.results;

import io.tablemr.base.ByteSink;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Tabs, no header, {@code \N} for NULL, and a backslash before what would break the layout. */
final class TsvPrinter implements RowPrinter {
  private final List<Column> columns;
  private final OutputStream out;
  private final ByteSink text = new ByteSink();
  private final ByteSink line = new ByteSink();

  TsvPrinter(List<Column> columns, OutputStream out) {
    this.columns = columns;
    this.out = out;
  }

  @Override
  public void print(Row row) throws IOException {
    line.clear();
    for (int cell = 0; cell < columns.size(); cell++) {
      Column column = columns.get(cell);
      if (cell > 0) {
        line.write('\t');
      }
      if (row.isNull(cell)) {
        line.write('\\');
        line.write('N');
      } else if (column.kind() == Kind.BINARY) {
        line.writeUtf8(Cells.text(column, row, cell));
      } else {
        text.clear();
        Cells.appendText(column, row, cell, text);
        appendEscaped(text.array(), text.length());
      }
    }
    line.write('\n');
    out.write(line.array(), 0, line.length());
  }

  @Override
  public void finish() {}

  private void appendEscaped(byte[] bytes, int length) {
    int copied = 0;
    for (int at = 0; at < length; at++) {
      char escape =
          switch (bytes[at]) {
            case '\\' -> '\\';
            case '\t' -> 't';
            case '\r' -> 'r';
            case '\n' -> 'n';
            default -> 0;
          };
      if (escape != 0) {
        line.write(bytes, copied, at - copied);
        line.write('\\');
        line.write(escape);
        copied = at + 1;
      }
    }
    line.write(bytes, copied, length - copied);
  }
}
