package io.tablemr.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Converts between {@code Text} and {@code String}, as most jobs do for every record. The JVM has
 * machine code of its own for a string's conversions, and none for the coders that Hadoop uses.
 */
public final class TextHooks {
  private static final float AVERAGE_BYTES_PER_CHAR = UTF_8.newEncoder().averageBytesPerChar();

  private TextHooks() {}

  public static String decode(byte[] utf8, int start, int length) {
    return new String(utf8, start, length, UTF_8);
  }

  /** The array is as long as an encoder's, because jobs that misuse {@code getBytes} see it all. */
  public static ByteBuffer encode(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    int capacity = (int) (text.length() * AVERAGE_BYTES_PER_CHAR);
    while (capacity < utf8.length) {
      capacity = Math.toIntExact(2L * capacity + 1);
    }
    byte[] padded = capacity == utf8.length ? utf8 : Arrays.copyOf(utf8, capacity);
    return ByteBuffer.wrap(padded, 0, utf8.length);
  }
}
