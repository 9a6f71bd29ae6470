package io.tablemr.resolvers.custom;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.Fields;
import io.tablemr.resolvers.Resolver;
import io.tablemr.resolvers.ResolverSpec;
import io.tablemr.resolvers.writable.Instances;
import org.apache.hadoop.conf.Configuration;

/** An instance of the user's resolver class. */
final class CustomResolver {
  private final Resolver<Object, Object> resolver;

  @SuppressWarnings("unchecked") // A job of other types fails in the resolver's own casts.
  CustomResolver(ResolverSpec spec, Configuration conf) {
    Class<?> type = conf.getClassByNameOrNull(spec.className());
    if (type == null) {
      throw UserError.usage(
          "The resolver %s is not built in, and is not on the job's classpath. Add its jar to -classpath.%s"
              .formatted(spec.className(), spec.nearestBuiltIn()));
    }
    if (!Resolver.class.isAssignableFrom(type)) {
      throw UserError.usage(
          "The resolver %s must implement %s.".formatted(type.getName(), Resolver.class.getName()));
    }
    resolver = (Resolver<Object, Object>) Instances.create(type, null);
    resolver.configure(spec.ownProperties(), conf);
  }

  /** Fails, before any work is done, if the class leaves out a method that is needed. */
  Resolver<Object, Object> implementing(String purpose, String... methods) {
    for (String name : methods) {
      Class<?>[] parameters =
          switch (name) {
            case "read" -> new Class<?>[] {Fields.class, Object.class, Object.class};
            case "write" -> new Class<?>[] {Object.class, Object.class, Fields.class};
            default -> new Class<?>[0];
          };
      try {
        if (resolver.getClass().getMethod(name, parameters).getDeclaringClass() == Resolver.class) {
          throw UserError.usage(
              "The resolver %s cannot %s a table: it must implement %s."
                  .formatted(resolver.getClass().getName(), purpose, name));
        }
      } catch (NoSuchMethodException e) {
        throw new IllegalStateException(e);
      }
    }
    return resolver;
  }
}
