package io.tablemr.launcher.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** CSV with a header, in which NULL is an empty field and the empty string is a quoted one. */
final class CsvPrinter implements RowPrinter {
  private final List<Column> columns;
  private final String[] fields;
  private final CsvWriter csv;

  CsvPrinter(List<Column> columns, OutputStream out) {
    this.columns = columns;
    fields = new String[columns.size()];
    csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    csv.writeRecord(columns.stream().map(Column::name).toList());
  }

  @Override
  public void print(Row row) {
    for (int cell = 0; cell < fields.length; cell++) {
      fields[cell] = Cells.text(columns.get(cell), row, cell);
    }
    csv.writeRecord(fields);
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }
}
