package io.tablemr.resolvers;

/** The stock Hadoop format whose place a table takes. */
public enum Framing {
  LINES(FileFormat.TEXT),
  KEY_VALUE_LINES(FileFormat.TEXT),
  SEQUENCE_FILE(FileFormat.SEQUENCE_FILE),
  SEQUENCE_FILE_AS_TEXT(FileFormat.SEQUENCE_FILE),
  AVRO_KEY(FileFormat.AVRO),
  AVRO_KEY_VALUE(FileFormat.AVRO),
  /** Avro's formats for the old {@code mapred} API. */
  AVRO_WRAPPER(FileFormat.AVRO),
  ORC(FileFormat.ORC);

  private final FileFormat format;

  Framing(FileFormat format) {
    this.format = format;
  }

  /** The kind of file that the stock format reads or writes. */
  public FileFormat format() {
    return format;
  }
}
