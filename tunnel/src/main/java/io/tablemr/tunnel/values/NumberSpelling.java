package io.tablemr.tunnel.values;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as people write them: 1,234.5, 1.234,5, 1 234, (12), 12- and the like. */
final class NumberSpelling {
  /** What {@link #plainPoint} returns for any other spelling. */
  static final int NOT_PLAIN = -1;

  private static final int LONGEST = 400;

  private NumberSpelling() {}

  /** Compiled only when a number is not plain. */
  private static final class Forms {
    static final Pattern WITH_POINT = form('.', ',');
    static final Pattern WITH_COMMA = form(',', '.');

    private static Pattern form(char point, char group) {
      String thousands =
          "[1-9]\\d{0,2}(?<mark>[" + group + "'\u2019\\h])\\d{3}(?:\\k<mark>\\d{3})*";
      String lakhs = point == '.' ? "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}" : "";
      return Pattern.compile(
          "(?=[^eE]*\\d)(?<whole>\\d*|%s%s)(?:[%s](?<fraction>\\d*))?(?<exponent>[eE][+-]?\\d{1,4})?"
              .formatted(thousands, lakhs, point));
    }
  }

  /** For digits with perhaps a minus and a point: where the point is, or else {@code end}. */
  static int plainPoint(byte[] text, int start, int end) {
    int first = start < end && text[start] == '-' ? start + 1 : start;
    int point = end;
    for (int at = first; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        if (text[at] != '.' || point != end || at == first || at == end - 1) {
          return NOT_PLAIN;
        }
        point = at;
      }
    }
    return first < end ? point : NOT_PLAIN;
  }

  /** Whether the point of a plain number could also be a thousands separator, as in 1.234. */
  static boolean mayGroup(byte[] text, int start, int point, int end) {
    int first = text[start] == '-' ? start + 1 : start;
    return end - point == 4 && point - first <= 3 && text[first] != '0';
  }

  static Readings read(String text) {
    if (text.isEmpty() || text.length() > LONGEST) {
      return Readings.NONE;
    }
    String digits = text.replace('\u2212', '-');
    int last = digits.length() - 1;
    String sign = "-";
    if (digits.startsWith("(") && digits.endsWith(")")) {
      digits = digits.substring(1, last);
    } else if (digits.startsWith("-")) {
      digits = digits.substring(1);
    } else if (digits.endsWith("-")) {
      digits = digits.substring(0, last);
    } else {
      sign = "";
      digits = digits.startsWith("+") ? digits.substring(1) : digits;
    }
    return new Readings(
        respell(sign, Forms.WITH_POINT.matcher(digits)),
        respell(sign, Forms.WITH_COMMA.matcher(digits)));
  }

  private static String respell(String sign, Matcher parts) {
    if (!parts.matches()) {
      return null;
    }
    StringBuilder plain = new StringBuilder(sign);
    String whole = parts.group("whole");
    for (int i = 0; i < whole.length(); i++) {
      if (Character.isDigit(whole.charAt(i))) {
        plain.append(whole.charAt(i));
      }
    }
    if (whole.isEmpty()) {
      plain.append('0');
    }
    String fraction = parts.group("fraction");
    if (fraction != null && !fraction.isEmpty()) {
      plain.append('.').append(fraction);
    }
    return plain + (parts.group("exponent") == null ? "" : parts.group("exponent"));
  }
}
