package io.tablemr.store.database;

import io.tablemr.base.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names as users type them. */
public final class Names {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^.\"`]+?))\\s*(\\.|$)");

  /** One step of a dotted name. */
  public record Part(String text, boolean quoted) {}

  private Names() {}

  /** Splits at dots that are not quoted. What is no well-formed name is taken whole. */
  public static List<Part> parse(String name) {
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(name);
    while (part.find()) {
      if (part.group(3) != null) {
        parts.add(new Part(part.group(3), false));
      } else if (part.group(1) != null) {
        parts.add(new Part(part.group(1).replace("\"\"", "\""), true));
      } else {
        parts.add(new Part(part.group(2).replace("``", "`"), true));
      }
      if (part.group(4).isEmpty()) {
        return parts;
      }
    }
    return List.of(new Part(name, true));
  }

  static String quoteIfNeeded(String name) {
    boolean plain =
        name.equals(name.strip()) && name.chars().noneMatch(c -> c == '.' || c == '"' || c == '`');
    return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The candidate with exactly this name, or else the only one that has it in another case. */
  static <T> Optional<T> match(String name, List<T> candidates, Function<T, String> nameOf) {
    List<T> alike = new ArrayList<>();
    for (T candidate : candidates) {
      String known = nameOf.apply(candidate);
      if (known.equals(name)) {
        return Optional.of(candidate);
      } else if (known.equalsIgnoreCase(name)) {
        alike.add(candidate);
      }
    }
    if (alike.size() > 1) {
      throw new UserError(
          "The name %s could mean %s. Spell it in the exact case."
              .formatted(name, String.join(" or ", alike.stream().map(nameOf).toList())));
    }
    return alike.stream().findFirst();
  }
}
