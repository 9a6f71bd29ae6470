package io.tablemr.tunnel.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.io.output.WriterOutputStream;

/** Between a file's encoding and UTF-8, which is what rows hold. */
public final class Encodings {
  private Encodings() {}

  static boolean startsWithMark(byte[] head) throws IOException {
    try (BOMInputStream in = marked(new ByteArrayInputStream(head))) {
      return in.hasBOM();
    }
  }

  /** A byte-order mark outranks the charset. UTF-8 passes unchecked, as its cells are checked. */
  public static InputStream decode(InputStream file, Charset charset) throws IOException {
    BOMInputStream in = marked(file);
    Charset actual = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : charset;
    return actual.equals(UTF_8)
        ? in
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, actual.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  public static OutputStream encode(OutputStream file, Charset charset) throws IOException {
    return charset.equals(UTF_8)
        ? file
        : WriterOutputStream.builder()
            .setWriter(new OutputStreamWriter(file, charset.newEncoder()))
            .setCharsetDecoder(UTF_8.newDecoder())
            .get();
  }

  private static BOMInputStream marked(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }
}
