package io.tablemr.resolvers.writable;

import io.tablemr.resolvers.typed.JavaTypes;
import io.tablemr.resolvers.typed.Json;
import io.tablemr.resolvers.typed.JsonWriter;
import io.tablemr.resolvers.typed.NestedType;
import io.tablemr.resolvers.typed.ValueType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Hadoop's and Java's maps and arrays, as JSON objects and arrays. */
final class Containers {
  private Containers() {}

  /** The caller has checked that the map is declared to take what will be put in it. */
  @SuppressWarnings("unchecked")
  private static Map<Object, Object> emptied(Map<?, ?> map) {
    map.clear();
    return (Map<Object, Object>) map;
  }

  @SuppressWarnings("unchecked")
  private static Collection<Object> emptied(Collection<?> collection) {
    collection.clear();
    return (Collection<Object>) collection;
  }

  /**
   * Fills what a constructor has put in a field, which may have a comparator, or else a new one.
   */
  private static Object refill(
      Object reuse, Class<?> declared, List<Class<?>> usual, Consumer<Object> fill) {
    Object target = reuse == null ? newInstance(declared, usual) : reuse;
    try {
      fill.accept(target);
    } catch (UnsupportedOperationException unmodifiable) {
      target = newInstance(declared, usual);
      fill.accept(target);
    }
    return target;
  }

  /** Makes an instance of a declared class, or of the first usual one that implements it. */
  private static Object newInstance(Class<?> declared, List<Class<?>> usual) {
    return Instances.create(
        usual.stream().filter(declared::isAssignableFrom).findFirst().orElse(declared), null);
  }

  /** A MapWritable or SortedMapWritable. */
  static final class WritableMap extends NestedType {
    private final Class<?> type;
    private final AnyWritable keys;
    private final AnyWritable values;

    WritableMap(Class<?> type, WritableTypes types, String place) {
      super(type.getSimpleName());
      this.type = type;
      keys = new AnyWritable(types, place + "<>");
      values = new AnyWritable(types, place + "{}");
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      out.startObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        String name = out.name(keys.typeOf(entry.getKey()), entry.getKey());
        values.noteUnder(name, entry.getValue());
        out.member(name, values, entry.getValue());
      }
      out.endObject();
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      Map<Object, Object> map =
          emptied((Map<?, ?>) (reuse == null ? Instances.create(type, null) : reuse));
      json.members()
          .forEach(
              (name, member) ->
                  map.put(
                      JsonWriter.readName(keys.typeFor(Json.string(name), ""), name),
                      values.read(member, name)));
      return map;
    }
  }

  /** An ArrayWritable. A subclass knows the class of its items. */
  static final class WritableArray extends NestedType {
    private final Class<?> type;
    private final AnyWritable items;

    WritableArray(Class<?> type, WritableTypes types, String place) {
      super(type.getSimpleName());
      this.type = type;
      items = new AnyWritable(types, place + "[]");
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      out.array(items, Arrays.asList(((ArrayWritable) value).get()));
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      if (reuse == null && type == ArrayWritable.class) {
        Writable[] read =
            json.items().stream()
                .map(item -> (Writable) items.read(item, ""))
                .toArray(Writable[]::new);
        return new ArrayWritable(read.length == 0 ? Text.class : read[0].getClass(), read);
      }
      ArrayWritable array = (ArrayWritable) (reuse == null ? Instances.create(type, null) : reuse);
      ValueType itemType = items.type(array.getValueClass());
      array.set(
          json.items().stream()
              .map(item -> (Writable) itemType.fromJson(item, null))
              .toArray(Writable[]::new));
      return array;
    }
  }

  /** An ArrayPrimitiveWritable. */
  static final class PrimitiveArray extends NestedType {
    private static final List<Class<?>> PRIMITIVES =
        List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class);

    private final Class<?> type;
    private final NestedClasses nested;
    private final String itemPlace;

    PrimitiveArray(Class<?> type, WritableTypes types, String place) {
      super(type.getSimpleName());
      this.type = type;
      nested = types.nested();
      itemPlace = place + "()";
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      ArrayPrimitiveWritable array = (ArrayPrimitiveWritable) value;
      nested.note(itemPlace, array.getComponentType());
      typeOf(array.getComponentType()).toJson(array.get(), out);
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      ArrayPrimitiveWritable array =
          (ArrayPrimitiveWritable) (reuse == null ? Instances.create(type, null) : reuse);
      Class<?> component = array.getDeclaredComponentType();
      array.set(typeOf(component == null ? component(json) : component).fromJson(json, null));
      return array;
    }

    private Class<?> component(Json json) {
      String recorded = nested.recorded(itemPlace, "").orElse("");
      boolean whole = json.items().stream().allMatch(item -> item.type() == Json.Type.INTEGER);
      return PRIMITIVES.stream()
          .filter(primitive -> primitive.getName().equals(recorded))
          .findFirst()
          .orElse(whole ? long.class : double.class);
    }

    private static ValueType typeOf(Class<?> component) {
      return new JavaArray(component, JavaTypes.of(component).orElseThrow());
    }
  }

  /** A field that is an array. */
  static final class JavaArray extends NestedType {
    private final Class<?> component;
    private final ValueType itemType;

    JavaArray(Class<?> component, ValueType itemType) {
      super(component.getSimpleName() + "[]");
      this.component = component;
      this.itemType = itemType;
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      out.array(
          itemType,
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      List<Json> items = json.items();
      Object array = Array.newInstance(component, items.size());
      for (int i = 0; i < items.size(); i++) {
        Array.set(array, i, itemType.fromJsonOrNull(items.get(i), null));
      }
      return array;
    }
  }

  /** A field that is a list or a set. */
  static final class JavaCollection extends NestedType {
    private static final List<Class<?>> USUAL =
        List.of(ArrayList.class, LinkedHashSet.class, TreeSet.class, LinkedList.class);

    private final Class<?> type;
    private final ValueType itemType;

    JavaCollection(Class<?> type, ValueType itemType) {
      super(type.getSimpleName());
      this.type = type;
      this.itemType = itemType;
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      out.array(itemType, (Collection<?>) value);
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      return refill(
          reuse,
          type,
          USUAL,
          target -> {
            Collection<Object> items = emptied((Collection<?>) target);
            for (Json item : json.items()) {
              items.add(itemType.fromJsonOrNull(item, null));
            }
          });
    }
  }

  /** A field that is a map. */
  static final class JavaMap extends NestedType {
    private static final List<Class<?>> USUAL = List.of(LinkedHashMap.class, TreeMap.class);

    private final Class<?> type;
    private final ValueType keyType;
    private final ValueType valueType;

    JavaMap(Class<?> type, ValueType keyType, ValueType valueType) {
      super(type.getSimpleName());
      this.type = type;
      this.keyType = keyType;
      this.valueType = valueType;
    }

    @Override
    public void toJson(Object value, JsonWriter out) {
      out.map(keyType, valueType, (Map<?, ?>) value);
    }

    @Override
    public Object fromJson(Json json, Object reuse) {
      return refill(
          reuse, type, USUAL, map -> json.putInto(emptied((Map<?, ?>) map), keyType, valueType));
    }
  }
}
