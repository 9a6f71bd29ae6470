package bench;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Keeps the events whose amount ends in 00. */
public class Filter extends BenchJob {
  /** Passes on one line in a hundred. */
  public static class RoundAmounts extends Mapper<Object, Text, Text, NullWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (Long.parseLong(fields(line)[AMOUNT]) % 100 == 0) {
        context.write(line, NullWritable.get());
      }
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setMapperClass(RoundAmounts.class);
    job.setOutputValueClass(NullWritable.class);
    job.setNumReduceTasks(0);
  }

  public static void main(String[] args) throws Exception {
    new Filter().launch(args);
  }
}
