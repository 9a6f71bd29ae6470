package io.tablemr.resolvers.files;

import java.util.Locale;

/** The kinds of compression, each in the framing that Hadoop gives its files. */
public enum Codec {
  NONE(""),
  GZIP(".gz"),
  DEFLATE(".deflate"),
  BZIP2(".bz2"),
  SNAPPY(".snappy"),
  LZ4(".lz4"),
  ZSTD(".zst"),
  LZO(".lzo");

  private final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  public static Codec ofName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    for (Codec codec : values()) {
      if (codec != NONE && name.endsWith(codec.extension)) {
        return codec;
      }
    }
    return NONE;
  }

  public String extension() {
    return extension;
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
