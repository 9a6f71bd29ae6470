package habits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Input and output formats of the job's own, for {@link Plain}. */
public final class Formats {
  private Formats() {}

  /** Seeks to the middle of each file and reads lines from there, up to its stated length. */
  public static class SecondHalf extends FileInputFormat<LongWritable, Text> {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit whole, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
          Path file = ((FileSplit) split).getPath();
          long length = file.getFileSystem(context.getConfiguration()).getFileStatus(file).getLen();
          context.getCounter("bytes", "in file").increment(length);
          super.initialize(new FileSplit(file, length / 2, length - length / 2, null), context);
        }
      };
    }
  }

  /** A subclass of a stock format, whose records end at a space. */
  public static class WordByWord extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader(new byte[] {' '});
    }
  }

  /** Writes "value, tab, key" lines, to the file that Hadoop would choose. */
  public static class Swapped extends TextOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task)
        throws IOException {
      Path file = getDefaultWorkFile(task, "");
      OutputStream out = file.getFileSystem(task.getConfiguration()).create(file, false);
      return new RecordWriter<Object, Object>() {
        @Override
        public void write(Object key, Object value) throws IOException {
          out.write(encode(key, value));
        }

        @Override
        public void close(TaskAttemptContext context) throws IOException {
          out.close();
        }
      };
    }

    byte[] encode(Object key, Object value) {
      return (value + "\t" + key + "\n").getBytes(UTF_8);
    }
  }

  /** Writes bytes in no format that a table can take. */
  public static class Opaque extends Swapped {
    @Override
    byte[] encode(Object key, Object value) {
      return new byte[] {(byte) 0x89, 0, (byte) 0xff, (byte) key.hashCode()};
    }
  }
}
