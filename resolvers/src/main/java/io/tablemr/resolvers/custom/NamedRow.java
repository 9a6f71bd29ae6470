package io.tablemr.resolvers.custom;

import io.tablemr.base.Suggestions;
import io.tablemr.base.UserError;
import io.tablemr.resolvers.Fields;
import io.tablemr.resolvers.typed.JavaTypes;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A row whose cells are reached by their columns' names. */
final class NamedRow implements Fields {
  private final List<Column> columns;
  private final List<String> names;
  private final Map<String, Integer> cells = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Class<?>, ValueType> types = new HashMap<>();
  private Row row;

  NamedRow(List<Column> columns) {
    this.columns = columns;
    names = columns.stream().map(Column::name).toList();
    for (int i = 0; i < names.size(); i++) {
      cells.put(names.get(i), i);
    }
  }

  static ValueType typeOf(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return JavaTypes.of(parent != null && parent.isEnum() ? parent : type)
        .orElseThrow(
            () ->
                new UserError(
                    "a column cannot be converted to or from %s. Use String, a boxed number, BigDecimal, byte[] or a java.time class."
                        .formatted(type.getName())));
  }

  NamedRow over(Row current) {
    row = current;
    return this;
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast refuses the box of a primitive type.
  public <T> T get(String column, Class<T> type) {
    int cell = cell(column);
    ValueType held = types.computeIfAbsent(type, NamedRow::typeOf);
    return row.isNull(cell) && !type.isPrimitive()
        ? null
        : (T) held.readOrNull(columns.get(cell), row, cell, null);
  }

  @Override
  public void set(String column, Object value) {
    int cell = cell(column);
    Class<?> type = value == null ? String.class : value.getClass();
    types
        .computeIfAbsent(type, NamedRow::typeOf)
        .writeOrNull(
            value instanceof byte[] bytes ? bytes.clone() : value, columns.get(cell), row, cell);
  }

  private int cell(String column) {
    Integer cell = cells.get(column);
    if (cell == null) {
      throw new UserError(
          "the resolver asks for the column %s, which is not among %s.%s"
              .formatted(column, names, Suggestions.didYouMean(column, names)));
    }
    return cell;
  }
}
