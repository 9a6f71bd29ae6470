package io.tablemr.adapter.folder;

import io.tablemr.resolvers.FileFormat;
import java.util.List;
import java.util.Optional;

/**
 * The code that is calling the file system. A table has no format of its own, and Hadoop's API
 * passes no intent, so the caller is the only sign of what a driver wants of a bare path.
 */
public record Callers(List<StackWalker.StackFrame> frames) {
  /** Not all of Avro: some of its formats read text, and its mappers may open anything. */
  private static final List<String> AVRO_READERS =
      List.of(
          "org.apache.avro.file.",
          "org.apache.avro.mapred.FsInput",
          "org.apache.avro.mapred.AvroInputFormat",
          "org.apache.avro.mapred.AvroAsText",
          "org.apache.avro.mapreduce.AvroRecordReaderBase",
          "org.apache.avro.mapreduce.CombineAvro");

  public static Callers now() {
    return new Callers(StackWalker.getInstance().walk(frames -> frames.limit(64).toList()));
  }

  /** The format whose reader is on the stack. */
  Optional<FileFormat> format() {
    if (include("org.apache.hadoop.io.SequenceFile")
        || include("org.apache.hadoop.mapreduce.lib.input.SequenceFile")
        || include("org.apache.hadoop.mapred.SequenceFile")) {
      return Optional.of(FileFormat.SEQUENCE_FILE);
    }
    if (AVRO_READERS.stream().anyMatch(this::include)) {
      return Optional.of(FileFormat.AVRO);
    }
    return include("org.apache.orc.") ? Optional.of(FileFormat.ORC) : Optional.empty();
  }

  boolean areSplitting() {
    return frames.stream().anyMatch(frame -> frame.getMethodName().equals("getSplits"));
  }

  /** Whether a file is being made as the copy of another. */
  public boolean areCopying() {
    return include("org.apache.hadoop.fs.FileUtil") || include("org.apache.hadoop.fs.shell.");
  }

  public boolean areCommitting() {
    return include("org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter");
  }

  public boolean areHadoopsShuffle() {
    return include("org.apache.hadoop.mapred.MapTask$MapOutputBuffer");
  }

  private boolean include(String classPrefix) {
    return frames.stream().anyMatch(frame -> frame.getClassName().startsWith(classPrefix));
  }
}
