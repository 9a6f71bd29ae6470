package io.tablemr.tunnel.files;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Folders named {@code column=value}, escaped as Hive and Spark do it. */
public final class PartitionFolders {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^";

  private PartitionFolders() {}

  public static String name(String column, String value) {
    if (value == null) {
      return escape(column) + "=" + NULL;
    }
    return escape(column) + "=" + (value.equals(NULL) ? "%5F" + NULL.substring(1) : escape(value));
  }

  /** The values that these segments of a path give, in order. NULL is a null value. */
  public static Map<String, String> parse(Iterable<String> segments) {
    Map<String, String> partition = new LinkedHashMap<>();
    for (String segment : segments) {
      int equals = segment.indexOf('=');
      if (equals > 0) {
        String value = segment.substring(equals + 1);
        partition.put(
            unescape(segment.substring(0, equals)), value.equals(NULL) ? null : unescape(value));
      }
    }
    return partition;
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == 0x7f || ESCAPED.indexOf(c) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  private static String unescape(String text) {
    return Pattern.compile("%([0-7]\\p{XDigit})")
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
