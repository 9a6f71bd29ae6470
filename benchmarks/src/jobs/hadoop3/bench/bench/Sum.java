package bench;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Sums amounts by the field that "sum.by" numbers; -1 gives all events one key. */
public class Sum extends BenchJob {
  /** Emits the amount under the chosen field. */
  public static class Amounts extends Mapper<Object, Text, Text, LongWritable> {
    private final Text key = new Text();
    private final LongWritable amount = new LongWritable();
    private int by;

    @Override
    protected void setup(Context context) {
      by = context.getConfiguration().getInt("sum.by", CUSTOMER);
    }

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] event = fields(line);
      key.set(by < 0 ? "all" : event[by]);
      amount.set(Long.parseLong(event[AMOUNT]));
      context.write(key, amount);
    }
  }

  @Override
  void define(Job job, String[] paths) {
    job.setMapperClass(Amounts.class);
    if (getConf().getBoolean("sum.combine", true)) {
      job.setCombinerClass(LongSumReducer.class);
    }
    job.setReducerClass(LongSumReducer.class);
    job.setOutputValueClass(LongWritable.class);
  }

  public static void main(String[] args) throws Exception {
    new Sum().launch(args);
  }
}
