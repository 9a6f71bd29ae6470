package io.tablemr.resolvers.avro;

import io.tablemr.resolvers.typed.CellBytes;
import io.tablemr.resolvers.typed.Decimals;
import io.tablemr.resolvers.typed.JavaTypes;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.util.Utf8;

/**
 * Avro's scalar types, in their generic form: a logical type's value is its raw number or bytes.
 */
final class AvroScalars {
  static final String LOGICAL_TYPE = "logicalType";

  /** What Avro's key-value output makes of a ByteWritable. */
  private static final String BYTE_WRITABLE = "org.apache.avro.mapreduce.Byte";

  private static final int UUID_BYTES = 16;

  private AvroScalars() {}

  /** What a string is read as. */
  enum Strings {
    JAVA,
    NEW_UTF8,
    REUSED_UTF8
  }

  static ValueType of(Schema schema) {
    return of(schema, Strings.REUSED_UTF8);
  }

  static ValueType of(Schema schema, Strings strings) {
    return switch (schema.getType()) {
      case BOOLEAN -> java(boolean.class);
      case INT -> AvroTimes.of(schema).orElseGet(() -> java(int.class));
      case LONG -> AvroTimes.of(schema).orElseGet(() -> java(long.class));
      case FLOAT -> java(float.class);
      case DOUBLE -> java(double.class);
      case STRING -> new StringType(strings);
      case ENUM -> enumeration(schema);
      case BYTES, FIXED -> binary(schema);
      default -> nothing();
    };
  }

  private static ValueType java(Class<?> type) {
    return JavaTypes.of(type).orElseThrow();
  }

  private static ValueType nothing() {
    return JavaTypes.pair(
        Column.of("null", Kind.TEXT),
        Void.class,
        (column, row, cell) -> {
          throw JavaTypes.cannotRead(column, row, cell, "null", "only NULL can");
        },
        (column, value, row, cell) -> row.setNull(cell));
  }

  private static ValueType enumeration(Schema schema) {
    Object[] symbols =
        schema.getEnumSymbols().stream()
            .map(symbol -> new GenericData.EnumSymbol(schema, symbol))
            .toArray();
    return JavaTypes.pair(
        Column.of(schema.getName(), Kind.TEXT),
        Object.class,
        (column, row, cell) -> {
          String text = Cells.text(column, row, cell);
          if (!schema.hasEnumSymbol(text)) {
            throw JavaTypes.noSuchSymbol(column, text, schema.getName(), schema.getEnumSymbols());
          }
          return symbols[schema.getEnumOrdinal(text)];
        },
        (column, value, row, cell) -> Cells.parse(column, value.toString(), row, cell));
  }

  private static ValueType binary(Schema schema) {
    String logical = schema.getProp(LOGICAL_TYPE);
    boolean fixed = schema.getType() == Schema.Type.FIXED;
    if ("decimal".equals(logical) && schema.getObjectProp("precision") instanceof Integer digits) {
      int scale = schema.getObjectProp("scale") instanceof Integer given ? given : 0;
      return decimal(schema, ValueType.decimal("decimal", digits, scale));
    }
    if ("uuid".equals(logical) && fixed && schema.getFixedSize() == UUID_BYTES) {
      return uuid(schema);
    }
    if (schema.getFullName().equals(BYTE_WRITABLE)) {
      return JavaTypes.pair(
          ValueType.integer("byte", Byte.SIZE),
          GenericFixed.class,
          (c, row, i) -> wrap(schema, new byte[] {(byte) Cells.toLong(c, row, i, Byte.SIZE)}),
          (c, value, row, i) -> Cells.putLong(c, value.bytes()[0], row, i));
    }
    CellBytes bytes = new CellBytes();
    return JavaTypes.pair(
        Column.of(schema.getName(), Kind.BINARY),
        Object.class,
        (column, row, cell) -> {
          byte[] copy = bytes.of(column, row, cell).copy();
          if (fixed && copy.length != schema.getFixedSize()) {
            throw JavaTypes.cannotRead(
                column,
                row,
                cell,
                schema.getName(),
                "it is not " + schema.getFixedSize() + " bytes");
          }
          return wrap(schema, copy);
        },
        (column, value, row, cell) -> Cells.putBytes(column, unwrap(value), row, cell));
  }

  private static ValueType decimal(Schema schema, Column type) {
    return JavaTypes.pair(
        type,
        Object.class,
        (column, row, cell) -> {
          BigDecimal value = Decimals.read(type, column, row, cell);
          byte[] unscaled = value.unscaledValue().toByteArray();
          if (schema.getType() == Schema.Type.BYTES) {
            return wrap(schema, unscaled);
          }
          int padding = schema.getFixedSize() - unscaled.length;
          if (padding < 0) {
            throw JavaTypes.cannotRead(column, row, cell, schema.getName(), "it is out of range");
          }
          byte[] padded = new byte[schema.getFixedSize()];
          Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
          System.arraycopy(unscaled, 0, padded, padding, unscaled.length);
          return wrap(schema, padded);
        },
        (column, value, row, cell) ->
            Cells.putDecimal(
                column, new BigDecimal(new BigInteger(unwrap(value)), type.scale()), row, cell));
  }

  private static ValueType uuid(Schema schema) {
    return JavaTypes.pair(
        Column.of("uuid", Kind.TEXT),
        GenericFixed.class,
        (column, row, cell) -> {
          try {
            UUID id = UUID.fromString(Cells.text(column, row, cell));
            ByteBuffer bytes = ByteBuffer.allocate(UUID_BYTES);
            bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
            return wrap(schema, bytes.array());
          } catch (IllegalArgumentException e) {
            throw JavaTypes.cannotRead(column, row, cell, "uuid", "it is not one");
          }
        },
        (column, value, row, cell) -> {
          ByteBuffer bytes = ByteBuffer.wrap(value.bytes());
          Cells.parse(column, new UUID(bytes.getLong(), bytes.getLong()).toString(), row, cell);
        });
  }

  private static Object wrap(Schema schema, byte[] bytes) {
    return schema.getType() == Schema.Type.FIXED
        ? new GenericData.Fixed(schema, bytes)
        : ByteBuffer.wrap(bytes);
  }

  private static byte[] unwrap(Object value) {
    if (value instanceof GenericFixed fixed) {
      return fixed.bytes();
    }
    ByteBuffer buffer = ((ByteBuffer) value).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  private static final class StringType extends ValueType {
    private final Strings strings;
    private final CellBytes bytes = new CellBytes();

    StringType(Strings strings) {
      super(Column.of("string", Kind.TEXT));
      this.strings = strings;
    }

    @Override
    public Object read(Column column, Row row, int cell, Object reuse) {
      bytes.textOf(column, row, cell);
      if (strings == Strings.JAVA) {
        return bytes.string();
      }
      if (strings == Strings.NEW_UTF8 || !(reuse instanceof Utf8 text)) {
        return new Utf8(bytes.copy());
      }
      text.setByteLength(bytes.length());
      System.arraycopy(bytes.array(), bytes.offset(), text.getBytes(), 0, bytes.length());
      return text;
    }

    @Override
    public void write(Object value, Column column, Row row, int cell) {
      if (value instanceof Utf8 text) {
        Cells.parse(column, text.getBytes(), 0, text.getByteLength(), row, cell);
      } else {
        Cells.parse(column, value.toString(), row, cell);
      }
    }
  }
}
