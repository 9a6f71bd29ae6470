package io.tablemr.launcher.results;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** CSV with a header, in which NULL is an empty field and the empty string is a quoted one. */
final class CsvPrinter implements RowPrinter {
  private static final CsvFactory FACTORY =
      CsvFactory.builder().enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING).build();

  private final List<Column> columns;
  private final CsvGenerator csv;

  CsvPrinter(List<Column> columns, OutputStream out) throws IOException {
    this.columns = columns;
    csv = FACTORY.createGenerator(out);
    csv.writeStartArray();
    for (Column column : columns) {
      csv.writeString(column.name());
    }
    csv.writeEndArray();
  }

  @Override
  public void print(Row row) throws IOException {
    csv.writeStartArray();
    for (int cell = 0; cell < columns.size(); cell++) {
      String text = Cells.text(columns.get(cell), row, cell);
      if (text == null || text.isEmpty()) {
        // The generator writes both as nothing.
        csv.writeRawValue(text == null ? "" : "\"\"");
      } else {
        csv.writeString(text);
      }
    }
    csv.writeEndArray();
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }
}
