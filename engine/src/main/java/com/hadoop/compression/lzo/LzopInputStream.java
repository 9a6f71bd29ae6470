package com.hadoop.compression.lzo;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.hadoop.io.compress.CompressionInputStream;

/**
 * Reads {@code lzop} files. The library's reader refuses {@code lzop -1} and {@code -9}, skips the
 * checksums, and stops at the end of the first of several joined files.
 *
 * <p>A file is a header and then blocks: plain length (0 at the end), stored length, the checksums
 * that the header's flags name, and the data, which is plain where the two lengths are equal.
 */
final class LzopInputStream extends CompressionInputStream {
  private static final byte[] MAGIC = {(byte) 0x89, 'L', 'Z', 'O', 0, '\r', '\n', 0x1a, '\n'};
  private static final int OLDEST_VERSION = 0x0940;
  private static final int LAST_LZO1X_METHOD = 3;
  private static final int LARGEST_BLOCK_BYTES = 64 << 20;
  private static final int PLAIN_ADLER = 0x1;
  private static final int STORED_ADLER = 0x2;
  private static final int EXTRA_FIELD = 0x40;
  private static final int PLAIN_CRC = 0x100;
  private static final int STORED_CRC = 0x200;
  private static final int FILTER = 0x800;

  private final DataInputStream data;
  private final LzoDecompressor decompressor = new LzoDecompressor();
  private byte[] stored = new byte[0];
  private byte[] plain = new byte[0];
  private int position;
  private int limit;
  private int flags;
  private boolean inFile;

  private LzopInputStream(InputStream in) throws IOException {
    super(in);
    data = new DataInputStream(in);
  }

  static CompressionInputStream open(InputStream in) throws IOException {
    return new LzopInputStream(in);
  }

  @Override
  public int read() throws IOException {
    return position < limit || fill() ? plain[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && position == limit && !fill()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(plain, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void resetState() {
    position = limit;
  }

  private boolean fill() throws IOException {
    try {
      while (inFile || readHeader()) {
        int plainLength = data.readInt();
        inFile = plainLength != 0;
        if (inFile) {
          readBlock(plainLength, data.readInt());
          return true;
        }
      }
      return false;
    } catch (EOFException e) {
      throw new EOFException("The lzop data is cut short");
    } catch (MalformedInputException e) {
      throw corrupt();
    }
  }

  private boolean readHeader() throws IOException {
    byte[] magic = data.readNBytes(MAGIC.length);
    if (magic.length == 0) {
      return false;
    }
    if (!Arrays.equals(magic, MAGIC)) {
      throw new IOException("The data is not in lzop's format");
    }
    int version = data.readUnsignedShort();
    data.readInt(); // The library's version, and the version needed to extract.
    int method = data.readUnsignedByte();
    data.readByte(); // The level.
    flags = data.readInt();
    if (version < OLDEST_VERSION || method > LAST_LZO1X_METHOD || has(FILTER | EXTRA_FIELD)) {
      throw new IOException("The lzop data uses a filter or a method other than LZO1X");
    }
    data.readFully(new byte[3 * Integer.BYTES]); // The file's mode and time.
    data.readFully(new byte[data.readUnsignedByte() + Integer.BYTES]); // Its name; a checksum.
    return true;
  }

  private void readBlock(int plainLength, int storedLength) throws IOException {
    if (plainLength > LARGEST_BLOCK_BYTES || storedLength <= 0 || storedLength > plainLength) {
      throw corrupt();
    }
    int adler = has(PLAIN_ADLER) ? data.readInt() : 0;
    int crc = has(PLAIN_CRC) ? data.readInt() : 0;
    if (plain.length < plainLength) {
      plain = new byte[plainLength];
      stored = new byte[plainLength];
    }
    if (storedLength == plainLength) {
      data.readFully(plain, 0, plainLength);
    } else {
      int storedChecksums = Integer.bitCount(flags & (STORED_ADLER | STORED_CRC));
      data.readFully(new byte[storedChecksums * Integer.BYTES]);
      data.readFully(stored, 0, storedLength);
      if (decompressor.decompress(stored, 0, storedLength, plain, 0, plainLength) != plainLength) {
        throw corrupt();
      }
    }
    if ((has(PLAIN_ADLER) && adler != sum(new Adler32(), plainLength))
        || (has(PLAIN_CRC) && crc != sum(new CRC32(), plainLength))) {
      throw corrupt();
    }
    position = 0;
    limit = plainLength;
  }

  private int sum(Checksum checksum, int length) {
    checksum.update(plain, 0, length);
    return (int) checksum.getValue();
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private static IOException corrupt() {
    return new IOException("The lzop data is corrupt");
  }
}
