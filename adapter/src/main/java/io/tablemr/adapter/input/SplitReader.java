package io.tablemr.adapter.input;

import io.tablemr.base.TaskPosition;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.store.Cells;
import io.tablemr.store.Row;
import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;

/** Gives a mapper of either API the records of one split of a table. */
final class SplitReader {
  private static final int SHOWN_CHARS = 200;

  private final PlannedFile file;
  private final RowDecoder decoder;
  private final SplitRows.Range range;
  private final long start;
  private final long length;
  private boolean headerDue;
  private long offset;
  private long rowsRead;
  private Row current;
  private boolean closed;

  SplitReader(
      PlannedFile file, long start, long length, Configuration conf, Credentials credentials)
      throws IOException {
    this.file = file;
    this.start = start;
    this.length = length;
    decoder = file.decoder(conf);
    // As in a file of lines, a record that starts on a boundary belongs to the split before.
    int shift = file.reading().stock() == StockInput.N_LINE ? 0 : 1;
    range =
        file.rows()
            .open(
                start == 0 ? 0 : start + shift, start + length + shift, decoder, conf, credentials);
    offset = range.offset();
    headerDue = start == 0;
    TaskPosition.track(() -> current == null ? null : describeRow());
  }

  Object createKey() {
    return decoder.createKey();
  }

  Object createValue() {
    return decoder.createValue();
  }

  boolean next(Object key, Object value) throws IOException {
    if (headerDue) {
      headerDue = false;
      if (decoder.header(key, value) > 0) {
        return true;
      }
    }
    current = rowsRead == range.count() || closed ? null : range.rows().next();
    if (current == null) {
      file.rowsBySplit().put(start, rowsRead);
      close();
      return false;
    }
    rowsRead++;
    try {
      offset += decoder.decode(current, offset, key, value);
    } catch (UserError e) {
      current = null;
      // The resolver quotes the row, but cannot know its number.
      String prefix = "Table " + file.table() + ", row ";
      throw range.firstRow() == SplitRows.UNKNOWN
          ? e
          : e.reworded(
              e.getMessage().replace(prefix, prefix + (range.firstRow() + rowsRead) + " "));
    }
    return true;
  }

  long position() {
    return offset;
  }

  float progress() {
    return closed || length == 0 ? 1 : Math.min(1, (float) (offset - start) / length);
  }

  void close() throws IOException {
    if (!closed) {
      closed = true;
      range.rows().close();
    }
  }

  private String describeRow() {
    StringJoiner cells = new StringJoiner(", ", "(", ")");
    for (int cell = 0; cell < current.width(); cell++) {
      cells.add(
          current.isNull(cell) ? "NULL" : Cells.text(file.columns().get(cell), current, cell));
    }
    String text = cells.toString();
    String shown = text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "...)" : text;
    String which =
        range.firstRow() == SplitRows.UNKNOWN ? "a row" : "row " + (range.firstRow() + rowsRead);
    return which
        + " of table "
        + file.table()
        + ": "
        + shown.replace("\n", "\\n").replace("\r", "\\r");
  }
}
