package io.tablemr.adapter.rehearsal;

import io.tablemr.base.ByteSink;
import io.tablemr.base.Cancellation;
import io.tablemr.base.Scratch;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import io.tablemr.store.RowReader;
import io.tablemr.store.RowSource;
import io.tablemr.store.spool.SpoolReader;
import io.tablemr.store.spool.SpoolWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The rows that a rehearsal would have put in one table, each as a line of tab-separated text. */
final class CapturedTable {
  private static final List<Column> LINE = List.of(Column.of("line", Kind.TEXT));

  private final List<Path> spools = new ArrayList<>();
  private long rows;

  long rows() {
    return rows;
  }

  /** Copies the parts, which do not outlive their publish, and returns how many rows they had. */
  long add(List<RowSource> parts) throws IOException {
    Path file = Scratch.newFolder("rehearsal").resolve("rows");
    spools.add(file);
    ByteSink text = new ByteSink();
    Row line = new Row(1);
    try (SpoolWriter spool = new SpoolWriter(Files.newOutputStream(file), LINE, "")) {
      for (RowSource part : parts) {
        try (RowReader reader = part.open()) {
          for (Row row = reader.next(); row != null; row = reader.next()) {
            Cancellation.check();
            spell(part.columns(), row, text);
            line.setBytes(0, text.array(), 0, text.length());
            spool.append(line);
          }
        }
      }
      rows += spool.rows();
      return spool.rows();
    }
  }

  /** Shows each line in turn, as the only cell of a row. */
  void forEach(Consumer<Row> action) throws IOException {
    for (Path file : spools) {
      try (RowReader reader = new SpoolReader(Files.newInputStream(file))) {
        for (Row row = reader.next(); row != null; row = reader.next()) {
          action.accept(row);
        }
      }
    }
  }

  void clear() {
    spools.forEach(file -> Scratch.delete(file.getParent()));
    spools.clear();
    rows = 0;
  }

  private static void spell(List<Column> columns, Row row, ByteSink text) {
    text.clear();
    for (int cell = 0; cell < columns.size(); cell++) {
      if (cell > 0) {
        text.write('\t');
      }
      if (row.isNull(cell)) {
        text.writeUtf8("\\N");
      } else {
        Cells.appendText(columns.get(cell), row, cell, text);
      }
    }
  }
}
