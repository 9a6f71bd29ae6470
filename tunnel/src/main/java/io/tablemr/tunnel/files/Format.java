package io.tablemr.tunnel.files;

import io.tablemr.resolvers.files.Codec;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that the tunnel moves. */
public enum Format {
  TEXT(".txt"),
  CSV(".csv"),
  TSV(".tsv"),
  SEQUENCEFILE(".seq"),
  AVRO(".avro"),
  ORC(".orc"),
  RCFILE(".rc");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** The format that a file's name claims, before any codec's extension. */
  public static Optional<Format> ofName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    String codec = Codec.ofName(name).extension();
    for (Format format : values()) {
      if (name.endsWith(format.extension + codec)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  public String extension() {
    return extension;
  }

  /** Whether fields may stand in quotes. */
  public boolean quoted() {
    return this == CSV || this == TSV;
  }

  boolean binary() {
    return typed() || this == RCFILE;
  }

  /** Whether the file carries its own types and its own compression. */
  public boolean typed() {
    return this == SEQUENCEFILE || this == AVRO || this == ORC;
  }
}
