package io.tablemr.samples.colors;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyValueOutputFormat;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Counts users by their favourite colour, from Avro records to Avro pairs. */
public final class ColorCount extends Configured implements Tool {

  /** Votes for each user's colour, or for "none". */
  public static class VoteMapper extends Mapper<AvroKey<User>, NullWritable, Text, IntWritable> {
    private final Text color = new Text();
    private final IntWritable oneVote = new IntWritable(1);

    @Override
    protected void map(AvroKey<User> user, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      CharSequence favorite = user.datum().getFavoriteColor();
      color.set(favorite == null ? "none" : favorite.toString());
      context.write(color, oneVote);
    }
  }

  /** Adds up a colour's votes. */
  public static class TallyReducer
      extends Reducer<Text, IntWritable, AvroKey<CharSequence>, AvroValue<Integer>> {
    @Override
    protected void reduce(Text color, Iterable<IntWritable> votes, Context context)
        throws IOException, InterruptedException {
      int tally = 0;
      for (IntWritable vote : votes) {
        tally += vote.get();
      }
      context.write(new AvroKey<>(color.toString()), new AvroValue<>(tally));
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: ColorCount USERS COUNTS");
      return 2;
    }
    Job job = new Job(getConf(), "color count");
    job.setJarByClass(ColorCount.class);

    FileInputFormat.addInputPath(job, new Path(args[0]));
    job.setInputFormatClass(AvroKeyInputFormat.class);
    AvroJob.setInputKeySchema(job, User.getClassSchema());
    job.setMapperClass(VoteMapper.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(IntWritable.class);

    job.setReducerClass(TallyReducer.class);
    AvroJob.setOutputKeySchema(job, Schema.create(Schema.Type.STRING));
    AvroJob.setOutputValueSchema(job, Schema.create(Schema.Type.INT));
    job.setOutputFormatClass(AvroKeyValueOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new ColorCount(), args));
  }
}
