package modern;

import java.io.IOException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts words by length, in Java 17 and on Hadoop 3's libraries. */
public class Lengths {
  record Word(String text) {
    Text bar() {
      return new Text(StringUtils.repeat('#', text.length()));
    }
  }

  /** Emits a bar as long as each word. */
  public static class Bars extends Mapper<Object, Text, Text, IntWritable> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      for (var word : Stream.of(StringUtils.split(line.toString())).map(Word::new).toList()) {
        context.write(word.bar(), new IntWritable(1));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    try (Job job = Job.getInstance()) {
      job.setJarByClass(Lengths.class);
      job.setMapperClass(Bars.class);
      job.setReducerClass(IntSumReducer.class);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(IntWritable.class);
      FileInputFormat.addInputPath(job, new Path(args[0]));
      FileOutputFormat.setOutputPath(job, new Path(args[1]));
      System.out.println(job.waitForCompletion(true));
    }
  }
}
