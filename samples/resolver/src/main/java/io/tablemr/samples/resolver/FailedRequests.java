package io.tablemr.samples.resolver;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Keeps the lines of a log of {@code name=value} pairs whose status is a failure. */
public final class FailedRequests {
  private FailedRequests() {}

  /** Passes on the lines with a status of 4xx or 5xx. */
  public static class FailureMapper extends Mapper<LongWritable, Text, NullWritable, Text> {
    private static final Pattern FAILURE = Pattern.compile("\\bstatus=[45]\\d\\d\\b");

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (FAILURE.matcher(line.toString()).find()) {
        context.write(NullWritable.get(), line);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(FailedRequests.class);
    job.setMapperClass(FailureMapper.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path("/logs/requests"));
    FileOutputFormat.setOutputPath(job, new Path("/logs/failures"));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
