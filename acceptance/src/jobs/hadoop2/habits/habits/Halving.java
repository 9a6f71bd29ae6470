package habits;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** IN OUT: halves numbers, a job a round, until a counter says that all are below ten. */
public class Halving {
  enum Numbers {
    STILL_LARGE
  }

  /** One round. */
  public static class Halve extends Mapper<Object, Text, LongWritable, NullWritable> {
    @Override
    protected void map(Object key, Text line, Context context)
        throws IOException, InterruptedException {
      long half = Long.parseLong(line.toString()) / 2;
      context.getCounter(Numbers.STILL_LARGE).increment(half < 10 ? 0 : 1);
      context.write(new LongWritable(half), NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    FileSystem fs = FileSystem.get(conf);
    String current = args[0];
    long large = 1;
    for (int round = 0; large > 0; round++) {
      Job job = Drivers.job(conf, current, "round-" + round);
      job.setMapperClass(Halve.class);
      job.setOutputValueClass(NullWritable.class);
      Drivers.run(job);
      large = job.getCounters().findCounter(Numbers.STILL_LARGE).getValue();
      if (round > 0) {
        fs.delete(new Path(current), true);
      }
      current = "round-" + round;
    }
    System.exit(fs.rename(new Path(current), new Path(args[1])) ? 0 : 1);
  }
}
