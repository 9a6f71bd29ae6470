package stores;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Reads one column as a LongWritable. */
public class Longs {
  public static class Same extends Mapper<LongWritable, NullWritable, LongWritable, NullWritable> {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(Longs.class);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setMapperClass(Same.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(LongWritable.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
