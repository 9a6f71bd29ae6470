package habits;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * Routes lines of "target, key, value". The target is "-" for the ordinary output, "errors" for
 * that named output, or else a base path.
 */
public class Router {
  /** Sends each record to its target. */
  public static class Route extends Reducer<Text, Text, Text, Text> {
    private MultipleOutputs<Text, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(Text target, Iterable<Text> records, Context context)
        throws IOException, InterruptedException {
      Set<String> sorted = new TreeSet<>();
      records.forEach(record -> sorted.add(record.toString()));
      for (String record : sorted) {
        Text key = new Text(record.split("\t")[0]);
        Text value = new Text(record.split("\t")[1]);
        if (target.toString().equals("-")) {
          context.write(key, value);
        } else if (target.toString().equals("errors")) {
          outputs.write("errors", key, value);
        } else {
          outputs.write(key, value, target.toString());
        }
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Drivers.job(new Configuration(), args[0], args[1]);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setReducerClass(Route.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    MultipleOutputs.addNamedOutput(job, "errors", TextOutputFormat.class, Text.class, Text.class);
    if (args.length > 2) {
      LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    }
    Drivers.run(job);
  }
}
