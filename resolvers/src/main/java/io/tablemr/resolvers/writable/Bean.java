package io.tablemr.resolvers.writable;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.typed.Json;
import io.tablemr.resolvers.typed.JsonWriter;
import io.tablemr.resolvers.typed.NestedType;
import io.tablemr.resolvers.typed.ValueType;
import io.tablemr.store.Cells;
import io.tablemr.store.Column;
import io.tablemr.store.Row;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** A user's Writable, seen through its fields. Inside other data it is a JSON object. */
final class Bean extends NestedType {
  private final Class<?> type;
  private final List<Member> members;
  private final Configuration conf;
  private final boolean hasTransientFields;

  /** An accessible field. The commonest primitives pass without boxing. */
  record Member(Field field, ValueType type) {
    void read(Column column, Row row, int cell, Object owner) {
      try {
        Class<?> declared = row.isNull(cell) ? Object.class : field.getType();
        if (declared == int.class) {
          field.setInt(owner, Cells.toInt(column, row, cell));
        } else if (declared == long.class) {
          field.setLong(owner, Cells.toLong(column, row, cell));
        } else if (declared == double.class) {
          field.setDouble(owner, Cells.toDouble(column, row, cell));
        } else {
          field.set(owner, type.readOrNull(column, row, cell, field.get(owner)));
        }
      } catch (IllegalAccessException e) {
        throw inaccessible(e);
      }
    }

    void write(Object owner, Column column, Row row, int cell) {
      try {
        Class<?> declared = field.getType();
        if (declared == int.class || declared == long.class) {
          Cells.putLong(column, field.getLong(owner), row, cell);
        } else if (declared == double.class) {
          Cells.putDouble(column, field.getDouble(owner), row, cell);
        } else {
          type.writeOrNull(field.get(owner), column, row, cell);
        }
      } catch (IllegalAccessException e) {
        throw inaccessible(e);
      }
    }

    private UserError inaccessible(IllegalAccessException cause) {
      return new UserError("the field " + field + " cannot be set. Use a binary column.", cause);
    }
  }

  Bean(Class<?> type, List<Member> members, Configuration conf) {
    super(type.getSimpleName());
    this.type = type;
    this.members = members;
    this.conf = conf;
    hasTransientFields = Instances.hasTransientFields(type);
  }

  List<Member> members() {
    return members;
  }

  /** Fails if an object writes data that it keeps in a transient field, which has no column. */
  void checkComplete(Object value) {
    if (!hasTransientFields) {
      return;
    }
    Writable copy = (Writable) Instances.create(type, conf);
    RuntimeException failure = null;
    try {
      for (Member member : members) {
        member.field().set(copy, member.field().get(value));
      }
      if (Arrays.equals(
          WritableUtils.toByteArray(copy), WritableUtils.toByteArray((Writable) value))) {
        return;
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    } catch (RuntimeException e) {
      failure = e;
    }
    throw new UserError(
        "%s writes data from a transient field, which no column holds. Give it one binary column."
            .formatted(type.getName()),
        failure);
  }

  @Override
  public void toJson(Object value, JsonWriter out) {
    if (!Instances.extendsWithoutState(value.getClass(), type)) {
      throw new UserError(
          "a %s stands where a %s is declared, so its own fields would be lost. Give the key or value one binary column."
              .formatted(value.getClass().getName(), type.getName()));
    }
    checkComplete(value);
    out.startObject();
    for (Member member : members) {
      try {
        out.member(member.field().getName(), member.type(), member.field().get(value));
      } catch (IllegalAccessException e) {
        throw member.inaccessible(e);
      }
    }
    out.endObject();
  }

  @Override
  public Object fromJson(Json json, Object reuse) {
    Object target = reuse == null ? Instances.create(type, conf) : reuse;
    for (Member member : members) {
      Field field = member.field();
      try {
        field.set(target, json.member(field.getName(), member.type(), field.get(target)));
      } catch (IllegalAccessException e) {
        throw member.inaccessible(e);
      }
    }
    return target;
  }
}
