package io.tablemr.adapter.input;

import io.tablemr.resolvers.Framing;
import java.util.Arrays;
import java.util.Optional;

/** The stock input formats that a table format stands in for. They are named, so as not to load. */
enum StockInput {
  TEXT("TextInputFormat", "", Framing.LINES),
  KEY_VALUE("KeyValueTextInputFormat", "", Framing.KEY_VALUE_LINES),
  N_LINE("NLineInputFormat", "lib.", Framing.LINES),
  COMBINE_TEXT("CombineTextInputFormat", "lib.", Framing.LINES),
  SEQUENCE_FILE("SequenceFileInputFormat", "", Framing.SEQUENCE_FILE),
  SEQUENCE_FILE_AS_TEXT("SequenceFileAsTextInputFormat", "", Framing.SEQUENCE_FILE_AS_TEXT),
  COMBINE_SEQUENCE_FILE("CombineSequenceFileInputFormat", "lib.", Framing.SEQUENCE_FILE),
  AVRO_KEY(Framing.AVRO_KEY, "org.apache.avro.mapreduce.AvroKeyInputFormat", ""),
  AVRO_KEY_VALUE(Framing.AVRO_KEY_VALUE, "org.apache.avro.mapreduce.AvroKeyValueInputFormat", ""),
  AVRO_WRAPPER(Framing.AVRO_WRAPPER, "", "org.apache.avro.mapred.AvroInputFormat"),
  ORC(
      Framing.ORC,
      "org.apache.orc.mapreduce.OrcInputFormat",
      "org.apache.orc.mapred.OrcInputFormat");

  final Framing framing;
  final String newApi;
  final String oldApi;

  StockInput(String name, String oldPackage, Framing framing) {
    this(
        framing,
        "org.apache.hadoop.mapreduce.lib.input." + name,
        "org.apache.hadoop.mapred." + oldPackage + name);
  }

  StockInput(Framing framing, String newApi, String oldApi) {
    this.framing = framing;
    this.newApi = newApi;
    this.oldApi = oldApi;
  }

  static Optional<StockInput> named(String className) {
    return Arrays.stream(values())
        .filter(stock -> stock.newApi.equals(className) || stock.oldApi.equals(className))
        .findFirst();
  }

  /** The stock format that a class is or extends. */
  static Optional<StockInput> behind(Class<?> format) {
    return format == null
        ? Optional.empty()
        : named(format.getName()).or(() -> behind(format.getSuperclass()));
  }

  /** The format that reads one file of this one's splits. */
  StockInput perFile() {
    return switch (this) {
      case COMBINE_TEXT -> TEXT;
      case COMBINE_SEQUENCE_FILE -> SEQUENCE_FILE;
      default -> this;
    };
  }
}
