package io.tablemr.resolvers.text;

import io.tablemr.base.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Finds a separator in UTF-8 bytes. */
final class Separator {
  private final String text;
  private final byte[] bytes;

  Separator(String text) {
    this.text = text;
    this.bytes = text.getBytes(StandardCharsets.UTF_8);
  }

  String text() {
    return text;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Returns where it first starts in the range, or {@code end} if it is not there. */
  int find(byte[] array, int start, int end) {
    return ByteSearch.indexOf(array, start, end, bytes);
  }

  /** Whether the range ends with the start of a separator, as "a|" does before "||". */
  boolean runsInto(byte[] array, int start, int end) {
    for (int length = 1; length < bytes.length && length <= end - start; length++) {
      if (Arrays.equals(array, end - length, end, bytes, 0, length)) {
        return true;
      }
    }
    return false;
  }

  int countFields(byte[] array, int start, int end) {
    int fields = 1;
    for (int at = find(array, start, end); at < end; at = find(array, at + bytes.length, end)) {
      fields++;
    }
    return fields;
  }
}
