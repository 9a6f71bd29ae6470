package habits;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;

/** Sorts pairs across three reducers, by boundaries that the driver samples from the input. */
public class TotalOrder {
  /** Shows which reducer had each key. */
  public static class Stamp extends Reducer<Text, Text, Text, IntWritable> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, new IntWritable(context.getTaskAttemptID().getTaskID().getId()));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Drivers.job(new Configuration(), args[0], args[1]);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setReducerClass(Stamp.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(3);
    job.setPartitionerClass(TotalOrderPartitioner.class);
    TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), new Path("boundaries"));
    InputSampler.writePartitionFile(job, new InputSampler.IntervalSampler<Text, Text>(0.1));
    Drivers.run(job);
  }
}
