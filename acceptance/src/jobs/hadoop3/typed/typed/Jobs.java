package typed;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What the drivers share. */
final class Jobs {
  private Jobs() {}

  @SuppressWarnings("rawtypes")
  static Job of(
      Class<? extends InputFormat> input,
      String in,
      Class<? extends OutputFormat> output,
      String out)
      throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    Job job = Job.getInstance(conf);
    job.setJarByClass(Jobs.class);
    job.setInputFormatClass(input);
    job.setOutputFormatClass(output);
    FileInputFormat.setInputPaths(job, in);
    FileOutputFormat.setOutputPath(job, new Path(out));
    return job;
  }

  static void run(Job job) throws Exception {
    if (!job.waitForCompletion(false)) {
      System.exit(1);
    }
  }
}
