package habits;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.util.GenericOptionsParser;

/** WordCount, with generic options. */
public class Count {
  /** Words before "q" go to the first reducer. */
  public static class ByInitial extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text word, IntWritable count, int reducers) {
      return word.charAt(0) < 'q' ? 0 : reducers - 1;
    }
  }

  /** The same job, with the partitioner set in code. */
  public static class Partitioned {
    public static void main(String[] args) throws Exception {
      Job job = fromArguments(args);
      job.setPartitionerClass(ByInitial.class);
      Drivers.run(job);
    }
  }

  static Job fromArguments(String[] args) throws IOException {
    Configuration conf = new Configuration();
    String[] paths = new GenericOptionsParser(conf, args).getRemainingArgs();
    return Drivers.wordCount(conf, paths[0], paths[1]);
  }

  public static void main(String[] args) throws Exception {
    Drivers.run(fromArguments(args));
    System.exit(0);
  }
}
