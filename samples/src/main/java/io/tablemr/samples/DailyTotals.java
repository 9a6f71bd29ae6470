package io.tablemr.samples;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Sums the seconds spent on each page in one day. Its paths are in its code, as is common. */
public final class DailyTotals {
  private DailyTotals() {}

  /** Parses the seconds of a view. */
  public static class ViewMapper extends Mapper<Text, Text, Text, LongWritable> {
    @Override
    protected void map(Text page, Text seconds, Context context)
        throws IOException, InterruptedException {
      context.write(page, new LongWritable(Long.parseLong(seconds.toString())));
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 1) {
      System.err.println("Usage: DailyTotals YYYYMMDD");
      System.exit(2);
    }
    Configuration conf = new Configuration();
    Path report = new Path("/reports/daily/" + args[0]);
    report.getFileSystem(conf).delete(report, true);

    Job job = Job.getInstance(conf, "daily totals " + args[0]);
    job.setJarByClass(DailyTotals.class);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(ViewMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path("/logs/views/" + args[0]));
    FileOutputFormat.setOutputPath(job, report);
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
