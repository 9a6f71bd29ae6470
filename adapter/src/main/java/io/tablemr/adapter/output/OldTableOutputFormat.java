package io.tablemr.adapter.output;

import io.tablemr.adapter.plan.TaskPlans;
import io.tablemr.resolvers.Framing;
import io.tablemr.resolvers.JobShape;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;

/** Stands in for a stock output format of the old API, with a subclass for each. */
public abstract class OldTableOutputFormat extends FileOutputFormat<Object, Object> {
  private final Framing framing;

  private OldTableOutputFormat(StockOutput stock) {
    this.framing = stock.framing;
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(
      FileSystem ignored, JobConf conf, String name, Progressable progress) throws IOException {
    String file = name + framing.format().extension();
    SpoolSink sink =
        new SpoolSink(
            TaskPlans.of(conf, OutputPlan.class),
            file,
            getTaskOutputPath(conf, file),
            new JobShape(framing, conf.getOutputKeyClass(), conf.getOutputValueClass(), conf));
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException {
        sink.write(key, value);
      }

      @Override
      public void close(Reporter reporter) throws IOException {
        sink.close();
      }
    };
  }

  public static final class Lines extends OldTableOutputFormat {
    public Lines() {
      super(StockOutput.OLD_TEXT);
    }
  }

  public static final class Sequence extends OldTableOutputFormat {
    public Sequence() {
      super(StockOutput.OLD_SEQUENCE_FILE);
    }
  }

  public static final class Avro extends OldTableOutputFormat {
    public Avro() {
      super(StockOutput.OLD_AVRO);
    }
  }

  public static final class Orc extends OldTableOutputFormat {
    public Orc() {
      super(StockOutput.OLD_ORC);
    }
  }
}
