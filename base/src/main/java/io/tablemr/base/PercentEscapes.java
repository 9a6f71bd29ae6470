package io.tablemr.base;

import java.util.HexFormat;

/** {@code %XX} for an ASCII character, as in the names of Hive's {@code column=value} folders. */
public final class PercentEscapes {
  private PercentEscapes() {}

  /** Escapes control characters, the percent sign and each of {@code reserved}. */
  public static String escape(String value, String reserved) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char unit = value.charAt(i);
      if (unit < ' ' || unit == 0x7f || unit == '%' || reserved.indexOf(unit) >= 0) {
        text.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) unit));
      } else {
        text.append(unit);
      }
    }
    return text.toString();
  }

  /** A percent sign that starts no escape stays. */
  public static String unescape(String text) {
    StringBuilder value = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && text.charAt(i + 1) >= '0'
          && text.charAt(i + 1) <= '7'
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        value.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 2;
      } else {
        value.append(text.charAt(i));
      }
    }
    return value.toString();
  }
}
