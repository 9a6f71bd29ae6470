package io.tablemr.engine.classes;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericData;
import org.apache.avro.reflect.ReflectData;
import org.apache.avro.specific.SpecificData;

/** Empties the caches in which Avro keeps a job's classes. It has no method for that. */
final class AvroCaches {
  private AvroCaches() {}

  static void clear() {
    for (SpecificData model :
        List.of(SpecificData.get(), ReflectData.get(), ReflectData.AllowNull.get())) {
      clear(SpecificData.class, "classCache", model);
      clear(GenericData.class, "defaultValueCache", model);
    }
    clear(ReflectData.class, "CLASS_CACHE", null);
  }

  private static void clear(Class<?> owner, String name, Object model) {
    try {
      Field cache = owner.getDeclaredField(name);
      cache.setAccessible(true);
      ((Map<?, ?>) cache.get(model)).clear();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Avro has no " + name, e);
    }
  }
}
