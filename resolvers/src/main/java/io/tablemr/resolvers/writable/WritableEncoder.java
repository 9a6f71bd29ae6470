package io.tablemr.resolvers.writable;

import io.tablemr.resolvers.FileFormat;
import io.tablemr.resolvers.JobShape;
import io.tablemr.resolvers.Layout;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.RowEncoder;
import io.tablemr.resolvers.Target;
import io.tablemr.resolvers.text.TextEncoder;
import io.tablemr.resolvers.typed.Binding;
import io.tablemr.resolvers.typed.LazyEncoder;
import io.tablemr.resolvers.typed.NoPart;
import io.tablemr.resolvers.typed.Part;
import io.tablemr.resolvers.typed.TypedEncoder;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;

/** Converts Writables by value. The classes that count are those written, not those declared. */
public final class WritableEncoder extends LazyEncoder {
  private final ResolverSpec spec;

  public WritableEncoder(ResolverSpec spec, JobShape shape, Target target) {
    super(shape, target);
    this.spec = spec;
  }

  @Override
  protected boolean isBlank(Object key, Object value) {
    return NoPart.isAbsent(key) && NoPart.isAbsent(value);
  }

  @Override
  protected Layout bareLayout() {
    return layout(shape.keyClass(), shape.valueClass());
  }

  @Override
  protected RowEncoder forClasses(Class<?> keyClass, Class<?> valueClass) {
    Part key = WritableParts.of(keyClass, "key", shape.conf(), Layout.EMPTY);
    Part value = WritableParts.of(valueClass, "value", shape.conf(), Layout.EMPTY);
    Layout layout = layout(keyClass, valueClass);
    try {
      return new TypedEncoder(target, layout, key, value);
    } catch (Binding.Mismatch mismatch) {
      if (target.existing().isEmpty()) {
        throw mismatch;
      }
      if (keyClass == NullWritable.class && valueClass == MapWritable.class) {
        return ColumnMap.encoder(target, layout);
      }
      boolean mayHoldFields =
          (keyClass == Text.class || valueClass == Text.class) && !key.byName() && !value.byName();
      if (mayHoldFields && !spec.isBinary() && target.writableColumns().size() > 1) {
        return new TextEncoder(spec, shape, target);
      }
      throw mismatch;
    }
  }

  private Layout layout(Class<?> keyClass, Class<?> valueClass) {
    FileFormat format = shape.framing().format();
    Layout layout =
        Layout.of(format)
            .with(Layout.KEY_CLASS, keyClass.getName())
            .with(Layout.VALUE_CLASS, valueClass.getName());
    return format == FileFormat.TEXT
        ? layout.with(Layout.SEPARATOR, TextEncoder.jobSeparator(shape.conf()))
        : layout;
  }
}
