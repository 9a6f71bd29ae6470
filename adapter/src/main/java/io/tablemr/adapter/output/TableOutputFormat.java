package io.tablemr.adapter.output;

import io.tablemr.adapter.mapping.FileNames;
import io.tablemr.adapter.plan.TaskPlans;
import io.tablemr.resolvers.FileFormat;
import io.tablemr.resolvers.JobShape;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Stands in for a stock output format of the new API. MultipleOutputs passes on only a class, so
 * there is a subclass for each.
 */
public abstract class TableOutputFormat extends FileOutputFormat<Object, Object> {
  private static final String AVRO_BASE_NAME = "avro.mo.config.namedOutput";

  private final StockOutput stock;

  private TableOutputFormat(StockOutput stock) {
    this.stock = stock;
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    OutputPlan plan = TaskPlans.of(conf, OutputPlan.class);
    FileFormat format = stock.framing.format();
    String base =
        format == FileFormat.AVRO
            ? conf.get(AVRO_BASE_NAME, FileNames.PART)
            : getOutputName(context);
    Path named = new Path(getUniqueFile(context, base, format.extension()));
    Optional<String> name = fromFolder(named, new Path(plan.folder()), getOutputPath(context));
    if (name.isEmpty()) {
      return stockFormat(conf).getRecordWriter(context);
    }
    Path work = ((PathOutputCommitter) getOutputCommitter(context)).getWorkPath();
    SpoolSink sink =
        new SpoolSink(
            plan,
            name.get(),
            new Path(work, new Path(null, null, "./" + name.get())),
            new JobShape(
                stock.framing, context.getOutputKeyClass(), context.getOutputValueClass(), conf));
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException {
        sink.write(key, value);
      }

      @Override
      public void close(TaskAttemptContext unused) throws IOException {
        sink.close();
      }
    };
  }

  /** A base path may be absolute. It then belongs to the table only if it lies in the output. */
  private static Optional<String> fromFolder(Path file, Path folder, Path staging) {
    String path = file.toUri().getPath();
    if (!file.isAbsolute()) {
      return Optional.of(path);
    }
    return Stream.of(staging, folder)
        .map(top -> top.toUri().getPath() + "/")
        .filter(path::startsWith)
        .map(top -> path.substring(top.length()))
        .findFirst();
  }

  @SuppressWarnings("unchecked") // Hadoop's formats take whatever the job writes.
  private OutputFormat<Object, Object> stockFormat(Configuration conf) {
    return (OutputFormat<Object, Object>)
        ReflectionUtils.newInstance(conf.getClassByNameOrNull(stock.className), conf);
  }

  public static final class Lines extends TableOutputFormat {
    public Lines() {
      super(StockOutput.TEXT);
    }
  }

  public static final class Sequence extends TableOutputFormat {
    public Sequence() {
      super(StockOutput.SEQUENCE_FILE);
    }
  }

  public static final class AvroKeys extends TableOutputFormat {
    public AvroKeys() {
      super(StockOutput.AVRO_KEY);
    }
  }

  public static final class AvroPairs extends TableOutputFormat {
    public AvroPairs() {
      super(StockOutput.AVRO_KEY_VALUE);
    }
  }

  public static final class Orc extends TableOutputFormat {
    public Orc() {
      super(StockOutput.ORC);
    }
  }
}
