package io.tablemr.resolvers.typed;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tablemr.base.UserError;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;

/** Spells nested data as compact JSON. A scalar is spelt as it would be in a column of its own. */
public final class JsonWriter {
  private final StringWriter text = new StringWriter();
  private final Row scratch = new Row(1);
  private JsonGenerator out;
  private int depth;

  private interface Step {
    void run() throws IOException;
  }

  public String spell(ValueType type, Object value) {
    text.getBuffer().setLength(0);
    depth = 0;
    run(() -> out = Json.FACTORY.createGenerator(text));
    value(type, value);
    run(out::close);
    return text.toString();
  }

  /** Writes a value, which may be null. */
  public void value(ValueType type, Object value) {
    if (value == null) {
      writeNull();
    } else {
      type.toJson(value, this);
    }
  }

  public void writeNull() {
    run(out::writeNull);
  }

  public void array(ValueType itemType, Iterable<?> items) {
    enter();
    run(out::writeStartArray);
    for (Object item : items) {
      value(itemType, item);
    }
    run(out::writeEndArray);
    depth--;
  }

  public void map(ValueType keyType, ValueType valueType, Map<?, ?> map) {
    startObject();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() == null) {
        throw new UserError("a map has a null key, which JSON cannot hold.");
      }
      member(name(keyType, entry.getKey()), valueType, entry.getValue());
    }
    endObject();
  }

  public void startObject() {
    enter();
    run(out::writeStartObject);
  }

  public void member(String name, ValueType type, Object value) {
    run(() -> out.writeFieldName(name));
    value(type, value);
  }

  public void endObject() {
    run(out::writeEndObject);
    depth--;
  }

  /** Spells a map's key as a member's name, which {@link #readName} reads back. */
  public String name(ValueType type, Object key) {
    return type.isNested() ? new JsonWriter().spell(type, key) : scalarText(type, key);
  }

  public static Object readName(ValueType type, String name) {
    return type.fromJson(type.isNested() ? Json.parse(name) : Json.string(name), null);
  }

  void scalar(ValueType type, Object value) {
    String spelt = scalarText(type, value);
    boolean bare =
        switch (type.natural().kind()) {
          case BOOLEAN, INTEGER, DECIMAL -> true;
          case FLOAT, DOUBLE -> Double.isFinite(scratch.getDouble(0));
          default -> false;
        };
    run(bare ? () -> out.writeRawValue(spelt) : () -> out.writeString(spelt));
  }

  private String scalarText(ValueType type, Object value) {
    Column column = type.natural();
    type.write(value, column, scratch, 0);
    if (column.kind() != Kind.BINARY) {
      return Cells.text(column, scratch, 0);
    }
    int start = scratch.offset(0);
    return Base64.getEncoder()
        .encodeToString(Arrays.copyOfRange(scratch.array(0), start, start + scratch.length(0)));
  }

  private void enter() {
    if (++depth > Json.MAX_DEPTH) {
      throw Json.tooDeep();
    }
  }

  private static void run(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
