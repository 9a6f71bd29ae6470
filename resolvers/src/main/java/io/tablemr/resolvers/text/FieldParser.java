package io.tablemr.resolvers.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Fills one reused row from the fields of a line. */
final class FieldParser {
  private final Column[] columns;
  private final Separator separator;
  private final byte[] nullSpelling;
  private final Row row;

  FieldParser(List<Column> columns, Separator separator, Optional<String> namedNull) {
    this.columns = columns.toArray(new Column[0]);
    this.separator = separator;
    this.row = new Row(columns.size());
    boolean fileOfLines = columns.size() == 1 && columns.get(0).kind() == Kind.TEXT;
    String spelling = namedNull.orElse(fileOfLines ? "" : TextOptions.DEFAULT_NULL);
    nullSpelling = fileOfLines && spelling.isEmpty() ? null : spelling.getBytes(UTF_8);
  }

  Row row() {
    return row;
  }

  /** Fills so many cells from the range's first fields. */
  void split(byte[] bytes, int start, int end, int firstCell, int cells) {
    int from = start;
    for (int cell = firstCell; cell < firstCell + cells; cell++) {
      int to = separator.find(bytes, from, end);
      whole(bytes, from, to, cell);
      from = to + separator.bytes().length;
    }
  }

  /** Fills one cell from all of the range. */
  void whole(byte[] bytes, int start, int end, int cell) {
    if ((start == end && columns[cell].kind() != Kind.TEXT)
        || (nullSpelling != null
            && Arrays.equals(bytes, start, end, nullSpelling, 0, nullSpelling.length))) {
      row.setNull(cell);
    } else {
      Cells.parse(columns[cell], bytes, start, end - start, row, cell);
    }
  }
}
