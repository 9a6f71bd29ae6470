package io.tablemr.resolvers.typed;

import io.tablemr.store.Column;
import io.tablemr.store.Row;

/** Another type, with null among its values. */
public final class Nullable extends ValueType {
  private final ValueType type;

  public Nullable(ValueType type) {
    super(type.natural());
    this.type = type;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public boolean isNested() {
    return type.isNested();
  }

  @Override
  public Object read(Column column, Row row, int cell, Object reuse) {
    return type.read(column, row, cell, reuse);
  }

  @Override
  public void write(Object value, Column column, Row row, int cell) {
    type.write(value, column, row, cell);
  }

  @Override
  public void toJson(Object value, JsonWriter out) {
    type.toJson(value, out);
  }

  @Override
  public Object fromJson(Json json, Object reuse) {
    return type.fromJson(json, reuse);
  }
}
