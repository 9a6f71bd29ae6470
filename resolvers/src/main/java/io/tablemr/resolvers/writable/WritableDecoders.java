package io.tablemr.resolvers.writable;

import io.tablemr.resolvers.FileFormat;
import io.tablemr.resolvers.Framing;
import io.tablemr.resolvers.JobShape;
import io.tablemr.resolvers.Layout;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.RowDecoder;
import io.tablemr.resolvers.text.FieldsDecoder;
import io.tablemr.resolvers.text.FieldsDecoder.Span;
import io.tablemr.resolvers.text.LineDecoder;
import io.tablemr.resolvers.text.TextOptions;
import io.tablemr.resolvers.typed.NoPart;
import io.tablemr.resolvers.typed.TypedDecoder;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;

/** Chooses how rows become Writables, for the text formats and for SequenceFiles. */
public final class WritableDecoders {
  private final ResolverSpec spec;
  private final JobShape shape;
  private final String table;
  private final List<Column> columns;
  private final Layout recorded;

  public WritableDecoders(ResolverSpec spec, JobShape shape, String table, List<Column> columns) {
    this.spec = spec;
    this.shape = shape;
    this.table = table;
    this.columns = columns;
    this.recorded = spec.recordedLayout();
  }

  public RowDecoder forText() {
    boolean keyValue = shape.framing() == Framing.KEY_VALUE_LINES;
    if (spec.isBinary() && wantsTypes(keyValue ? Text.class : LongWritable.class)) {
      return byType();
    }
    if (isCombined()) {
      return new LineDecoder(spec, shape, table, columns);
    }
    return new FieldsDecoder(
        spec, table, columns, uncombined(shape.keyClass(), 0), uncombined(shape.valueClass(), 1));
  }

  public RowDecoder forSequenceFile() {
    if (recorded.is(FileFormat.SEQUENCE_FILE) && recorded.has(Layout.SEPARATOR)) {
      return asSplitOnWriting();
    }
    if (spec.isText() && isCombined() && takes(shape.valueClass(), Text.class)) {
      if (takes(shape.keyClass(), LongWritable.class)) {
        return new LineDecoder(spec, shape, table, columns);
      }
      int keyWidth = shape.keyClass() == NullWritable.class ? 0 : 1;
      return split(shape.keyClass(), keyWidth, Text.class);
    }
    return byType();
  }

  public RowDecoder forSequenceFileAsText() {
    JobShape open = new JobShape(Framing.SEQUENCE_FILE, Object.class, Object.class, shape.conf());
    return new AsText(new WritableDecoders(spec, open, table, columns).forSequenceFile());
  }

  private boolean isCombined() {
    return TextOptions.of(spec).combine() || columns.size() == 1;
  }

  /** Whether a text format's mapper is meant to get typed columns, and not lines. */
  private boolean wantsTypes(Class<?> keyOfLines) {
    if (!takes(shape.keyClass(), keyOfLines) || !takes(shape.valueClass(), Text.class)) {
      return true;
    }
    return !recorded.is(FileFormat.TEXT)
        && declared(ResolverSpec.KEY_CLASS, shape.keyClass()).isPresent()
        && declared(ResolverSpec.VALUE_CLASS, shape.valueClass()).isPresent()
        && columns.size() > 1;
  }

  private static Span uncombined(Class<?> mappers, int column) {
    return new Span(takes(mappers, Text.class) ? Text.class : mappers, column, column + 1);
  }

  private RowDecoder asSplitOnWriting() {
    Class<?> key = written(Layout.KEY_CLASS, shape.keyClass()).orElse(shape.keyClass());
    Class<?> value = written(Layout.VALUE_CLASS, shape.valueClass()).orElse(shape.valueClass());
    int keyWidth = Integer.parseInt(recorded.get(Layout.KEY_WIDTH).orElse("1"));
    return split(key, key == NullWritable.class ? 0 : Math.min(keyWidth, columns.size()), value);
  }

  private RowDecoder split(Class<?> key, int keyWidth, Class<?> value) {
    return new FieldsDecoder(
        spec,
        table,
        columns,
        new Span(key, 0, keyWidth),
        new Span(value, keyWidth, columns.size()));
  }

  private RowDecoder byType() {
    Optional<Class<?>> key = known(ResolverSpec.KEY_CLASS, Layout.KEY_CLASS, shape.keyClass());
    Optional<Class<?>> value =
        known(ResolverSpec.VALUE_CLASS, Layout.VALUE_CLASS, shape.valueClass());
    if ((recorded.has(Layout.COLUMN_MAP) && takes(shape.valueClass(), MapWritable.class))
        || (key.isEmpty() && value.isEmpty() && columns.size() > 2)) {
      return new TypedDecoder(table, columns, recorded, NoPart.ABSENT, new ColumnMap(columns));
    }
    Class<?> keyClass =
        key.orElse(
            columns.size() == 1 && value.isPresent() && value.get() != NullWritable.class
                ? NullWritable.class
                : Primitive.classFor(columns.get(0)));
    int next = WritableParts.of(keyClass, "key", shape.conf(), recorded).fields().size();
    Class<?> valueClass =
        value.orElse(
            next < columns.size() ? Primitive.classFor(columns.get(next)) : NullWritable.class);
    return new TypedDecoder(
        table,
        columns,
        recorded,
        WritableParts.of(keyClass, "key", shape.conf(), recorded),
        WritableParts.of(valueClass, "value", shape.conf(), recorded));
  }

  /** The mapping's class, or else the one written, or else the mapper's own. */
  private Optional<Class<?>> known(String property, String attribute, Class<?> mappers) {
    return declared(property, mappers)
        .or(() -> written(attribute, mappers))
        .or(() -> Instances.isConcrete(mappers) ? Optional.of(mappers) : Optional.empty());
  }

  private Optional<Class<?>> declared(String property, Class<?> mappers) {
    return Optional.ofNullable(spec.properties().get(property))
        .<Class<?>>map(name -> Instances.load(name, shape.conf(), property))
        .filter(type -> takes(mappers, type));
  }

  private Optional<Class<?>> written(String attribute, Class<?> mappers) {
    return recorded
        .get(attribute)
        .filter(name -> recorded.is(FileFormat.SEQUENCE_FILE))
        .<Class<?>>map(name -> shape.conf().getClassByNameOrNull(name))
        .filter(type -> Instances.isConcrete(type) && takes(mappers, type));
  }

  private static boolean takes(Class<?> mappers, Class<?> type) {
    return mappers.isAssignableFrom(type);
  }

  /** Gives keys and values as their text, as SequenceFileAsTextInputFormat does. */
  private static final class AsText implements RowDecoder {
    private final RowDecoder typed;
    private final Object typedKey;
    private final Object typedValue;

    AsText(RowDecoder typed) {
      this.typed = typed;
      typedKey = typed.createKey();
      typedValue = typed.createValue();
    }

    @Override
    public Object createKey() {
      return new Text();
    }

    @Override
    public Object createValue() {
      return new Text();
    }

    @Override
    public int decode(Row row, long offset, Object key, Object value) {
      int bytes = typed.decode(row, offset, typedKey, typedValue);
      ((Text) key).set(typedKey.toString());
      ((Text) value).set(typedValue.toString());
      return bytes;
    }

    @Override
    public int measure(Row row) {
      return typed.measure(row);
    }
  }
}
