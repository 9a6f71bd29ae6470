package io.tablemr.resolvers.writable;

import io.tablemr.resolvers.typed.CellBytes;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Kind;
import io.tablemr.store.Row;
import java.util.Optional;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;

/** One of Hadoop's primitive Writables, or a subclass that adds no state. */
public final class Primitive extends ValueType {
  private enum Base {
    TEXT(Text.class, Kind.TEXT),
    LONG(LongWritable.class, Long.SIZE),
    INT(IntWritable.class, Integer.SIZE),
    DOUBLE(DoubleWritable.class, Kind.DOUBLE),
    FLOAT(FloatWritable.class, Kind.FLOAT),
    BOOLEAN(BooleanWritable.class, Kind.BOOLEAN),
    BYTES(BytesWritable.class, Kind.BINARY),
    VLONG(VLongWritable.class, Long.SIZE),
    VINT(VIntWritable.class, Integer.SIZE),
    SHORT(ShortWritable.class, Short.SIZE),
    BYTE(ByteWritable.class, Byte.SIZE);

    private final Class<? extends Writable> type;
    private final Kind kind;
    private final int bits;

    Base(Class<? extends Writable> type, Kind kind) {
      this.type = type;
      this.kind = kind;
      this.bits = 0;
    }

    Base(Class<? extends Writable> type, int bits) {
      this.type = type;
      this.kind = Kind.INTEGER;
      this.bits = bits;
    }

    Column natural() {
      String name = type.getSimpleName();
      return kind == Kind.INTEGER ? integer(name, bits) : Column.of(name, kind);
    }
  }

  private final Base base;
  private final Class<?> type;
  private final CellBytes bytes = new CellBytes();

  private Primitive(Base base, Class<?> type) {
    super(base.natural());
    this.base = base;
    this.type = type;
  }

  public static Optional<ValueType> of(Class<?> type) {
    for (Base base : Base.values()) {
      if (Instances.extendsWithoutState(type, base.type)) {
        return Optional.of(new Primitive(base, type));
      }
    }
    return Optional.empty();
  }

  /** The column for a class of that name, if it is a number or a boolean. */
  public static Optional<Column> numberColumn(String className) {
    for (Base base : Base.values()) {
      if (base.type.getName().equals(className) && base != Base.TEXT && base != Base.BYTES) {
        return Optional.of(Column.of(className, base.kind));
      }
    }
    return Optional.empty();
  }

  /** The class that holds a column's values best. */
  static Class<?> classFor(Column column) {
    return switch (column.kind()) {
      case BOOLEAN -> BooleanWritable.class;
      case INTEGER ->
          column.size() > 0 && column.size() <= Integer.SIZE
              ? IntWritable.class
              : LongWritable.class;
      case FLOAT -> FloatWritable.class;
      case DOUBLE -> DoubleWritable.class;
      case BINARY -> BytesWritable.class;
      default -> Text.class;
    };
  }

  @Override
  public Object read(Column column, Row row, int cell, Object reuse) {
    Object target = reuse == null ? Instances.create(type, null) : reuse;
    switch (base) {
      case TEXT -> {
        bytes.of(column, row, cell);
        ((Text) target).set(bytes.array(), bytes.offset(), bytes.length());
      }
      case BYTES -> {
        bytes.of(column, row, cell);
        ((BytesWritable) target).set(bytes.array(), bytes.offset(), bytes.length());
      }
      case LONG -> ((LongWritable) target).set(Cells.toLong(column, row, cell));
      case VLONG -> ((VLongWritable) target).set(Cells.toLong(column, row, cell));
      case INT -> ((IntWritable) target).set(Cells.toInt(column, row, cell));
      case VINT -> ((VIntWritable) target).set(Cells.toInt(column, row, cell));
      case SHORT ->
          ((ShortWritable) target).set((short) Cells.toLong(column, row, cell, base.bits));
      case BYTE -> ((ByteWritable) target).set((byte) Cells.toLong(column, row, cell, base.bits));
      case DOUBLE -> ((DoubleWritable) target).set(Cells.toDouble(column, row, cell));
      case FLOAT -> ((FloatWritable) target).set(Cells.toFloat(column, row, cell));
      case BOOLEAN -> ((BooleanWritable) target).set(Cells.toBoolean(column, row, cell));
    }
    return target;
  }

  @Override
  public void write(Object value, Column column, Row row, int cell) {
    if (!base.type.isInstance(value)) {
      throw wrongClass(value, column);
    }
    switch (base) {
      case TEXT -> {
        Text text = (Text) value;
        Cells.parse(column, text.getBytes(), 0, text.getLength(), row, cell);
      }
      case BYTES -> {
        BytesWritable data = (BytesWritable) value;
        Cells.putBytes(column, data.getBytes(), 0, data.getLength(), row, cell);
      }
      case LONG -> Cells.putLong(column, ((LongWritable) value).get(), row, cell);
      case VLONG -> Cells.putLong(column, ((VLongWritable) value).get(), row, cell);
      case INT -> Cells.putLong(column, ((IntWritable) value).get(), row, cell);
      case VINT -> Cells.putLong(column, ((VIntWritable) value).get(), row, cell);
      case SHORT -> Cells.putLong(column, ((ShortWritable) value).get(), row, cell);
      case BYTE -> Cells.putLong(column, ((ByteWritable) value).get(), row, cell);
      case DOUBLE -> Cells.putDouble(column, ((DoubleWritable) value).get(), row, cell);
      case FLOAT -> Cells.putFloat(column, ((FloatWritable) value).get(), row, cell);
      case BOOLEAN -> Cells.putBoolean(column, ((BooleanWritable) value).get(), row, cell);
    }
  }
}
