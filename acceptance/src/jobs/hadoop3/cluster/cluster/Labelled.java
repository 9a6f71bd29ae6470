package cluster;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Counts words into two named outputs, by whether the count is odd. */
public class Labelled {
  public static class Route extends Reducer<Text, LongWritable, Text, LongWritable> {
    private MultipleOutputs<Text, LongWritable> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(Text word, Iterable<LongWritable> ones, Context context)
        throws IOException, InterruptedException {
      long count = 0;
      for (LongWritable one : ones) {
        count += one.get();
      }
      outputs.write(count % 2 == 0 ? "even" : "odd", word, new LongWritable(count));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Counting.job(args);
    job.setReducerClass(Route.class);
    for (String name : new String[] {"odd", "even"}) {
      MultipleOutputs.addNamedOutput(
          job, name, TextOutputFormat.class, Text.class, LongWritable.class);
    }
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
