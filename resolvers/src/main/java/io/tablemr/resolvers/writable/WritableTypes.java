package io.tablemr.resolvers.writable;

import io.tablemr.resolvers.Layout;
import io.tablemr.resolvers.typed.JavaTypes;
import io.tablemr.resolvers.typed.Nullable;
import io.tablemr.resolvers.typed.ValueType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Writable;

/**
 * Finds the type for a Writable class, and for whatever its fields hold. A place names where in a
 * key or value something stands, for {@link NestedClasses}.
 */
final class WritableTypes {
  private final Configuration conf;
  private final NestedClasses nested;
  private final Set<Class<?>> enclosing = new HashSet<>();

  WritableTypes(Configuration conf, Layout recorded) {
    this.conf = conf;
    this.nested = new NestedClasses(recorded);
  }

  Configuration conf() {
    return conf;
  }

  NestedClasses nested() {
    return nested;
  }

  /** Every class has a type: at worst, its serialized bytes or its text. */
  ValueType of(Class<?> type, String place) {
    return structured(type, place).orElseGet(() -> new Serialized(type, conf));
  }

  private Optional<ValueType> structured(Class<?> type, String place) {
    Optional<ValueType> scalar = Primitive.of(type).or(() -> JavaTypes.of(type));
    if (scalar.isPresent()) {
      return scalar;
    }
    if (Instances.extendsWithoutState(type, MapWritable.class)
        || Instances.extendsWithoutState(type, SortedMapWritable.class)) {
      return Optional.of(new Containers.WritableMap(type, this, place));
    }
    if (Instances.extendsWithoutState(type, ArrayWritable.class)) {
      return Optional.of(new Containers.WritableArray(type, this, place));
    }
    if (Instances.extendsWithoutState(type, ArrayPrimitiveWritable.class)) {
      return Optional.of(new Containers.PrimitiveArray(type, this, place));
    }
    return Writable.class.isAssignableFrom(type) ? bean(type, place) : Optional.empty();
  }

  /** A class maps by field only if all of its state is in fields that have a type. */
  private Optional<ValueType> bean(Class<?> type, String place) {
    if (!enclosing.add(type)) {
      return Optional.empty();
    }
    try {
      List<Bean.Member> members = new ArrayList<>();
      Set<String> names = new HashSet<>();
      for (Field field : Instances.state(type, Object.class)) {
        if (isLibraryState(field) || !names.add(field.getName()) || !field.trySetAccessible()) {
          return Optional.empty();
        }
        Optional<ValueType> held = declared(field.getGenericType(), place + "." + field.getName());
        if (held.isEmpty()) {
          return Optional.empty();
        }
        members.add(new Bean.Member(field, held.get()));
      }
      return members.isEmpty() ? Optional.empty() : Optional.of(new Bean(type, members, conf));
    } finally {
      enclosing.remove(type);
    }
  }

  private static boolean isLibraryState(Field field) {
    String owner = field.getDeclaringClass().getName();
    return owner.startsWith("org.apache.hadoop.io.")
        || owner.startsWith("org.apache.hadoop.mapreduce.lib.")
        || owner.startsWith("org.apache.orc.");
  }

  /** The type of a field, or of the items in one. */
  private Optional<ValueType> declared(Type declared, String place) {
    if (declared instanceof ParameterizedType generic
        && generic.getRawType() instanceof Class<?> raw) {
      Type[] arguments = generic.getActualTypeArguments();
      if (Collection.class.isAssignableFrom(raw) && arguments.length == 1) {
        return declared(arguments[0], place + "[]")
            .map(item -> new Nullable(new Containers.JavaCollection(raw, item)));
      }
      if (Map.class.isAssignableFrom(raw) && arguments.length == 2) {
        Optional<ValueType> keys = declared(arguments[0], place + "<>");
        return declared(arguments[1], place + "{}")
            .flatMap(item -> keys.map(key -> new Nullable(new Containers.JavaMap(raw, key, item))));
      }
      return declared(raw, place);
    }
    if (!(declared instanceof Class<?> type) || enclosing.contains(type)) {
      return Optional.empty();
    }
    if (Writable.class.isAssignableFrom(type)) {
      return Optional.of(
          new Nullable(
              Instances.isConcrete(type) ? of(type, place) : new AnyWritable(this, place)));
    }
    Optional<ValueType> scalar = JavaTypes.of(type);
    if (scalar.isEmpty() && type.isArray()) {
      return declared(type.getComponentType(), place + "[]")
          .map(item -> new Nullable(new Containers.JavaArray(type.getComponentType(), item)));
    }
    return type.isPrimitive() ? scalar : scalar.map(Nullable::new);
  }
}
