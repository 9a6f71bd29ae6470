package bench;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Joins events to customers in the reducer, and totals each name's amounts. */
public class Join extends BenchJob {
  /** Tags an event's amount. */
  public static class Events extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] event = fields(line);
      context.write(new Text(event[CUSTOMER]), new Text("E" + event[AMOUNT]));
    }
  }

  /** Tags a customer's name. */
  public static class Customers extends Mapper<Object, Text, Text, Text> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] customer = fields(line);
      context.write(new Text(customer[0]), new Text("C" + customer[1]));
    }
  }

  /** Writes the name with its total. */
  public static class Total extends Reducer<Text, Text, Text, LongWritable> {
    @Override
    protected void reduce(Text customer, Iterable<Text> tagged, Context context)
        throws IOException, InterruptedException {
      String name = "unknown";
      long total = 0;
      for (Text value : tagged) {
        String text = value.toString();
        if (text.startsWith("C")) {
          name = text.substring(1);
        } else {
          total += Long.parseLong(text.substring(1));
        }
      }
      context.write(new Text(name), new LongWritable(total));
    }
  }

  @Override
  void define(Job job, String[] paths) {
    MultipleInputs.addInputPath(job, new Path(paths[0]), TextInputFormat.class, Events.class);
    MultipleInputs.addInputPath(job, new Path(paths[1]), TextInputFormat.class, Customers.class);
    job.setReducerClass(Total.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  public static void main(String[] args) throws Exception {
    new Join().launch(args);
  }
}
