package io.tablemr.launcher.results;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An array of objects, one to a line. */
final class JsonPrinter implements RowPrinter {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator(",\n")
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final List<Column> columns;
  private final List<String> names = new ArrayList<>();
  private final JsonGenerator json;

  JsonPrinter(List<Column> columns, OutputStream out) throws IOException {
    this.columns = columns;
    // A reader keeps one value for each name, so a repeated name gets a number.
    Set<String> taken = new HashSet<>();
    for (Column column : columns) {
      String name = column.name();
      for (int number = 2; !taken.add(name); number++) {
        name = column.name() + "_" + number;
      }
      names.add(name);
    }
    json = FACTORY.createGenerator(out);
    json.writeRaw('[');
  }

  @Override
  public void print(Row row) throws IOException {
    json.writeStartObject();
    for (int cell = 0; cell < columns.size(); cell++) {
      json.writeFieldName(names.get(cell));
      if (row.isNull(cell)) {
        json.writeNull();
      } else {
        printValue(columns.get(cell), row, cell);
      }
    }
    json.writeEndObject();
  }

  @Override
  public void finish() throws IOException {
    json.writeRaw("]\n");
    json.flush();
  }

  private void printValue(Column column, Row row, int cell) throws IOException {
    switch (column.kind()) {
      case BOOLEAN -> json.writeBoolean(row.getLong(cell) != 0);
      case INTEGER -> json.writeNumber(row.getLong(cell));
      case FLOAT -> json.writeNumber((float) row.getDouble(cell));
      case DOUBLE -> json.writeNumber(row.getDouble(cell));
      case DECIMAL, JSON -> printAsJsonIfItIs(row.getString(cell));
      default -> json.writeString(Cells.text(column, row, cell));
    }
  }

  /** A decimal may be NaN, and some stores let any text into a JSON column. */
  private void printAsJsonIfItIs(String text) throws IOException {
    boolean valid;
    try (JsonParser parser = FACTORY.createParser(text)) {
      valid = parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JsonProcessingException notJson) {
      valid = false;
    }
    if (valid) {
      json.writeRawValue(text);
    } else {
      json.writeString(text);
    }
  }
}
