package io.tablemr.tunnel.values;

/**
 * What a value means under each of two conventions, in the store's spelling, or null where it means
 * nothing. For a number they are a decimal point and a decimal comma; for a date, day first and
 * month first.
 */
record Readings(String first, String second) {
  static final Readings NONE = new Readings(null, null);

  static Readings only(String value) {
    return new Readings(value, value);
  }

  boolean unreadable() {
    return first == null && second == null;
  }

  boolean ambiguous() {
    return first != null && second != null && !first.equals(second);
  }

  String get(boolean useFirst) {
    return useFirst ? first : second;
  }

  String either() {
    return first != null ? first : second;
  }
}
