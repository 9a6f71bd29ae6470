package legacy;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts the lines of each paragraph, by its title. Calls as classes what are now interfaces. */
public class Paragraphs {
  enum Seen {
    PARAGRAPHS
  }

  /** A record is a run of lines that ends at an empty one. */
  public static class ParagraphFormat extends FileInputFormat<Text, IntWritable> {
    @Override
    protected boolean isSplitable(JobContext job, Path file) {
      return job.getConfiguration().getBoolean("paragraphs.split", false);
    }

    @Override
    public RecordReader<Text, IntWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new ParagraphReader();
    }
  }

  static class ParagraphReader extends RecordReader<Text, IntWritable> {
    private final LineRecordReader lines = new LineRecordReader();
    private final Text title = new Text();
    private final IntWritable length = new IntWritable();

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
      lines.initialize(
          split, new TaskAttemptContext(task.getConfiguration(), task.getTaskAttemptID()));
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      length.set(0);
      while (lines.nextKeyValue() && lines.getCurrentValue().getLength() > 0) {
        if (length.get() == 0) {
          title.set(lines.getCurrentValue());
        }
        length.set(length.get() + 1);
      }
      return length.get() > 0;
    }

    @Override
    public Text getCurrentKey() {
      return title;
    }

    @Override
    public IntWritable getCurrentValue() {
      return length;
    }

    @Override
    public float getProgress() throws IOException {
      return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  /** Counts by enum and by name. */
  public static class Counting extends Mapper<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void map(Text title, IntWritable length, Context context)
        throws IOException, InterruptedException {
      context.getCounter(Seen.PARAGRAPHS).increment(1);
      Counter lines = context.getCounter("lines", title.toString());
      lines.increment(length.get());
      context.write(title, length);
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = new Job(new Configuration(), "paragraphs");
    job.setJarByClass(Paragraphs.class);
    job.setInputFormatClass(ParagraphFormat.class);
    job.setMapperClass(Counting.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    boolean succeeded = job.waitForCompletion(true);

    Counters counters = job.getCounters();
    System.out.println("paragraphs " + counters.findCounter(Seen.PARAGRAPHS).getValue());
    CounterGroup lines = counters.getGroup("lines");
    for (Counter counter : lines) {
      System.out.println(lines.getName() + " " + counter.getName() + " " + counter.getValue());
    }
    String builtIn = "org.apache.hadoop.mapred.Task$Counter";
    System.out.println("records " + counters.findCounter(builtIn, "MAP_INPUT_RECORDS").getValue());
    System.exit(succeeded ? 0 : 1);
  }
}
