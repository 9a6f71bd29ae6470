package habits;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** LINES PAIRS OUT: a format and a mapper for each input. */
public class TwoInputs {
  /** Emits each word with its line's offset. */
  public static class Words extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new Text("at " + offset));
      }
    }
  }

  /** Lists a key's values in order. */
  public static class Gather extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      List<String> all = new ArrayList<>();
      values.forEach(value -> all.add(value.toString()));
      Collections.sort(all);
      context.write(key, new Text(all.toString()));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(TwoInputs.class);
    MultipleInputs.addInputPath(job, new Path(args[0]), TextInputFormat.class, Words.class);
    MultipleInputs.addInputPath(
        job, new Path(args[1]), KeyValueTextInputFormat.class, Mapper.class);
    job.setReducerClass(Gather.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    Drivers.run(job);
  }
}
