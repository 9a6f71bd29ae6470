package io.tablemr.tunnel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Characters that cannot be seen, as users type them and as messages show them. */
final class Escapes {
  private static final int LONGEST_SHOWN = 60;

  private Escapes() {}

  /** Resolves {@code \t \r \n \\} and octal or Unicode escapes. Any other backslash stays. */
  static String resolve(String typed) {
    if (typed.indexOf('\\') < 0) {
      return typed;
    }
    return Pattern.compile("\\\\([trn\\\\]|[0-3]?[0-7]{1,2}|u\\p{XDigit}{4})")
        .matcher(typed)
        .replaceAll(escape -> Matcher.quoteReplacement(character(escape.group(1))));
  }

  /** Quotes a value for a message, on one line and cut short if it is long. */
  static String quote(String value) {
    StringBuilder shown = new StringBuilder("'");
    for (int code : value.codePoints().limit(LONGEST_SHOWN).toArray()) {
      switch (code) {
        case '\t' -> shown.append("\\t");
        case '\r' -> shown.append("\\r");
        case '\n' -> shown.append("\\n");
        default ->
            shown.append(
                Character.isISOControl(code)
                    ? "\\%03o".formatted(code)
                    : Character.toString(code));
      }
    }
    return shown + (value.codePointCount(0, value.length()) > LONGEST_SHOWN ? "...'" : "'");
  }

  private static String character(String escape) {
    return switch (escape.charAt(0)) {
      case 't' -> "\t";
      case 'r' -> "\r";
      case 'n' -> "\n";
      case '\\' -> "\\";
      case 'u' -> Character.toString(Integer.parseInt(escape.substring(1), 16));
      default -> Character.toString(Integer.parseInt(escape, 8));
    };
  }
}
