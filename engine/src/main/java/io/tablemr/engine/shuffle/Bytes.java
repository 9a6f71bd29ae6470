package io.tablemr.engine.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Word-sized access to byte arrays. Numbers are big-endian, as {@code DataOutput} writes them. */
final class Bytes {
  static final int MAX_VARINT_BYTES = 5;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Bytes() {}

  static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /** Up to seven bytes in the high end of a word, with zeros below them. */
  static long leading(byte[] bytes, int at, int count) {
    if (at + Long.BYTES <= bytes.length) {
      return getLong(bytes, at) & ~(-1L >>> (count * Byte.SIZE));
    }
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (bytes[at + i] & 0xFFL) << (56 - i * Byte.SIZE);
    }
    return word;
  }

  static int hash(byte[] bytes, int start, int length, int seed) {
    long hash = seed;
    int at = start;
    int left = length;
    for (; left >= Long.BYTES; at += Long.BYTES, left -= Long.BYTES) {
      hash = mix(hash ^ getLong(bytes, at));
    }
    return (int) (mix(mix(hash ^ leading(bytes, at, left) ^ length)) >>> 32);
  }

  private static long mix(long word) {
    return (word ^ (word >>> 32)) * GOLDEN_RATIO;
  }

  /** Whether two ranges of one array hold the same bytes. */
  static boolean same(byte[] bytes, int first, int second, int length) {
    if (length < Long.BYTES) {
      return leading(bytes, first, length) == leading(bytes, second, length);
    }
    if (length <= 2 * Long.BYTES) {
      int last = length - Long.BYTES;
      return getLong(bytes, first) == getLong(bytes, second)
          && getLong(bytes, first + last) == getLong(bytes, second + last);
    }
    return Arrays.equals(bytes, first, first + length, bytes, second, second + length);
  }

  /** Writes an unsigned number, seven bits to a byte, and returns the position after it. */
  static int putVarint(byte[] bytes, int at, int value) {
    int position = at;
    int rest = value;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      bytes[position++] = (byte) (rest | 0x80);
    }
    bytes[position] = (byte) rest;
    return position + 1;
  }

  static int getVarint(byte[] bytes, int at) {
    int value = 0;
    for (int position = at, shift = 0; ; position++, shift += 7) {
      value |= (bytes[position] & 0x7F) << shift;
      if (bytes[position] >= 0) {
        return value;
      }
    }
  }

  static int varintSize(int value) {
    return (value & ~0x7F) == 0 ? 1 : (38 - Integer.numberOfLeadingZeros(value)) / 7;
  }
}
