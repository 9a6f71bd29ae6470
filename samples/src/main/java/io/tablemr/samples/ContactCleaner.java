package io.tablemr.samples;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Tidies lines of {@code id;name;email} and drops the rest. It shuffles on each line's offset, so
 * the clean records keep the order of the input.
 */
public class ContactCleaner extends Configured implements Tool {
  enum Lines {
    KEPT,
    DROPPED
  }

  /** Emits each good record under its offset. */
  public static class TidyMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    private static final Pattern CONTACT =
        Pattern.compile("\\s*(\\d+)\\s*;([^;]+);\\s*([^;\\s]+@[^;\\s]+)\\s*");

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Matcher contact = CONTACT.matcher(line.toString());
      if (!contact.matches()) {
        context.getCounter(Lines.DROPPED).increment(1);
        return;
      }
      String name = contact.group(2).trim().replaceAll("\\s+", " ");
      String email = contact.group(3).toLowerCase(Locale.ROOT);
      context.getCounter(Lines.KEPT).increment(1);
      context.write(offset, new Text(contact.group(1) + "\t" + name + "\t" + email));
    }
  }

  /** Writes the records without their offsets. */
  public static class RecordReducer extends Reducer<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void reduce(LongWritable offset, Iterable<Text> records, Context context)
        throws IOException, InterruptedException {
      for (Text record : records) {
        context.write(record, NullWritable.get());
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: ContactCleaner [generic options] IN OUT");
      return 2;
    }
    Job job = Job.getInstance(getConf(), "clean contacts");
    job.setJarByClass(ContactCleaner.class);
    job.setMapperClass(TidyMapper.class);
    job.setReducerClass(RecordReducer.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.setInputPaths(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    if (!job.waitForCompletion(true)) {
      return 1;
    }
    System.out.printf(
        "kept %d lines, dropped %d%n",
        job.getCounters().findCounter(Lines.KEPT).getValue(),
        job.getCounters().findCounter(Lines.DROPPED).getValue());
    return 0;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new ContactCleaner(), args));
  }
}
