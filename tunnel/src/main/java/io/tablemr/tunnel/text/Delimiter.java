package io.tablemr.tunnel.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablemr.base.ByteSearch;
import java.util.Optional;

/** What ends a field or a record of plain text. */
final class Delimiter {
  /** LF, CR or both, as Hadoop reads lines. It is written as LF. */
  static final Delimiter LINE_END = new Delimiter("\n");

  private final byte[] bytes;

  Delimiter(String text) {
    bytes = text.getBytes(UTF_8);
  }

  static Delimiter ofRecords(Optional<String> given) {
    return given.isPresent() ? new Delimiter(given.get()) : LINE_END;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where it first starts in the range, or else {@code end}. */
  int find(byte[] text, int start, int end) {
    if (this == LINE_END) {
      return ByteSearch.either(text, start, end, (byte) '\n', (byte) '\r');
    }
    return ByteSearch.indexOf(text, start, end, bytes);
  }

  /** The most bytes that one occurrence takes. */
  int longest() {
    return this == LINE_END ? 2 : bytes.length;
  }

  /** The length of the occurrence that starts here. */
  int lengthAt(byte[] text, int at, int end) {
    return this == LINE_END && text[at] == '\r' && at + 1 < end && text[at + 1] == '\n'
        ? 2
        : bytes.length;
  }
}
