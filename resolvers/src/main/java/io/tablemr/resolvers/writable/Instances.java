package io.tablemr.resolvers.writable;

import io.tablemr.base.UserError;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.util.ReflectionUtils;

/** Loads, makes and looks into the job's classes. */
public final class Instances {
  private Instances() {}

  /**
   * @param origin says who names the class, for the message if it is missing
   */
  public static Class<?> load(String name, Configuration conf, String origin) {
    try {
      return conf.getClassByName(name.strip());
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new UserError(
          "%s names the class %s, which is not on the classpath. Check its spelling, or add its jar to -classpath."
              .formatted(origin, name),
          e);
    }
  }

  /**
   * @param conf is given to a class that is Configurable, unless it is null
   */
  public static Object create(Class<?> type, Configuration conf) {
    if (type == NullWritable.class) {
      return NullWritable.get();
    }
    try {
      return ReflectionUtils.newInstance(type, conf);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof NoSuchMethodException
          || e.getCause() instanceof InstantiationException) {
        throw new UserError(
            "%s cannot be made: it needs a constructor with no arguments."
                .formatted(type.getName()),
            e);
      }
      throw e;
    }
  }

  static boolean isConcrete(Class<?> type) {
    return type != Object.class && !Modifier.isAbstract(type.getModifiers());
  }

  static boolean extendsWithoutState(Class<?> type, Class<?> base) {
    return type == base || (base.isAssignableFrom(type) && state(type, base).isEmpty());
  }

  static boolean hasTransientFields(Class<?> type) {
    return type != null
        && (Arrays.stream(type.getDeclaredFields())
                .anyMatch(
                    field ->
                        Modifier.isTransient(field.getModifiers())
                            && !Modifier.isStatic(field.getModifiers()))
            || hasTransientFields(type.getSuperclass()));
  }

  /** The fields that hold an object's data, below some superclass; a parent's come first. */
  static List<Field> state(Class<?> type, Class<?> below) {
    List<Field> fields = new ArrayList<>();
    if (type != below && type != null) {
      fields.addAll(state(type.getSuperclass(), below));
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.isSynthetic()
            && !Configuration.class.isAssignableFrom(field.getType())) {
          fields.add(field);
        }
      }
    }
    return fields;
  }
}
