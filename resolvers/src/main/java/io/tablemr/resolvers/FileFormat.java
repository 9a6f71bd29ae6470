package io.tablemr.resolvers;

import java.util.Locale;
import java.util.Optional;

/** The kinds of file that a table can be written as, and read from. */
public enum FileFormat {
  TEXT(""),
  SEQUENCE_FILE(""),
  AVRO(".avro"),
  ORC(".orc");

  private final String extension;

  FileFormat(String extension) {
    this.extension = extension;
  }

  /** What the stock output format adds to a part file's name: with its dot, or empty. */
  public String extension() {
    return extension;
  }

  /** The format that a file's name announces, if it does. */
  public static Optional<FileFormat> ofExtension(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return Optional.ofNullable(
        switch (dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT)) {
          case "txt" -> TEXT;
          case "seq", "sequencefile" -> SEQUENCE_FILE;
          case "avro" -> AVRO;
          case "orc" -> ORC;
          default -> null;
        });
  }
}
