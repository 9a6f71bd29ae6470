package io.tablemr.adapter.output;

import io.tablemr.resolvers.Framing;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;

/**
 * The stock output formats that a table format stands in for. They are named, so as not to load.
 */
enum StockOutput {
  TEXT(
      "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat",
      Framing.LINES,
      "TableOutputFormat$Lines"),
  SEQUENCE_FILE(
      "org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat",
      Framing.SEQUENCE_FILE,
      "TableOutputFormat$Sequence"),
  AVRO_KEY(
      "org.apache.avro.mapreduce.AvroKeyOutputFormat",
      Framing.AVRO_KEY,
      "TableOutputFormat$AvroKeys"),
  AVRO_KEY_VALUE(
      "org.apache.avro.mapreduce.AvroKeyValueOutputFormat",
      Framing.AVRO_KEY_VALUE,
      "TableOutputFormat$AvroPairs"),
  ORC("org.apache.orc.mapreduce.OrcOutputFormat", Framing.ORC, "TableOutputFormat$Orc"),
  OLD_TEXT(
      "org.apache.hadoop.mapred.TextOutputFormat", Framing.LINES, "OldTableOutputFormat$Lines"),
  OLD_SEQUENCE_FILE(
      "org.apache.hadoop.mapred.SequenceFileOutputFormat",
      Framing.SEQUENCE_FILE,
      "OldTableOutputFormat$Sequence"),
  OLD_AVRO(
      "org.apache.avro.mapred.AvroOutputFormat", Framing.AVRO_WRAPPER, "OldTableOutputFormat$Avro"),
  OLD_ORC("org.apache.orc.mapred.OrcOutputFormat", Framing.ORC, "OldTableOutputFormat$Orc");

  private static final String NEW_FORMAT = "mapreduce.job.outputformat.class";
  private static final String OLD_FORMAT = "mapred.output.format.class";
  private static final String LAZY_FORMAT = "mapreduce.output.lazyoutputformat.outputformat";
  private static final Pattern NAMED_FORMAT = Pattern.compile("\\.namedOutput\\.[^.]+\\.format$");

  final String className;
  final Framing framing;
  private final String replacement;

  StockOutput(String className, Framing framing, String replacement) {
    this.className = className;
    this.framing = framing;
    this.replacement = StockOutput.class.getPackageName() + "." + replacement;
  }

  static Optional<StockOutput> named(String className) {
    return Arrays.stream(values()).filter(stock -> stock.className.equals(className)).findFirst();
  }

  /** The format that writes the job's ordinary output, behind any LazyOutputFormat. */
  static String formatOf(JobConf conf) {
    String format =
        conf.getTrimmed(mainProperty(conf), (usesNewApi(conf) ? TEXT : OLD_TEXT).className);
    return format.endsWith(".LazyOutputFormat") ? conf.getTrimmed(LAZY_FORMAT, format) : format;
  }

  /** Puts table formats wherever the job names a stock one. */
  static void swapAll(JobConf conf) {
    conf.setIfUnset(mainProperty(conf), formatOf(conf));
    swap(conf, mainProperty(conf));
    swap(conf, LAZY_FORMAT);
    conf.getValByRegex(NAMED_FORMAT.pattern()).keySet().forEach(property -> swap(conf, property));
  }

  private static void swap(JobConf conf, String property) {
    named(conf.getTrimmed(property)).ifPresent(stock -> conf.set(property, stock.replacement));
  }

  private static String mainProperty(JobConf conf) {
    return usesNewApi(conf) ? NEW_FORMAT : OLD_FORMAT;
  }

  private static boolean usesNewApi(JobConf conf) {
    return conf.getNumReduceTasks() == 0 ? conf.getUseNewMapper() : conf.getUseNewReducer();
  }
}
