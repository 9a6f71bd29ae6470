package io.tablemr.resolvers.avro;

import io.tablemr.resolvers.avro.AvroScalars.Strings;
import io.tablemr.resolvers.typed.Nullable;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.reflect.ReflectData;
import org.apache.avro.specific.SpecificData;

/**
 * The type for a schema in the job's data model. A scalar that looks the same in every model goes
 * straight to its cell, which is the fast path; the rest crosses a {@link Bridge}.
 */
final class ModelTypes {
  private ModelTypes() {}

  static ValueType of(Schema schema, GenericData model) {
    List<Schema> branches = GenericTypes.branches(schema);
    if (branches.size() != 1 || !isStock(model) || !isPlain(branches.get(0), model)) {
      return new Bridged(GenericTypes.of(schema), new Bridge(schema, model));
    }
    Schema scalar = branches.get(0);
    boolean javaStrings =
        model instanceof ReflectData || "String".equals(scalar.getProp(GenericData.STRING_PROP));
    // Avro's reader reuses no string inside a union, so a mapper may keep those.
    Strings utf8 = schema.getType() == Schema.Type.UNION ? Strings.NEW_UTF8 : Strings.REUSED_UTF8;
    ValueType type = AvroScalars.of(scalar, javaStrings ? Strings.JAVA : utf8);
    if (scalar.getType() == Schema.Type.ENUM) {
      type = new ModelEnum(type, scalar, model);
    }
    return schema.isNullable() ? new Nullable(type) : type;
  }

  /** A model of the job's own may make any objects that it likes. */
  static boolean isStock(GenericData model) {
    return List.of(GenericData.class, SpecificData.class, ReflectData.class)
        .contains(model.getClass());
  }

  private static boolean isPlain(Schema schema, GenericData model) {
    return switch (schema.getType()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, ENUM ->
          schema.getProp(SpecificData.CLASS_PROP) == null
              && model.getConversionFor(schema.getLogicalType()) == null;
      default -> false;
    };
  }

  private static final class ModelEnum extends ValueType {
    private final ValueType generic;
    private final Schema schema;
    private final GenericData model;
    private final IdentityHashMap<Object, Object> constants = new IdentityHashMap<>();

    ModelEnum(ValueType generic, Schema schema, GenericData model) {
      super(generic.natural());
      this.generic = generic;
      this.schema = schema;
      this.model = model;
    }

    @Override
    public Object read(Column column, Row row, int cell, Object reuse) {
      return constants.computeIfAbsent(generic.read(column, row, cell, null), this::constant);
    }

    @Override
    public void write(Object value, Column column, Row row, int cell) {
      String symbol = value instanceof Enum<?> constant ? constant.name() : value.toString();
      // A generated enum's constant gains a dollar where its symbol is a Java keyword.
      generic.write(symbol.replace("$", ""), column, row, cell);
    }

    private Object constant(Object symbol) {
      return model.createEnum(symbol.toString(), schema);
    }
  }

  private static final class Bridged extends ValueType {
    private final ValueType generic;
    private final Bridge bridge;

    Bridged(ValueType generic, Bridge bridge) {
      super(generic.natural());
      this.generic = generic;
      this.bridge = bridge;
    }

    @Override
    public boolean nullable() {
      return generic.nullable();
    }

    @Override
    public Object read(Column column, Row row, int cell, Object reuse) {
      return bridge.toModel(generic.read(column, row, cell, null), null);
    }

    @Override
    public void write(Object value, Column column, Row row, int cell) {
      generic.writeOrNull(bridge.toGeneric(value), column, row, cell);
    }
  }
}
