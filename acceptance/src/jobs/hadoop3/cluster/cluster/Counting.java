package cluster;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.GenericOptionsParser;

/** The word count that the other jobs here start from. */
final class Counting {
  private Counting() {}

  public static class Words extends Mapper<Object, Text, Text, LongWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new LongWritable(1));
      }
    }
  }

  /** Takes generic options, an input and an output. */
  static Job job(String[] args) throws IOException {
    Configuration conf = new Configuration();
    String[] paths = new GenericOptionsParser(conf, args).getRemainingArgs();
    Job job = Job.getInstance(conf, "counting");
    job.setMapperClass(Words.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    return job;
  }
}
