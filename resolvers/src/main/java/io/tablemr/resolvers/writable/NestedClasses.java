package io.tablemr.resolvers.writable;

import io.tablemr.base.UserError;
import io.tablemr.resolvers.Layout;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The classes of the Writables inside maps and arrays, which their JSON does not tell. Writers note
 * them by place, the layout keeps them, and readers ask.
 */
final class NestedClasses {
  /** A map whose values differ in class is really a record, and a record has few keys. */
  private static final int MOST_KEYS = 64;

  private static final Optional<String> SEVERAL = Optional.of(Layout.SEVERAL_CLASSES);

  private final Layout recorded;
  private final Map<String, String> byPlace = new HashMap<>();
  private final Map<String, Map<String, String>> byKey = new HashMap<>();

  NestedClasses(Layout recorded) {
    this.recorded = recorded;
  }

  void note(String place, Class<?> type) {
    byPlace.merge(place, type.getName(), NestedClasses::same);
  }

  void note(String place, String key, Class<?> type) {
    Map<String, String> keys = byKey.computeIfAbsent(place, unused -> new HashMap<>());
    if (keys.size() < MOST_KEYS || keys.containsKey(key)) {
      keys.merge(key, type.getName(), NestedClasses::same);
    }
  }

  /** The recorded class at a place, or under one key there. Fails if it could be several. */
  Optional<String> recorded(String place, String key) {
    Optional<String> name = recorded.get(Layout.NESTED_CLASS + place);
    if (name.equals(SEVERAL)) {
      name = recorded.get(Layout.NESTED_CLASS + place + ":" + key).or(() -> SEVERAL);
    }
    if (name.equals(SEVERAL)) {
      throw new UserError(
          "it was written from Writables of several classes, which JSON does not tell apart. Write it to a binary column instead.");
    }
    return name;
  }

  Map<String, String> learnt() {
    Map<String, String> attributes = new HashMap<>();
    byPlace.forEach(
        (place, name) -> {
          attributes.put(Layout.NESTED_CLASS + place, name);
          if (name.equals(Layout.SEVERAL_CLASSES)) {
            byKey
                .getOrDefault(place, Map.of())
                .forEach(
                    (key, type) -> attributes.put(Layout.NESTED_CLASS + place + ":" + key, type));
          }
        });
    return attributes;
  }

  private static String same(String known, String next) {
    return known.equals(next) ? known : Layout.SEVERAL_CLASSES;
  }
}
