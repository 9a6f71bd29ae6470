package io.tablemr.resolvers.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablemr.resolvers.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Tells a file's format from its first bytes. */
public final class Magic {
  private static final int HEAD_BYTES = 4096;
  private static final int LATEST_SEQUENCE_FILE_VERSION = 6;

  private Magic() {}

  /** Reads the head of a stream. Empty means binary data of some other kind. */
  public static Optional<FileFormat> of(InputStream in) throws IOException {
    String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    if (head.startsWith("Obj\1")) {
      return Optional.of(FileFormat.AVRO);
    }
    if (head.startsWith("SEQ")
        && head.length() > 3
        && head.charAt(3) <= LATEST_SEQUENCE_FILE_VERSION) {
      return Optional.of(FileFormat.SEQUENCE_FILE);
    }
    // Text may start with "ORC" too, but ORC's own numbers soon give it away.
    if (head.startsWith("ORC") && head.chars().anyMatch(Magic::isBinaryControl)) {
      return Optional.of(FileFormat.ORC);
    }
    return head.indexOf('\0') < 0 ? Optional.of(FileFormat.TEXT) : Optional.empty();
  }

  /** Hive separates text fields with the characters 1 to 3. */
  private static boolean isBinaryControl(int c) {
    return c == 0 || (c > 3 && c < '\t');
  }
}
