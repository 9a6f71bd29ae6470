package io.tablemr.launcher.startup;

import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The job of the {@link Training} script: word counts in both APIs, on tables and on files. */
public final class TrainingJob extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new TrainingJob(), args));
  }

  /** Takes an input table, an output table, a folder and another output table. */
  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    Path folder = new Path(args[2]);
    FileSystem.get(getConf()).delete(folder, true);
    boolean counted = count(args[0], args[1]) && count(args[1], args[2]);

    JobConf old = new JobConf(getConf(), TrainingJob.class);
    old.setMapperClass(TokenCountMapper.class);
    old.setReducerClass(LongSumReducer.class);
    old.setOutputKeyClass(Text.class);
    old.setOutputValueClass(LongWritable.class);
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(old, folder);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(old, new Path(args[3]));
    return counted && JobClient.runJob(old).isSuccessful() ? 0 : 1;
  }

  private boolean count(String input, String output)
      throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(getConf());
    job.setJarByClass(TrainingJob.class);
    job.setMapperClass(Words.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(input));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job.waitForCompletion(true);
  }

  /** Keeps static state, as many real mappers do. */
  public static final class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
    private static final Text WORD = new Text();
    private static final IntWritable ONE = new IntWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(line.toString());
      while (words.hasMoreTokens()) {
        WORD.set(words.nextToken());
        context.write(WORD, ONE);
      }
    }
  }
}
